import { isClutter } from "../../model/file-kinds.ts";
import type { Problem } from "../../model/problem.ts";
import type { IcpcPackage } from "./config.ts";
import { languageId } from "./programs.ts";

export function readIncludes(config: IcpcPackage): Pick<Problem, "solutionIncludes" | "needsGrader"> {
  const { folder, settings } = config;
  const languages = folder
    .list("include")
    .filter(({ name, path }) => !isClutter(name) && folder.files(path).some((file) => !isClutter(file.name)));
  const startsProcesses = languages.length > 0 && (folder.options.startProcesses ?? startsProcessesByDefault(config));
  const solutionIncludes = Object.fromEntries(
    languages.map(({ name, target }) => [languageId(name), { location: target, startsProcesses }]),
  );
  const allowed = [settings.languages ?? "all"].flat().flatMap((codes) => String(codes).trim().split(/\s+/));
  const needsGrader = allowed.length > 0 && allowed.every((code) => Object.hasOwn(solutionIncludes, languageId(code)));
  return { solutionIncludes, ...(needsGrader && { needsGrader }) };
}

/**
 * The format has no key for this. Its legacy version has no passes either. There, a problem that runs a solution twice
 * is written as interactive, and includes a driver that forks.
 */
function startsProcessesByDefault({ folder, version, traits }: IcpcPackage): boolean {
  const isAllowed = version === "legacy" && traits.has("interactive");
  const message = isAllowed
    ? "solutions may start processes, since the problem is interactive and includes code; --no-start-processes forbids it"
    : "solutions may not start processes; if the included code needs to, pass --start-processes";
  folder.warn("assumed-processes", message, { file: "include" });
  return isAllowed;
}
