import { posix } from "node:path";
import type { ExportServices, OutputFile, PackedInclude, PackedProblem, PackedSolution } from "../../model/packed.ts";
import { startableFiles, warnOfGraders } from "../writing/graders.ts";
import { isOneUnit, selfContained } from "../writing/inline.ts";
import { javaClass, under } from "../writing/scripts.ts";
import type { WrittenVersion } from "./write-data.ts";

const CODES: Record<string, string> = { python: "python3", pypy: "python3" };
const PYTHON_MAIN = { legacy: "main.py", "2025-09": "__main__.py" };

/** The files of include/. */
export function includeFiles(problem: PackedProblem, version: WrittenVersion, services: ExportServices): OutputFile[] {
  warnOfGraders(problem, services);
  const byCode = new Map(problem.includes.map((include) => [codeOf(include), include]));
  return [...byCode].flatMap(([code, include]) => under(`include/${code}`, filesOf(include, version)));
}

/** Undefined where all are allowed. */
export function allowedLanguages({ includes, needsGrader }: PackedProblem): string[] | undefined {
  const codes = [...new Set(includes.map(codeOf))];
  return needsGrader && !codes.includes("default") ? codes : undefined;
}

/** A solution with copies of the files of include/. A judge adds those files itself, but BAPCtools does not. */
export function withInclude(solution: PackedSolution, include: PackedInclude, version: WrittenVersion): OutputFile[] {
  const { language, entry, files } = solution;
  const joined = filesOf(include, version);
  if (isOneUnit(solution)) return [{ path: posix.basename(entry), content: selfContained(solution) }, ...joined];
  const start = language === "java" ? `${javaClass(solution).split(".").at(-1)}.java` : entry;
  const own = [...files].map(([path, content]) => ({ path: path === entry ? start : path, content }));
  return [...own.filter(({ path }) => !joined.some((other) => other.path === path)), ...joined];
}

function filesOf(include: PackedInclude, version: WrittenVersion): OutputFile[] {
  return [...startableFiles(include, PYTHON_MAIN[version])].map(([path, content]) => ({ path, content }));
}

function codeOf({ language }: PackedInclude): string {
  return CODES[language] ?? language;
}
