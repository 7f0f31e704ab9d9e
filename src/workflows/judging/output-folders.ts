import { basename, dirname } from "node:path";
import type { Problem } from "../../model/problem.ts";
import { isOutputFile } from "./output-files.ts";
import { type HandedIn, HIDDEN } from "./submissions.ts";

/** What the caller named for an output-only problem: one entry for each contestant. */
export function findOutputFolders(entries: HandedIn[], problem: Problem): { entries: HandedIn[]; isClass: boolean } {
  const [only, other] = entries;
  if (only?.children && !other && isClass(only.children, problem)) return { entries: only.children, isClass: true };
  // The output files of one folder, as the shell's `mine/*.out` names them, are one submission.
  const homes = new Map<string, HandedIn>();
  for (const file of entries.filter(isOutputFile)) {
    const location = dirname(file.location);
    if (!homes.has(location))
      homes.set(location, { name: basename(location), path: dirname(file.path), location, children: [] });
    homes.get(location)?.children?.push(file);
  }
  return { entries: [...homes.values(), ...entries.filter((entry) => !isOutputFile(entry))], isClass: false };
}

/** One contestant's folder holds the outputs itself, or in folders that are named as the tests' are. */
function isClass(children: HandedIn[], { plan }: Problem): boolean {
  const testFolders = new Set(plan.flatMap(({ name, group }) => [group, ...name.split("/").slice(0, -1)]));
  const folders = children.filter(({ children, fault }) => children || (fault && fault !== HIDDEN));
  const people = folders.filter(({ name }) => !testFolders.has(name));
  return !children.some(isOutputFile) && people.length > 0;
}
