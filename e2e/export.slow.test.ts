import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  ask,
  compile,
  exported,
  fpsItem,
  NEAR_MISS,
  NEAR_MISS_SETTINGS,
  NO_BROWSER,
  read,
  scoredPackage,
  unzip,
} from "./testing/exports.ts";
import { errors, folderOf, lacks, ojpack } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

const OUTPUTS = { "3\n": 1, "\r\n  3 \t\r\n\n": 1, "4\n": 0.5, "9\n": 0, "": 0 };

async function shares(judge, command, ...flags) {
  const asked = Object.keys(OUTPUTS).map((output) =>
    ask(judge, command, { input: "1 2\n", answer: "3\n", output }, ...flags),
  );
  return Promise.all(asked);
}

describe("a C++ checker with a header, a flag and an argument", () => {
  const plain = () => sumPackage({ "problem.yaml": HEAD + NEAR_MISS_SETTINGS + PLAN, ...NEAR_MISS });
  const expected = Object.values(OUTPUTS);

  test("is called as Hydro and Luogu call it", async () => {
    const source = read(await unzip((await exported("luogu", plain())).path), "checker.cpp");
    const hydro = read(await unzip((await exported("hydro", plain())).path), "sum/testdata/checker.cc");
    for (const text of [source, hydro])
      expect(await shares("testlib", [await compile(text)])).toEqual(expected.map(Math.floor));
  });

  test("is called as HUSTOJ calls it", async () => {
    const { spj } = fpsItem((await exported("fps", plain())).path);
    expect(await shares("hustoj", [await compile(spj["#text"])])).toEqual(expected.map(Math.floor));
  });

  test("is built and called as DOMjudge does", async () => {
    const { path } = await ojpack(["export", "domjudge", "-C", plain()], { env: NO_BROWSER });
    const root = await unzip(path);
    expect(parse(read(root, "problem.yaml")).validation).toBe("custom");
    expect([read(root, "domjudge-problem.ini"), read(root, "problem.html")]).toEqual([
      "timelimit = 1\n",
      expect.stringContaining("Add"),
    ]);
    const cwd = join(root, "output_validators/validator");
    await execa("sh", ["./build"], { cwd });
    expect(await shares("icpc", [join(cwd, "run")])).toEqual(expected.map(Math.floor));
    expect(await shares("icpc", [join(cwd, "run")], "--worth", "1")).toEqual(expected);
  });
});

test.skipIf(lacks("python3"))("a Python checker travels inside HUSTOJ's spj", async () => {
  const script =
    'import sys\nread = lambda n: open(sys.argv[n]).read().split()\nsys.exit(0 if read(2) == read(3) else 1) # "é??/\\\n';
  const folder = sumPackage({ "problem.yaml": `${HEAD}checker: checker/c.py\n${PLAN}`, "checker/c.py": script });
  const { spj } = fpsItem((await exported("fps", folder)).path);
  expect(await shares("hustoj", [await compile(spj["#text"])])).toEqual([1, 1, 0, 0, 0]);
});

test("a TypeScript checker keeps each group's constants on Hydro, and is refused where Node is not", async () => {
  const checker = `import { defineChecker } from "ojpack";
export default defineChecker(({ output, answer, constants }) =>
  Math.abs(output.int("sum") - answer.int("sum")) <= (constants.max > 10 ? 0 : 1));`;
  const folder = scoredPackage("checker: checker/c.ts\n", { "checker/c.ts": checker });
  const command = [
    process.execPath,
    join(await unzip((await exported("hydro", folder)).path), "sum/testdata/checker.js"),
  ];
  expect(await ask("testlib", command, { input: "10 10\n", answer: "20\n", output: "21\n" })).toBe(1);
  expect(await ask("testlib", command, { input: "20 30\n", answer: "50\n", output: "51\n" })).toBe(0);
  const refused = await ojpack(["export", "luogu", "-C", folder]);
  expect(errors(refused)).toMatchObject([{ file: "checker/c.ts", message: expect.stringContaining("equivalentTo") }]);
});

test("subtasks keep their points, shared tests and dependencies", async () => {
  const folder = scoredPackage();
  const config = parse(read(await unzip((await exported("luogu", folder)).path), "config.yml"));
  expect(
    Object.values(config)
      .map(({ subtaskId, score }) => `${subtaskId}:${score}`)
      .join(" "),
  ).toBe("0:30 0:30 0:30 1:50 1:50 1:50 1:50 2:10 2:5 2:5");
  const item = fpsItem((await exported("fps", folder)).path);
  expect(item.test_input.map((input) => input["@_name"]).join(" ")).toBe(
    "s1.1[30] s1.2[0] s1.3[0] s2.1[50] s2.2[0] s2.3[0] s2.4[0] s3.1[10] s4.1[5] s5.1[5]",
  );

  const { path } = await exported("icpc", folder);
  expect(parse(read(path, "data/secret/2-large/test_group.yaml"))).toMatchObject({
    max_score: 50,
    require_pass: ["secret/1-small"],
  });
  const validate = (group) =>
    execa(join(path, "input_validators/input/run"), ["--group", group], { input: "11 0\n", reject: false });
  expect([(await validate("small")).exitCode, (await validate("sample")).exitCode]).toEqual([43, 42]);
});

test("a Polygon package is imported with its scale and its validator's groups, which an export passes on", async () => {
  const source = (path) => `<source path="${path}" type="c.gcc"/>`;
  const folder = folderOf({
    "problem.xml": `<problem short-name="sum"><judging treat-points-from-checker-as-percent="true"><testset name="tests">
<time-limit>500</time-limit><memory-limit>67108864</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" points="40"/><test method="manual" group="big" points="60"/></tests>
<groups><group name="big" points-policy="each-test"/></groups></testset></judging>
<assets><checker type="testlib">${source("check.c")}</checker><validators><validator>${source("valid.c")}</validator></validators>
<solutions><solution tag="main">${source("sum.c")}</solution></solutions></assets></problem>`,
    "tests/01": "1 2\n",
    "tests/02": "70 1\n",
    "sum.c": c('printf("%ld\\n", a + b)'),
    "check.c": `#include <stdio.h>
int main(int n, char** args) {
  FILE *output = fopen(args[2], "r"), *answer = fopen(args[3], "r");
  for (int byte = 0; byte != EOF;) if ((byte = getc(output)) != getc(answer)) return 1;
  return fputs("points 100", stderr), 7;
}\n`,
    "valid.c": `#include <stdio.h>
#include <string.h>
int main(int n, char** args) { int a; return scanf("%d", &a) != 1 || strcmp(n > 4 ? args[4] : "", a > 9 ? "big" : "") ? 3 : 0; }\n`,
  });
  const root = join(folderOf(), "new");
  expect(errors(await ojpack(["import", folder, root]))).toEqual([]);
  expect(read(root, "problem.yaml")).toContain("points: percent");
  const cwd = join((await exported("kattis", root)).path, "input_validators/valid");
  await execa("./build", { cwd });
  const validate = (input) => execa("./run", ["--group", "big"], { cwd, input, reject: false });
  expect([(await validate("70 1\n")).exitCode, (await validate("1 2\n")).exitCode]).toEqual([42, 43]);
});
