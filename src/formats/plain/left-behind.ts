import { isLeftover } from "../../model/file-kinds.ts";
import type { Entry, PackageFolder } from "../package-folder.ts";

/** Where judges keep limits and points: UOJ's problem.conf, Hydro's config.yaml, LemonLime's .cdf and so on. */
const SETTINGS = /\.(conf|cfg|config|ini|ya?ml|json|xml|toml|properties|cdf|timelimit)$|limit|score|points|subtask/i;
const JURY = /^(check|checker|chk|spj|tpj|interactor)\b/i;
const MOST_LISTED = 100;

/** Reports every file that is not a test, since any of them may state limits or points. */
export function nameLeftBehind(folder: PackageFolder, others: Entry[]): void {
  const files = [...others, folder.find(".timelimit") ?? []].flat().filter(({ name }) => !isLeftover(name));
  const rest: string[] = [];
  for (const { name, path } of files) {
    if (SETTINGS.test(name)) {
      const advice = "copy any limits, points and checker that it states into problem.yaml";
      folder.warn("not-imported", `is not read; ${advice}`, { file: path });
    } else if (JURY.test(name)) {
      folder.warn("not-imported", "is left behind; set it as the checker or interactor in problem.yaml", {
        file: path,
      });
    } else rest.push(path);
  }
  const more = rest.length > MOST_LISTED ? ` and ${rest.length - MOST_LISTED} more files` : "";
  if (rest.length > 0) folder.warn("not-imported", `left behind: ${rest.slice(0, MOST_LISTED).join(", ")}${more}`);
}
