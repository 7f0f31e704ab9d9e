import { resolve } from "node:path";
import picomatch from "picomatch";
import { Refusal } from "../../model/diagnostic.ts";
import type { Problem, Program, Solution } from "../../model/problem.ts";

export interface ChosenSolutions {
  solutions: Solution[];
  oracle: boolean;
  /** Those of the solutions and the oracle. */
  programs: Program[];
  isEverything: boolean;
}

/**
 * A glob matches a program's whole path, the last parts of it, or its folder. The path may start at the package or at
 * the caller's folder.
 */
export function chooseSolutions({ solutions, oracle }: Problem, globs: string[] = []): ChosenSolutions {
  const all = [...solutions, oracle].flatMap((one) => one?.program ?? []);
  const matching = globs.flatMap((glob) => {
    const found = all.filter(matcher(glob));
    if (found.length === 0) throw new Refusal("no-such-solution", `no solution matches ${glob}`);
    return found;
  });
  const isEverything = globs.length === 0;
  const programs = isEverything ? all : matching;
  return {
    solutions: solutions.filter(({ program }) => programs.includes(program)),
    oracle: oracle !== undefined && programs.includes(oracle.program),
    programs,
    isEverything,
  };
}

function matcher(glob: string): (program: Program) => boolean {
  const absolute = resolve(glob);
  const within = (pattern: string): string[] => [pattern, `${pattern.replace(/\/$/, "")}/**`];
  const [fromPackage, fromCaller] = [picomatch([glob, `**/${glob}`].flatMap(within)), picomatch(within(absolute))];
  return ({ path, location }) => path === glob || location === absolute || fromPackage(path) || fromCaller(location);
}
