import { type Compiled, type Executable, tookMoreThan } from "./executable.ts";
import type { Role } from "./language.ts";
import type { Surroundings } from "./reach.ts";

/** How Python fails on a module, name, method or argument that it does not know. */
const SIGNS_OF_A_LACK = /^(Import|ModuleNotFound|Attribute|Name|Type)Error\b/m;

/** ICPC judges run Python solutions with PyPy, and their time limits count on it. */
export function prefersPyPy(id: string, role: Role, { policy }: Surroundings): boolean {
  return id === "pypy" ? policy.foreignPrograms : policy.prefersPyPy && id === "python" && role !== "tool";
}

/**
 * PyPy is often older than CPython, has fewer packages, and needs some 50 MB more for itself. A missing feature is
 * found while compiling, or else during a run.
 */
export async function withPyPyIfItServes(compileAs: (id: string) => Promise<Compiled>): Promise<Compiled> {
  const pypy = await compileAs("pypy");
  if (pypy.kind !== "ready" || pypy.executable.lacks) {
    const cpython = await compileAs("python");
    return cpython.kind === "unavailable" && pypy.kind !== "unavailable" ? pypy : cpython;
  }
  let cpython: Promise<Compiled> | undefined;
  const secondTry: Executable["secondTry"] = async (failed, memoryKiB) => {
    const lacksSomething = failed.exitCode === 1 && SIGNS_OF_A_LACK.test(failed.stderr);
    if (!lacksSomething && !tookMoreThan(failed, memoryKiB)) return undefined;
    cpython ??= compileAs("python");
    const compiled = await cpython;
    return compiled.kind === "ready" ? compiled.executable : undefined;
  };
  return { kind: "ready", executable: { ...pypy.executable, secondTry } };
}

/** These programs were written for another judge's compiler, and the package seldom says which one. */
export function isFromAnotherJudge(role: Role, { policy }: Surroundings): boolean {
  return role !== "submission" && policy.foreignPrograms;
}
