import { basename, join } from "node:path";
import type { Contest, ContestProblem } from "../../model/contest.ts";
import { hasErrors, type StageResult } from "../../model/diagnostic.ts";
import { isCollection, readCollection } from "../collection.ts";
import { PackageFolder, type ReadOptions } from "../package-folder.ts";
import { normalPath } from "../paths.ts";
import { isPackage } from "../read.ts";
import { didYouMean } from "../spelling.ts";
import { hasContestFile, loadContestSettings } from "./settings.ts";

/** A folder of packages. Without a list of problems in contest.yaml, all its packages count, in the order of their names. */
export async function readContest(root: string, options: ReadOptions = {}): Promise<StageResult<Contest>> {
  if (!hasContestFile(root) && isCollection(root)) {
    const { value, diagnostics } = await readCollection(root, options);
    if (!value) return { diagnostics };
    const problems = value.problems.map(({ name }, index) => ({ folder: name, label: letterOf(index) }));
    return { value: { root, names: byLanguage(value.title), problems }, diagnostics };
  }
  const folder = new PackageFolder(root, options);
  const { diagnostics } = folder;
  const settings = await loadContestSettings(folder);
  if (!settings) return { diagnostics };
  const { name = basename(root), rules, labels = [], at } = settings;
  const packages = folder
    .list(".", () => false)
    .filter((entry) => entry.isFolder && entry.target === join(root, entry.name) && isPackage(entry.target))
    .map((entry) => entry.name);
  const problems: ContestProblem[] = [];
  for (const [index, written] of (settings.problems ?? packages).entries()) {
    const name = normalPath(written);
    const where = at("problems", index);
    // A copy of another judge's contest often lacks a problem or two.
    const report = settings.isIcpc ? folder.warn : folder.error;
    if (problems.some((problem) => problem.folder === name))
      folder.error("invalid-value", `the problem ${name} is listed twice`, where);
    else if (packages.includes(name)) problems.push({ folder: name, label: labels[index] ?? letterOf(index) });
    else
      report.call(
        folder,
        "missing-file",
        `there is no package in a folder ${written} here${didYouMean(name, packages)}`,
        where,
      );
  }
  if (problems.length === 0 && !hasErrors(diagnostics))
    folder.error("no-package", "the contest has no problem", at("problems"));
  const roster =
    settings.roster === undefined ? undefined : folder.require(settings.roster, "the roster", at("roster"))?.path;
  const names = byLanguage(name);
  return { value: hasErrors(diagnostics) ? undefined : { root, names, problems, rules, roster }, diagnostics };
}

function byLanguage(title: string | Record<string, string>): Record<string, string> {
  return typeof title === "string" ? { "": title } : title;
}

/** A to Z, then AA, AB and so on. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}
