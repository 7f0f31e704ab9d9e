import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { expect } from "vitest";
import { errors, folderOf, ojpack } from "./ojpack.ts";

/** Imports into a new folder, and builds there. */
export async function imported(source, ...flags) {
  const root = join(folderOf(), "new");
  const result = await ojpack(["import", source, root, ...flags]);
  expect([errors(result), result.path]).toEqual([[], root]);
  return { result, root, yaml: readFileSync(join(root, "problem.yaml"), "utf8"), ...(await built(root)) };
}

export async function built(root) {
  const build = await ojpack(["build", "-C", root]);
  expect(errors(build)).toEqual([]);
  const read = (path) => readFileSync(join(root, path), "latin1");
  return {
    tests: build.tests.map(({ input, answer }) => [read(input), read(answer)]),
    verdicts: Object.fromEntries(
      build.solutions.map(({ path, verdict, score }) => [parse(path).name, [verdict, score]]),
    ),
  };
}
