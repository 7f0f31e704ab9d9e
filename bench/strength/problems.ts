import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { writeFiles } from "../files.ts";
import type { Options } from "./options.ts";

/** A real package, with the grammar that was written for it. */
export interface Problem {
  /** CONTEST/PROBLEM. */
  name: string;
  root: string;
  grammar: string;
  /** For packages that are made from it. */
  scratch: string;
  options: Options;
}

export function findProblems(options: Options, scratch: string): Problem[] {
  return globSync("**/problem.yaml", { cwd: options.packages, deep: 2, absolute: true })
    .sort()
    .map((file) => {
      const root = dirname(file);
      const name = `${basename(dirname(root))}/${basename(root)}`;
      return { name, root, grammar: join(options.grammars, `${name}.ts`), scratch: join(scratch, name), options };
    })
    .filter(({ name, grammar }) => existsSync(grammar) && picomatch.isMatch(name, options.only));
}

/** Paths start at the package. */
export function filesOf({ root }: Problem, glob: string): string[] {
  return globSync(glob, { cwd: root }).sort();
}

/** Works a result out once, and again when `key` or the name or size of one of the package's files changes. */
export async function remembered<T>(problem: Problem, part: string, key: string, work: () => Promise<T>): Promise<T> {
  const sizes = filesOf(problem, "**").map((path) => [path, statSync(join(problem.root, path)).size]);
  const hash = createHash("sha256")
    .update(JSON.stringify([key, sizes]))
    .digest("hex");
  const path = `${problem.name}/${part}-${hash.slice(0, 12)}.json`;
  const location = join(problem.options.memory, path);
  if (existsSync(location)) return JSON.parse(readFileSync(location, "utf8"));
  const result = await work();
  writeFiles(problem.options.memory, { [path]: JSON.stringify(result, null, 2) });
  return result;
}
