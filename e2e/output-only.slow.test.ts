import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { errors, folderOf, lacks, ojpack, start, write } from "./testing/ojpack.ts";

const HEAD = "name: Double\ntype: output-only\nlimits: { time: 1 s, memory: 64 MB, output: 1 MB }\n";
const YAML = `${HEAD}groups: { secret: { points: 90, aggregation: sum } }
tests:
  sample: [{ name: "1", input: "50", answer: "100" }]
  secret: [{ name: "1", input: "1", answer: "2" }, { name: "2", input: "2", answer: "4" }, { name: c, input: "3", answer: "6" }]
`;
const right = (folder) => ({ [`${folder}/1.out`]: "2\n", [`${folder}/2.out`]: "4\n", [`${folder}/c.out`]: "6\n" });
const zip = (cwd, archive, ...paths) => execaSync("python3", ["-m", "zipfile", "-c", archive, ...paths], { cwd });
const marks = ({ submissions }) => submissions.map(({ contestant, score, message }) => [contestant, score, message]);

test("a missing or unusable file loses only its test", async () => {
  const cwd = folderOf({
    "problem.yaml": YAML,
    ...right("class/ann"),
    "class/bob/1.OUT": "\uFEFF2\r\n",
    "class/bob/c.out.txt": "6",
    "class/bob/two.out": "4\n",
    ...right("class/cem"),
    "class/cem/1.out": "2".repeat(2 ** 20 + 1),
    "class/dee/1.out": "2\n",
    "class/eve/main.c": "int main(void) {}",
    "class/fay/a/1.out": "2\n",
    "class/fay/b/1.out": "3\n",
  });
  symlinkSync(join(cwd, "class/ann/2.out"), join(cwd, "class/dee/2.out"));
  const judged = await ojpack(["judge", "class", "--ranking", "ranking.csv"], { cwd });
  expect(marks(judged)).toEqual([
    ["ann", 90, undefined],
    ["bob", 60, "secret/2: did not hand in 2.out"],
    ["cem", 60, "secret/1: 1.out is larger than the output limit of 1 MB"],
    ["dee", 30, "secret/2: 2.out is a link"],
    ["fay", 0, "secret/1: 1.out is there twice: class/fay/a/1.out and class/fay/b/1.out"],
  ]);
  expect(judged.diagnostics).toMatchObject([{ code: "stray-output", file: "class/bob/two.out" }]);
  expect(judged.skipped).toEqual([{ path: "class/eve/main.c", reason: expect.stringContaining("output-only") }]);
  expect(readFileSync(join(cwd, "ranking.csv"), "utf8")).toContain("eve");
});

test.skipIf(lacks("python3"))("one contestant's outputs may be a folder, a zip or loose files", async () => {
  const cwd = folderOf({ "problem.yaml": YAML, ...right("ann"), ...right("bob/secret") });
  zip(cwd, "cem.zip", "ann");
  expect(marks(await ojpack(["judge", "bob"], { cwd }))).toEqual([["bob", 90, undefined]]);
  expect(marks(await ojpack(["judge", "cem.zip", "ann/1.out", "ann/2.out"], { cwd }))).toEqual([
    ["ann", 60, "secret/c: did not hand in c.out"],
    ["cem", 90, undefined],
  ]);
});

test.skipIf(lacks("python3"))("in a contest, outputs lie in the problem's folder or zip", async () => {
  const cwd = folderOf({
    "contest.yaml": "name: Cup\nproblems: [double]\n",
    "double/problem.yaml": YAML,
    ...right("class/ann/double"),
    "class/bob/notes.txt": "",
    "class/cem/1.out": "2\n",
    "class/dee/double.c": "int main(void) {}",
  });
  zip(join(cwd, "class/ann/double"), "../../bob/double.zip", "1.out", "c.out");
  const { ranking } = await ojpack(["judge", "class"], { cwd });
  expect(ranking.map(({ contestant, total, notes }) => [contestant, total, ...notes.map(({ kind }) => kind)])).toEqual([
    ["ann", 90],
    ["bob", 60],
    ["cem", 30, "near-miss-taken"],
    ["dee", 0, "near-miss"],
  ]);
});

test("two tests may not need the same file", async () => {
  const cwd = folderOf({
    "problem.yaml": `${HEAD}tests: { secret: [{ name: a, input: "1", answer: "2" }], sample: [{ name: a, input: "2", answer: "4" }] }
groups: { sample: { points: 10 }, secret: { points: 90 } }`,
    "ann/a.out": "2\n",
  });
  for (const args of [["build"], ["judge", "ann"]]) {
    expect(errors(await ojpack(args, { cwd }))).toMatchObject([{ code: "same-output-name" }]);
  }
});

test("stress refuses an output-only problem, and judge a stranger's program", async () => {
  const cwd = folderOf({ "problem.yaml": YAML, "a.c": "int main(void) {}" });
  expect((await start(["stress", "a.c"], { cwd })).stderr).toMatch(/cannot serve an output-only problem/);
  expect(errors(await ojpack(["judge", "a.c"], { cwd }))[0].message).toMatch(/found no output file/);
});

test("a score below the jury's is shown as partial, and one above it is reported", async () => {
  const cwd = folderOf({
    "problem.yaml": `${YAML}checker: check.ts\nprograms: { check.ts: { extra_credit: true } }`,
    "check.ts": `import { defineChecker } from "ojpack";
export default defineChecker(({ output, answer }) => ({ fraction: output.int() / answer.int() }));`,
    ...right("ann"),
    "ann/1.out": "1\n",
    "ann/2.out": "5\n",
  });
  const judged = await ojpack(["judge", "ann"], { cwd });
  expect(judged.submissions).toMatchObject([{ verdict: "WA", score: 82.5 }]);
  expect(judged.diagnostics).toMatchObject([
    { code: "beats-jury", message: "beats the jury's answer on secret/2 (125% of full marks)" },
  ]);
  const { stdout } = await start(["judge", "ann"], { cwd });
  expect(stdout).toMatch(/ann +partial +82.5 +p\.\./);
  expect(stdout).not.toMatch(/FAIL|WA/);

  write(cwd, {
    "check.ts": `import { defineChecker } from "ojpack";
export default defineChecker(({ output, answer }) => ({ beatsJury: output.int() > answer.int() }));`,
  });
  expect(await ojpack(["judge", "ann"], { cwd })).toMatchObject({
    submissions: [{ verdict: "AC", score: 90 }],
    diagnostics: [{ code: "beats-jury", message: expect.stringContaining("secret/2") }],
  });
});
