import { chmodSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { readPackage } from "./read.ts";
import { described, type FixtureFiles, writePackage } from "./testing/packages.ts";

afterEach(() => void vi.unstubAllEnvs());

/** A package in contest/, whose included header is a link. */
function linking(target: string, files: FixtureFiles): string {
  const scratch = writePackage({
    "contest/sum/data/secret/1.in": "",
    "contest/sum/data/secret/1.ans": "",
    "contest/sum/include/cpp/x.h": { link: `../../../${target}` },
    [join("contest", target)]: "",
    ...files,
  });
  return join(scratch, "contest/sum");
}

const REFUSED = expect.stringMatching(/^outside-package include\/cpp\/x.h/);

test.each<[string, FixtureFiles]>([
  ["lib/x.h", { "contest/problems.yaml": "" }],
  ["../lib/x.h", { "contest/problems.yaml": "", ".git/HEAD": "" }],
])("follows a link to %s in the contest", async (target, files) => {
  const root = linking(target, files);
  expect((await readPackage(root)).problem?.sharedSources).toEqual([join(root, "..", target)]);
});

test.each<[string, string, FixtureFiles]>([
  ["no contest is marked", "lib/x.h", {}],
  ["it is no source", "lib/notes.txt", { "contest/contest.yaml": "" }],
  ["it is hidden", ".private/x.h", { "contest/contest.yaml": "" }],
  ["it lies beyond the work tree", "../x.h", { "contest/.git/HEAD": "", ".git/HEAD": "" }],
  ["the package is its own work tree", "x.h", { "contest/contest.yaml": "", "contest/sum/.git": "" }],
])("refuses a link where %s", async (_, target, files) => {
  expect(described(await readPackage(linking(target, files)))).toEqual([REFUSED]);
});

test("takes neither the home folder nor a common one for a contest", async () => {
  const [common, atHome] = [1, 2].map(() => linking("x.h", { "contest/.git/HEAD": "" })) as [string, string];
  chmodSync(dirname(common), 0o1777);
  vi.stubEnv("HOME", dirname(atHome));
  for (const root of [common, atHome]) expect(described(await readPackage(root))).toEqual([REFUSED]);
});

test("shares no test data", async () => {
  const root = linking("x.h", { "contest/contest.yaml": "", "contest/sum/data/secret/2.in": { link: "../../../x.h" } });
  const reading = await readPackage(root, { startProcesses: false });
  expect(described(reading)).toEqual([expect.stringMatching(/^outside-package data\/secret\/2.in/)]);
});
