import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { errors, folderOf, lacks, ojpack, snapshot, write } from "./testing/ojpack.ts";
import { ANSWER, c, SUM, spin } from "./testing/sum.ts";

const CURRENT = "problem_format_version: 2025-09\nname: Sum\n";
const ROOMY = { ".timelimit": "10" };
const wrongIf = (condition) => c(`b += ${condition}; ${ANSWER}`);

/** For each name, a test whose input is "A 1". */
function data(tests) {
  const files = Object.entries(tests).flatMap(([name, a]) => [
    [`data/${name}.in`, `${a} 1\n`],
    [`data/${name}.ans`, `${a + 1}\n`],
  ]);
  return Object.fromEntries(files);
}

/** A C program that gets a command line. */
function tool(body, top = "") {
  return `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${top}\nint main(int argc, char **argv) { ${body} }\n`;
}

/** Builds, and gives each solution's verdict, with its score where it has one. The package must stay as it was. */
async function outcomes(cwd, ...options) {
  const before = snapshot(cwd);
  const built = await ojpack(["build", ...options], { cwd });
  expect(errors(built)).toEqual([]);
  expect(snapshot(cwd)).toEqual(before);
  const outcome = ({ verdict, score }) => (score === undefined ? verdict : `${verdict} ${score}`);
  return Object.fromEntries(built.solutions.map((solution) => [solution.path.split("/").at(-1), outcome(solution)]));
}

describe("legacy ICPC", () => {
  const SCORED = {
    ...ROOMY,
    ...data({ "sample/1": 1, "secret/a/1": 2, "secret/a/2": 3, "secret/b/1": 40, "secret/b/2": 50 }),
    "problem.yaml": "type: scoring\n",
    "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted\n",
    "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 30\nrange: 0 30\ngrader_flags: min\n",
    "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 70\nrange: 0 70\ngrader_flags: min\n",
    "submissions/accepted/sum.c": SUM,
    "submissions/partially_accepted/small.c": wrongIf("a == 50"),
  };

  test("the default grader folds the tree, and may overlook the sample", async () => {
    const cwd = folderOf({
      ...SCORED,
      "submissions/accepted/no-sample.c": wrongIf("a == 1"),
      "submissions/wrong_answer/none.c": wrongIf("a > 1"),
    });
    expect(await outcomes(cwd)).toEqual({
      "sum.c": "AC 100",
      "no-sample.c": "WA 100",
      "small.c": "WA 30",
      "none.c": "WA 0",
    });
    write(cwd, { "submissions/partially_accepted/small.c": SUM });
    expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([
      { code: "unexpected-verdict", message: expect.stringContaining("got all 100 points") },
    ]);
  });

  test("a custom grader gets its flags, and is not asked about an empty folder", async () => {
    const cwd = folderOf({
      ...SCORED,
      "data/secret/b/testdata.yaml": "grading: custom\ngrader_flags: 35\n",
      "data/secret/empty/testdata.yaml": "grading: custom\n",
      "graders/count.c": tool(`char verdict[9]; double score; int passed = 0;
        while (scanf("%s %lf", verdict, &score) == 2) passed += !strcmp(verdict, "AC");
        printf("AC %d\\n", passed * atoi(argv[1]));`),
    });
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC 100", "small.c": "WA 65" });
  });

  test("an interactor judges, with an answer file that is no output", async () => {
    const cwd = folderOf({
      ...ROOMY,
      "problem.yaml": "validation: custom interactive\n",
      "data/secret/1.in": "7\n",
      "data/secret/1.ans": "unused\n",
      "output_validators/ask/verdicts.h": "enum { RIGHT = 42, WRONG };\n",
      "output_validators/ask/ask.c": tool(
        `int a, sum; fscanf(fopen(argv[1], "r"), "%d", &a); printf("%d 1\\n", a); fflush(stdout);
        return scanf("%d", &sum) == 1 && sum == a + 1 ? RIGHT : WRONG;`,
        '#include "verdicts.h"',
      ),
      "submissions/accepted/sum.c": SUM,
      "submissions/wrong_answer/off.c": wrongIf("1"),
      "submissions/run_time_error/crash.c": c("abort()"),
    });
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC", "off.c": "WA", "crash.c": "RE" });
    const run = await ojpack(["run", "submissions/accepted/sum.c", "secret/1"], { cwd });
    expect(run).toMatchObject({ exitCode: 0, diagnostics: [] });
  });

  test("the time limit follows from the slowest accepted solution", async () => {
    const cwd = folderOf({
      ...data({ "secret/1": 1 }),
      "problem.yaml": "limits: { time_multiplier: 3.5 }\n",
      "submissions/accepted/sum.c": SUM,
      "submissions/accepted/slow.c": c(`${spin(0.3)} ${ANSWER}`),
      "submissions/time_limit_exceeded/flood.c": c('for (;;) puts("the output limit strikes first")'),
      "submissions/wrong_answer/slower.c": c(spin(0.7)),
    });
    expect(await ojpack(["build"], { cwd })).toMatchObject({ exitCode: 0, limits: { timeMs: 2000 } });
  });

  test("the jury's C++ may be of any age and end in .C, while a submission's must be today's", async () => {
    const old = `#include <cstdio>
      int requires(int a, int b) throw(int) { return a + b + strlen(""); }
      int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d\\n", requires(a, b)); }\n`;
    const plain = SUM.replace("int main", "namespace {}\nint main");
    const cwd = folderOf({
      ...ROOMY,
      ...data({ "secret/1": 1 }),
      "submissions/accepted/old.cc": old,
      "submissions/accepted/folder/sum.C": plain,
      "../old.cc": old,
      "../sum.C": plain,
    });
    expect(await outcomes(cwd)).toEqual({ "old.cc": "AC", folder: "AC" });
    const { submissions } = await ojpack(["judge", "../old.cc", "../sum.C"], { cwd });
    expect(submissions.map(({ verdict }) => verdict)).toEqual(["CE", "AC"]);
  });

  test("an included driver may start processes and read the included data", async () => {
    const cwd = folderOf({
      ...ROOMY,
      ...data({ "secret/1": 1 }),
      "include/c/zero.txt": "0\n",
      "include/c/driver.c": c(
        `if (fork()) return wait(NULL) < 0;
        long zero = 1; fscanf(fopen("zero.txt", "r"), "%ld", &zero); printf("%ld\\n", add(a, b) + zero)`,
        "#include <sys/wait.h>\nlong add(long, long);",
      ),
      "submissions/accepted/add.c": "long add(long a, long b) { return a + b; }\n",
    });
    expect(await outcomes(cwd, "--start-processes")).toEqual({ "add.c": "AC" });
  });

  test("a comment in an included header lets no solution start a process", async () => {
    const cwd = folderOf({
      ...ROOMY,
      ...data({ "secret/1": 1 }),
      "include/c/rules.h": "/* Do not call fork() */\n",
      "submissions/accepted/alone.c": c('if (fork() < 0) printf("%ld\\n", a + b)'),
    });
    expect(await outcomes(cwd)).toEqual({ "alone.c": "AC" });
  });
});

