import type { Executable } from "./executable.ts";
import type { Role } from "./language.ts";
import { readProgramFile } from "./program-files.ts";
import type { Surroundings } from "./reach.ts";

const CPYTHON_LIBRARIES = /^[ \t]*(?:import\b.*|from[ \t]+)\b(?:numpy|scipy|sympy|networkx)\b/m;

/** The languages to try in turn. ICPC judges run Python solutions with PyPy, and their time limits count on it. */
export function languagesToTry(id: string, role: Role, { policy }: Surroundings): string[] {
  const prefersPyPy = id === "pypy" ? policy.foreignPrograms : policy.prefersPyPy && id === "python" && role !== "tool";
  return prefersPyPy ? ["pypy", "python"] : [id];
}

/** It imports a library that is seldom installed for PyPy. */
export function needsCPython({ sourceFiles }: Executable): boolean {
  return sourceFiles.some((file) => CPYTHON_LIBRARIES.test(String(readProgramFile(file, file))));
}

/** Another judge's compiler took these programs, and which one that was is seldom recorded. */
export function isFromAnotherJudge(role: Role, { policy }: Surroundings): boolean {
  return role !== "submission" && policy.foreignPrograms;
}
