import { parseDocument } from "yaml";
import type { Extras } from "../extras.ts";
import type { PackageFolder } from "../package-folder.ts";

const CREDITS = ["author", "credits", "source", "source_url", "license", "rights_owner"];
const CARRIED =
  /^(problem\.yaml|domjudge-problem\.ini|attachments|include|data|submissions|(problem_)?statement|solution|(input(_format)?|output)_validators?)$/;

/** What the reader skips, since judging does not need it. */
export function icpcExtras(folder: PackageFolder): Extras {
  const document = parseDocument(folder.text("problem.yaml") ?? "", { uniqueKeys: false });
  const settings = document.errors.length === 0 ? document.toJS() : undefined;
  const list = (path: string): string[] => folder.list(path, () => false).map((entry) => entry.path);
  const left = [
    ...list(".").filter((path) => !CARRIED.test(path)),
    ...list("data").filter((path) => !/^data\/(sample|secret|invalid_inputs?|\w+\.yaml)$/.test(path)),
    ...list("data/sample").filter((path) => /\.(interaction|statement|download|out)$/.test(path)),
  ];
  return {
    credits: Object.fromEntries(CREDITS.flatMap((key) => (settings?.[key] ? [[key, settings[key]]] : []))),
    warnings: left.length > 0 ? [`left behind: ${left.join(", ")}`] : [],
  };
}
