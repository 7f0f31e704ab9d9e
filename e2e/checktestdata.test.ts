import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exported } from "./testing/exports.ts";
import { errors, folderOf, ojpack, snapshot } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

const CTD = "INT(0, 100, a) SPACE INT(0, 100, b) NEWLINE\nASSERT(a <= b)\n";

function icpcPackage(files = {}) {
  return folderOf({
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: { time_limit: 1 }\nconstants: { most: 100 }\n",
    "input_validators/format.ctd": CTD.replaceAll("100", "{{most}}"),
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "0 0\n",
    "data/secret/1.ans": "0\n",
    "submissions/accepted/sum.c": SUM,
    ...files,
  });
}

test("an ICPC package's .ctd rejects a bad test", async () => {
  const result = await ojpack(["build"], { cwd: icpcPackage({ "data/secret/1.in": "0 101\n" }) });
  expect(errors(result)).toMatchObject([{ message: expect.stringContaining("b is 101, but must be from 0 to 100") }]);
});

test("stress draws and shrinks with it", async () => {
  const cwd = icpcPackage({ "mine.c": c('printf("%ld\\n", a > 40 ? 0 : a + b)') });
  const { counterexample } = await ojpack(["stress", "mine.c", "--seed", "1", "--time", "60"], { cwd });
  expect(counterexample.input).toBe("41 41\n");
});

test("import and export keep the file, with its constants filled in", async () => {
  const native = join(folderOf(), "sum");
  expect(errors(await ojpack(["import", icpcPackage(), native]))).toEqual([]);
  expect(readFileSync(join(native, "validators/format.ctd"), "utf8")).toBe(CTD);
  const { path } = await exported(
    "kattis",
    sumPackage({ "validators/input.ts": undefined, "validators/format.ctd": CTD }),
  );
  const kept = Object.entries(snapshot(path)).filter(([name]) => name.includes("input_validators/"));
  expect(kept).toEqual([[expect.stringMatching(/input_validators\/format\.ctd$/), CTD]]);
});

test("a native plan draws from it, and a part that cannot be read is an error", async () => {
  const plan = `${HEAD}${PLAN}    - { name: drawn, generate: validators/format.ctd a=7 b=max }\n`;
  const cwd = sumPackage({ "problem.yaml": plan, "validators/input.ts": undefined, "validators/format.ctd": CTD });
  expect(errors(await ojpack(["build"], { cwd }))).toEqual([]);
  expect(readFileSync(join(cwd, "tests/secret/drawn.in"), "utf8")).toBe("7 100\n");
  const refused = await ojpack(["build"], { cwd: sumPackage({ "validators/format.ctd": "\nFLOAT(0, 1)" }) });
  expect(errors(refused)).toMatchObject([
    { file: "validators/format.ctd", line: 2, message: expect.stringContaining("FLOAT") },
  ]);
});