describe("ICPC 2025-09", () => {
  const HEAD = `${CURRENT}limits: { time_limit: 10 }\n`;

  test("submissions.yaml and comments declare verdicts and scores, and constants reach the sources", async () => {
    const cwd = folderOf({
      ...data({ "sample/1": 1, "secret/a/1": 2, "secret/b/1": 40 }),
      "problem.yaml": `${HEAD}type: scoring\nconstants: { most: { value: 40, half: 20 } }\n`,
      "data/secret/a/test_group.yaml": "max_score: 30\n",
      "data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a\n",
      "input_validators/bound.c": c("return a <= {{most}} ? 42 : 43"),
      "data/invalid_input/large.in": "41 1\n",
      "submissions/submissions.yaml": "partial/small.c:\n  score: 30\n  secret/b: { required: [WA] }\n",
      "submissions/accepted/sum.c": SUM,
      "submissions/partial/small.c": wrongIf("a > {{most.half}}"),
      "submissions/mixed/either.c": `// @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\n${c("abort()")}`,
    });
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC 100", "small.c": "WA 30", "either.c": "RE 0" });
    write(cwd, { "submissions/submissions.yaml": "partial: { score: [40, 60] }\n" });
    expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([
      { file: "submissions/partial/small.c", message: expect.stringMatching(/40 to 60 .*scored 30/) },
    ]);
  });

  test.skipIf(lacks("python3"))("Python starts at its entry point, with the usual recursion limit", async () => {
    const cwd = folderOf({
      ...data({ "secret/1": 1 }),
      "problem.yaml": HEAD,
      "submissions/submissions.yaml": "accepted/two: { entrypoint: start.py }\n",
      "submissions/accepted/two/main.py": "print(0)\n",
      "submissions/accepted/two/start.py": "print(sum(map(int, input().split())))\n",
      "submissions/run_time_error/deep.py": "def f(n): return n and f(n - 1)\nprint(2 + f(50000))\n",
    });
    expect(await outcomes(cwd)).toEqual({ two: "AC", "deep.py": "RE" });
  });

  test("programs may link to their contest's sources, and to nothing else", async () => {
    const cwd = folderOf({
      ...data({ "secret/1": 1 }),
      "../contest.yaml": "",
      "../common/right.h": "#define RIGHT 42\n",
      "../common/checker/canary.txt": "0\n",
      "../common/checker/check.c": tool(
        'int got, wanted; fscanf(fopen(argv[2], "r"), "%d", &wanted); return scanf("%d", &got) == 1 && got == wanted ? 42 : 43;',
        '#if __has_include("canary.txt")\n#error the canary was copied\n#endif',
      ),
      "problem.yaml": HEAD,
      "input_validators/bound/bound.c": c("return a < 9 ? RIGHT : 43", '#include "right.h"'),
      "submissions/accepted/sum.c": SUM,
      "submissions/wrong_answer/off.c": wrongIf("1"),
    });
    symlinkSync("../../../common/right.h", join(cwd, "input_validators/bound/right.h"));
    symlinkSync("../common/checker", join(cwd, "output_validator"));
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC", "off.c": "WA" });
    write(cwd, { "../common/right.h": "#define RIGHT 43\n" });
    expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([{ code: "invalid-input" }]);
  });
});

