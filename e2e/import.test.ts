import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { imported } from "./testing/imports.ts";
import { errors, folderOf, ojpack, snapshot } from "./testing/ojpack.ts";
import { c, SUM } from "./testing/sum.ts";

test("a plain folder gets natural order, clean line ends and the limits given", async () => {
  const source = folderOf({ "10.in": "5 5\r\n", "10.out": "10", "2.IN": "\ufeff1 1\n", "2.ans": "2\n" }, "sums");
  const { tests, yaml, result } = await imported(source, "--time-limit", "2", "--memory-limit", "128");
  expect(tests).toEqual([
    ["1 1\n", "2\n"],
    ["5 5\n", "10\n"],
  ]);
  expect([yaml, result.diagnostics]).toEqual([expect.stringContaining("limits: { time: 2 s, memory: 128 MB }"), []]);
});

const LEGACY = {
  "problem.yaml": "name: Sum\nauthor: The Jury\nvalidator_flags: float_tolerance 0.5\n",
  "data/secret/1.in": "1 2\r\n",
  "data/secret/1.ans": "3.25",
  "notes/ideas.txt": "",
  "submissions/accepted/sum.c": SUM,
};

test("a legacy package keeps its bytes, tolerance and credit, and its time limit is measured", async () => {
  const { tests, yaml, result } = await imported(folderOf(LEGACY));
  expect(tests).toEqual([["1 2\r\n", "3.25"]]);
  for (const line of [
    "# author: The Jury",
    "time: 1 s",
    "checker: { float: 0.5, ignore_case: true, exact_integers: false }",
  ])
    expect(yaml).toContain(line);
  expect(result.diagnostics).toMatchObject([{ code: "not-imported", message: "left behind: notes" }]);
});

test("scoring that subtasks cannot express is refused, leaving nothing, unless it is waived", async () => {
  const source = folderOf({
    ...LEGACY,
    "problem.yaml": `${LEGACY["problem.yaml"]}type: scoring\n`,
    "data/secret/testdata.yaml": "reject_score: 1\naccept_score: 2\n",
  });
  const parent = folderOf();
  const refused = await ojpack(["import", source, join(parent, "new")]);
  expect([refused.exitCode, errors(refused)[0].code, readdirSync(parent)]).toEqual([1, "unsupported-scoring", []]);
  expect((await imported(source, "--pass-fail")).verdicts).toEqual({ sum: ["AC", undefined] });
});

test("a source-only Polygon package keeps its generator's calls, groups and tags", async () => {
  const source = (path) => `<source path="${path}" type="c.gcc"/>`;
  const xml = `<problem short-name="sum"><judging><testset name="tests">
<time-limit>500</time-limit><memory-limit>67108864</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" group="1" points="40"/><test method="generated" cmd="gen 70" group="2" points="60"/></tests>
<groups><group name="1" points-policy="each-test"/><group name="2" points-policy="each-test"/></groups>
</testset></judging>
<files><executables><executable>${source("files/gen.c")}</executable></executables></files>
<assets><checker name="std::wcmp.cpp" type="testlib">${source("files/check.cpp")}</checker><solutions>
<solution tag="main">${source("solutions/sum.c")}</solution><solution tag="wrong-answer">${source("solutions/three.c")}</solution>
</solutions></assets></problem>`;
  const { tests, verdicts, yaml } = await imported(
    folderOf({
      "problem.xml": xml,
      "tests/01": "1 2\r\n",
      "files/gen.c": '#include <stdio.h>\nint main(int n, char** args) { printf("%s 1\\n", args[1]); }\n',
      "solutions/sum.c": SUM,
      "solutions/three.c": c('puts("3")'),
    }),
  );
  expect(tests).toEqual([
    ["1 2\n", "3\n"],
    ["70 1\n", "71\n"],
  ]);
  expect(verdicts).toEqual({ sum: ["AC", 100], three: ["WA", 40] });
  expect(yaml).toContain("generate: gen.c 70");
});

test("a Hydro problem gives its tests, and names a checker that Hydro would not use", async () => {
  const { result, tests } = await imported(
    folderOf({
      "problem.yaml": "title: Sum\n",
      "testdata/config.yaml": "checker: chk.cpp\n",
      "testdata/chk.cpp": "",
      "testdata/1.in": "1 2\n",
      "testdata/1.out": "3\n",
    }),
  );
  expect(tests).toEqual([["1 2\n", "3\n"]]);
  expect(result.diagnostics).toMatchObject([{ code: "unused-setting", file: "testdata/config.yaml" }]);
});

test("two problems' folders are refused, and one of them is imported with its settings file named", async () => {
  const source = folderOf({
    "sum/1.in": "1 2\n",
    "sum/1.out": "3\n",
    "sum/limits.conf": "time_limit 2\n",
    "zoo/1.in": "7\n",
    "zoo/1.out": "7\n",
  });
  const parent = folderOf();
  const refused = await ojpack(["import", source, join(parent, "new")]);
  expect([errors(refused)[0].code, readdirSync(parent)]).toEqual(["many-problems", []]);
  const { diagnostics } = await ojpack(["import", join(source, "sum"), join(parent, "new")]);
  expect(diagnostics).toMatchObject([{ code: "not-imported", file: "limits.conf" }, { code: "assumed-limits" }]);
});

test("import replaces nothing", async () => {
  const taken = folderOf({ "notes.txt": "mine" });
  const result = await ojpack(["import", folderOf(LEGACY), basename(taken)], { cwd: dirname(taken) });
  expect([result.exitCode, errors(result)[0].code, snapshot(taken)]).toEqual([
    2,
    "already-exists",
    { "notes.txt": "mine" },
  ]);
});
