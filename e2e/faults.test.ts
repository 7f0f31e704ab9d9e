import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, ojpack, snapshot } from "./testing/ojpack.ts";
import { sumPackage } from "./testing/sum.ts";

test("with every file of the cache cut in half, a build writes the same tests", async () => {
  const [cwd, cache] = [sumPackage(), folderOf({}, "cache")];
  await ojpack(["build"], { cwd, cache });
  const before = snapshot(cwd);
  const files = Object.keys(snapshot(cache)).map((name) => join(cache, name));
  expect(files).not.toEqual([]);
  for (const file of files) truncateSync(file, statSync(file).size >> 1);
  rmSync(join(cwd, "tests"), { recursive: true });
  expect(await ojpack(["build"], { cwd, cache })).toMatchObject({ ok: true, diagnostics: [] });
  expect(snapshot(cwd)).toEqual(before);
});