describe("Polygon", () => {
  function polygon(judging, tests, solutions) {
    const source = (path) => `<source path="${path}" type="c.gcc"/>`;
    const tagged = Object.entries(solutions).map(([tag, path]) => `<solution tag="${tag}">${source(path)}</solution>`);
    return `<problem short-name="sum"><judging ${judging}><testset name="tests">
      <time-limit>10000</time-limit><memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests}</tests></testset></judging>
      <files><executables><executable>${source("files/gen.c")}</executable></executables></files>
      <assets><checker>${source("files/check.c")}</checker><solutions>${tagged.join("")}</solutions></assets></problem>`;
  }
  const FILES = {
    "files/gen.c": tool('printf("%s 1\\n", argv[1]);'),
    "files/check.c": tool(`int got = -9, wanted;
      fscanf(fopen(argv[2], "r"), "%d", &got); fscanf(fopen(argv[3], "r"), "%d", &wanted);
      if (got == wanted + 1) fputs("points 1 near", stderr);
      return got == wanted ? 0 : got == wanted + 1 ? 7 : 1;`),
    "tests/01": "1 1\r\n",
  };

  test("a full package has Windows line ends, named files and Windows formats", async () => {
    const onFiles = (body) => `#include <stdio.h>\r\nint main(void) { long long a, b;
      fscanf(fopen("in.txt", "r"), "%I64d %I64d", &a, &b); fprintf(fopen("out.txt", "w"), "%I64d", ${body}); }`;
    const solutions = { main: "solutions/sum.c", "wrong-answer": "solutions/off.c" };
    const cwd = folderOf({
      ...FILES,
      "problem.xml": polygon('input-file="in.txt" output-file="out.txt"', '<test sample="true"/>', solutions),
      "tests/01.a": "2\r\n",
      "solutions/sum.c": onFiles("a + b"),
      "solutions/off.c": onFiles("a - b"),
    });
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC", "off.c": "WA" });
  });

  test.each([
    ["false", "AC 41"],
    ["true", "WA 40.6"],
  ])("a source-only package is generated and answered; points as percentages: %s", async (percent, outcome) => {
    const tests = '<test points="40"/><test points="60" cmd="gen 5"/>';
    const cwd = folderOf({
      ...FILES,
      "problem.xml": polygon(`treat-points-from-checker-as-percent="${percent}"`, tests, { main: "solutions/sum.c" }),
      "solutions/sum.c": SUM,
      "../near.c": wrongIf("a == 5"),
    });
    expect(await outcomes(cwd)).toEqual({ "sum.c": "AC 100" });
    const [{ verdict, score }] = (await ojpack(["judge", "../near.c"], { cwd })).submissions;
    expect(`${verdict} ${score}`).toBe(outcome);
  });
});
