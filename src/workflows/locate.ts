import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isPackage } from "../formats/read.ts";
import type { Contest } from "../model/contest.ts";
import { type Diagnostic, Refusal } from "../model/diagnostic.ts";

/** The package or contest in the given folder. Without one: in the current folder, else the nearest package upward. */
export function locate(directory: string | undefined): { root: string; contest?: Contest } {
  const given = resolve(directory ?? ".");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("no-package", "no such folder", { file: directory });
  }
  const root = realpathSync.native(given);
  if (isPackage(root)) return { root };
  const problems = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && isPackage(join(root, entry.name)))
    .map(({ name }) => name)
    .sort();
  if (problems.length > 0) return { root, contest: { root, problems } };
  for (let folder = dirname(root); directory === undefined && folder !== "/"; folder = dirname(folder)) {
    if (isPackage(folder)) return { root: folder };
  }
  const searched = directory === undefined ? "here or in any folder above" : `in ${directory}`;
  const advice = 'name a package with -C, or make one with "ojpack init" or "ojpack import"';
  throw new Refusal("no-package", `found no problem.yaml ${searched}; ${advice}`);
}

export function locatePackage(directory: string | undefined): string {
  const { root, contest } = locate(directory);
  if (!contest) return root;
  const example = join(directory ?? ".", basename(contest.problems[0] as string));
  throw new Refusal("many-packages", `this command takes one package; choose it with -C, such as -C ${example}`);
}

/** A diagnostic of one package, as seen from the contest's folder. */
export function within(problem: string, diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, package: problem, file: join(problem, diagnostic.file ?? "") };
}
