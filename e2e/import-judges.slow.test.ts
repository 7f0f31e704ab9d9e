import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { errors, folderOf, ojpack, snapshot } from "./testing/ojpack.ts";

const printing = (number) => `#include <stdio.h>\nint main() { puts("${number}"); }`;
/** Reads the output as `got` and the answer as `wanted`. */
const checker = (output, answer, ruling) => `#include <stdio.h>
#include <stdlib.h>
int number(FILE *file) { int value; return fscanf(file, "%d", &value) == 1 ? value : -1; }
void put(const char *name, double value) { fprintf(fopen(name, "w"), "%g", value); }
int main(int count, char **v) { int got = number(${output}), wanted = number(${answer}); ${ruling}; }`;
const open = (name) => `fopen(${name}, "r")`;

test.each([
  ["hustoj", checker(open("v[3]"), open("v[2]"), "return got != wanted"), 0],
  ["qduoj", checker(open("v[2]"), open("v[1]"), "return got != wanted + 1"), 0],
  ["lemon", checker(open("v[2]"), open("v[3]"), "put(v[5], atoi(v[4]) * got / wanted)"), 20],
  ["cena", checker(open('"output"'), open("v[2]"), 'put("score.log", atoi(v[1]) * got / wanted)'), 20],
  ["syzoj", checker(open('"user_out"'), open('"answer"'), 'printf("%d", 100 * got / wanted)'), 20],
  ["hydro-kattis", checker("stdin", open("v[2]"), 'put("score.txt", 20); return 42 + (got != wanted)'), 20],
])("a checker with the convention %s gives verdicts and scores", async (convention, source, partial) => {
  const root = folderOf({
    "problem.yaml": `name: A\nlimits: {time: 5, memory: 64}\nchecker: checker/c.c\nprograms: {checker/c.c: {convention: ${convention}}}
groups: {all: {points: 40}}\ntests: {all: [{input: "3", answer: "4"}]}`,
    "checker/c.c": source,
  });
  const mine = folderOf({ "half.c": printing(2), "right.c": printing(4) });
  const { submissions } = await ojpack(["judge", "-C", root, mine]);
  expect(submissions.map(({ verdict, score }) => [verdict, score])).toEqual([
    ["WA", partial],
    ["AC", 40],
  ]);
});

test("an FPS file of several problems gives a contest, without the one that is refused", async () => {
  const item = (title, tests = "<test_input>1</test_input><test_output>2</test_output>") =>
    `<item><title>${title}</title><time_limit>1</time_limit><memory_limit>64</memory_limit>${tests}</item>`;
  const source = folderOf({ "bank.xml": `<fps>${item("A+B")}${item("bare", "")}${item("../求和")}</fps>` });
  const target = join(folderOf(), "new");
  const result = await ojpack(["import", join(source, "bank.xml"), target]);
  expect(errors(result)).toMatchObject([{ code: "no-tests", package: "bare" }]);
  expect(readdirSync(target).sort()).toEqual(["A-B", "contest.yaml", "求和"]);
  expect(readFileSync(join(target, "contest.yaml"), "utf8")).toBe("name: bank\nproblems:\n  - A-B\n  - 求和\n");
});

test("an FPS file is judged in place, and nothing is written beside it", async () => {
  const item = (
    title,
    answer,
  ) => `<item><title>${title}</title><time_limit>5</time_limit><memory_limit>64</memory_limit>
<test_input>1</test_input><test_output>${answer}</test_output><solution language="C"><![CDATA[${printing(answer)}]]></solution></item>`;
  const files = {
    "one.xml": `<fps>${item("two", 2)}</fps>`,
    "bank.xml": `<fps>${item("two", 2)}${item("four", 4)}</fps>`,
  };
  const cwd = folderOf(files);
  const mine = folderOf({ "2.c": printing(2), "4.c": printing(4) });
  const verdicts = async (root) =>
    (await ojpack(["judge", "-C", root, mine], { cwd })).submissions.map(({ verdict }) => verdict);
  expect([await verdicts("one.xml"), await verdicts("bank.xml/four")]).toEqual([
    ["AC", "WA"],
    ["WA", "AC"],
  ]);
  const { packages } = await ojpack(["build", "-C", "bank.xml"], { cwd });
  expect(packages.map(({ name, solutions }) => [name, solutions[0].verdict])).toEqual([
    ["two", "AC"],
    ["four", "AC"],
  ]);
  expect(errors(await ojpack(["build", "-C", "bank.xml/six"], { cwd }))[0].message).toMatch(/are two, four/);
  expect(snapshot(cwd)).toEqual(files);
});

