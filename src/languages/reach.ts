import { lstatSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { Problem, Program } from "../model/problem.ts";
import type { Language, Role } from "./language.ts";
import { endingOf, isInside, lookUp } from "./program-files.ts";
import { Rejection } from "./rejection.ts";

export type Surroundings = Pick<
  Problem,
  | "policy"
  | "root"
  | "languages"
  | "sources"
  | "sharedSources"
  | "contestRoot"
  | "substitutions"
  | "solutionIncludes"
  | "needsGrader"
>;

/** Which of the user's files may be copied for a compile. Copying is not confined, so the target of each link is checked. */
export interface Reach {
  /** The folder that the copy mirrors. */
  base: string;
  mayRead(real: string): boolean;
  /** The include path, in order. */
  folders(): string[];
}

export function reachOf(program: Program, role: Role, problem: Surroundings, language: Language): Reach {
  const { location, path } = program;
  if (!lookUp(location)) throw new Rejection(`${path} does not exist.`);
  const own = realpathSync.native(location);
  if (role === "submission" || !isInside(location, problem.root)) {
    if (role === "submission" && lstatSync(location).isSymbolicLink()) {
      throw new Rejection(`${path} is a symbolic link. A submission must be the file itself.`);
    }
    return { base: dirname(location), mayRead: (real) => isInside(real, own), folders: () => [] };
  }
  const { root, sources, contestRoot, sharedSources = [] } = problem;
  if (!isInPackage(own, problem)) throw new Rejection(`${path} is a link that leads out of the package.`);
  const isRootHeader = (real: string): boolean =>
    dirname(real) === root && (language.headerEndings ?? []).includes(endingOf(real));
  return {
    base: contestRoot ?? root,
    mayRead: (real) =>
      isInside(real, root)
        ? [own, ...sources].some((source) => isInside(real, source)) || isRootHeader(real)
        : isInPackage(real, problem),
    folders: () => {
      const sourceFolders = sources.map((source) => (lookUp(source)?.isDirectory() ? source : dirname(source)));
      const sharedFolders = contestRoot
        ? sharedSources
            .filter((file) => isInside(file, contestRoot))
            .flatMap((file) => foldersAbove(file, contestRoot).reverse())
        : [];
      return [...new Set([...foldersAbove(location, root), ...sourceFolders, ...sharedFolders])];
    },
  };
}

/** The sources that it shares with its contest count too, and the folders that hold them. */
export function isInPackage(real: string, { root, sharedSources = [] }: Surroundings): boolean {
  return isInside(real, root) || sharedSources.some((shared) => isInside(shared, real));
}

function foldersAbove(location: string, root: string): string[] {
  return location === root ? [] : [dirname(location), ...foldersAbove(dirname(location), root)];
}