test("a zip inside a zip is not opened", async () => {
  const zipOf = (name, content) => {
    const zip = new ZipFile();
    zip.addBuffer(content, name);
    zip.end();
    return buffer(zip.outputStream);
  };
  const problem =
    "<fps><item><time_limit>1</time_limit><memory_limit>64</memory_limit><test_input>1</test_input><test_output>1</test_output></item></fps>";
  const inner = await zipOf("a.xml", Buffer.from(problem));
  const cwd = folderOf({ "inner.zip": inner, "outer.zip": await zipOf("inner.zip", inner) });
  expect((await ojpack(["import", "inner.zip", "once"], { cwd })).tests).toBe(1);
  expect(errors(await ojpack(["import", "outer.zip", "twice"], { cwd }))).toMatchObject([{ code: "no-tests" }]);
  expect(readdirSync(cwd).sort()).toEqual(["inner.zip", "once", "outer.zip"]);
});

test("SYZOJ's data is judged in place and imported, with the limits given", async () => {
  const source = folderOf({
    "data.yml": "subtasks: [{score: 100, type: sum, cases: [1, 2]}]\ninputFile: a#.in\noutputFile: a#.out",
    ...Object.fromEntries(["a1.in", "a1.out", "a2.in", "a2.out"].map((name) => [name, name])),
  });
  const limits = ["--time-limit", "2", "--memory-limit", "64"];
  const { submissions } = await ojpack(["judge", "-C", source, folderOf({ "a.c": printing("a1.out") }), ...limits]);
  expect(submissions).toMatchObject([{ verdict: "WA", score: 50 }]);
  const target = join(folderOf(), "new");
  await ojpack(["import", source, target, ...limits]);
  expect(readFileSync(join(target, "problem.yaml"), "utf8")).toMatch(
    /time: 2 s, memory: 64 MB.*checker: line-tokens-skip-blank.*points: 100, aggregation: sum/s,
  );
});

/** Judges the package in place and after an import, and gives the imported one. */
async function expectOnlyFourPasses(source) {
  const target = join(folderOf(), "new");
  await ojpack(["import", source, target]);
  const mine = folderOf({ "half.c": printing(2), "right.c": printing(4) });
  for (const root of [source, target]) {
    const { submissions } = await ojpack(["judge", "-C", root, mine]);
    expect(submissions.map(({ verdict }) => verdict)).toEqual(["WA", "AC"]);
  }
  return target;
}

test("a Hydro checker whose answer files are notes gives WA, in place and after import", async () => {
  const source = folderOf({
    "problem.yaml": "title: Next\n",
    "testdata/config.yaml": "checker_type: testlib\nchecker: c.c\n",
    "testdata/c.c": checker(open("v[2]"), open("v[1]"), "return got != wanted + 1"),
    "testdata/1.in": "3\n",
    "testdata/1.out": "The checker decides.\n",
  });
  const target = await expectOnlyFourPasses(source);
  expect(errors(await ojpack(["build", "-C", target]))).toEqual([]);
});

test("a Polygon checker gets its test's group only if the compiled program can read it", async () => {
  const source = (path) => `<source path="${path}" type="c.gcc"/>`;
  const xml = `<problem><judging><testset name="tests"><time-limit>5000</time-limit><memory-limit>67108864</memory-limit>
<input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
<tests><test group="1" points="40"/><test group="2" points="60"/></tests></testset></judging>
<assets><checker>${source("check.c")}</checker></assets></problem>`;
  const header = `#include <stdio.h>
static inline char group(int count, char **v) { if (count < 8) puts("to support checker.group()"); return *v[7]; }`;
  const scoreWith = async (ruling) => {
    const root = folderOf({
      "problem.xml": xml,
      "check.c": `${header}\nint main(int count, char **v) { return ${ruling}; }`,
      ...Object.fromEntries(["1", "1.a", "2", "2.a"].map((name) => [`tests/${name}`, `${name}\n`])),
    });
    return (await ojpack(["judge", "-C", root, folderOf({ "a.c": printing(2) })])).submissions[0].score;
  };
  expect([await scoreWith("group(count, v) == '1'"), await scoreWith("count != 4")]).toEqual([60, 100]);
});

test("a UOJ interactor that starts as a checker reads the solution, in place and after import", async () => {
  const source = folderOf({
    "problem.conf": "use_builtin_judger on\ninteraction_mode on\nn_tests 1\ntime_limit 5\n",
    "interactor.cpp": `\uFEFF#include "testlib.h"\n${checker("(registerTestlibCmd(v), ouf)", open("v[1]"), "return got != wanted")}`,
    "testlib.h": `#pragma once\n#include <stdio.h>\nFILE *ouf;
void registerTestlibCmd(char **v) { ouf = fopen(v[2], "r"); }\nvoid registerInteraction(char **) { ouf = stdin; }`,
    "input1.txt": "4\n",
    "output1.txt": "",
  });
  await expectOnlyFourPasses(source);
});
