import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exported, read, unzip } from "./testing/exports.ts";
import { imported } from "./testing/imports.ts";
import { folderOf, lacks, ojpack, write } from "./testing/ojpack.ts";
import { c } from "./testing/sum.ts";

const LIMITS = "name: Sum\nlimits: { time: 2 s, memory: 64 MB }\n";
const TESTS = 'tests:\n  sample: [{ name: "1", input: "1 2\\n" }]\n  secret: [{ name: big, input: "40 2\\n" }]\n';
const ADD = '#include "add.h"\nlong add(long a, long b) { return a + b; }';
const DRIVER = c('printf("%ld\\n", add(a, b))', '#include "add.h"');
const ADD_PYTHON = "def add(a, b):\n    return a + b\n";

const graderPackage = (files = {}) =>
  folderOf({
    "problem.yaml": `${LIMITS}reference: solutions/reference.c\n${TESTS}`,
    "graders/c/grader.c": DRIVER,
    "graders/c/add.h": "long add(long, long);",
    "graders/python/main.py": "import solution\nprint(solution.add(*map(int, input().split())))",
    "solutions/reference.c": ADD,
    "solutions/accepted/plus.py": ADD_PYTHON,
    "solutions/wrong_answer/minus.c": ADD.replace("+", "-"),
    "attachments/c/add.h": "long add(long, long);",
    "attachments/c/grader.c": DRIVER,
    "attachments/c/add.c": ADD.replace("a + b", "0"),
    ...files,
  });

async function verdictsOf(args, cwd) {
  const { solutions, submissions, diagnostics } = await ojpack(args, { cwd });
  const verdicts = (solutions ?? submissions).map(({ path, verdict }) => [basename(path).split(".")[0], verdict]);
  return { ...Object.fromEntries(verdicts), errors: errorsIn(diagnostics) };
}

const errorsIn = (diagnostics) =>
  diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);

describe.skipIf(lacks("python3"))("a grader", () => {
  test("goes through the ICPC format and back, and then judges files of any name", async () => {
    const { path } = await exported("icpc", graderPackage());
    expect(parse(read(path, "problem.yaml")).languages).toEqual(["c", "python3"]);
    expect(readdirSync(join(path, "attachments")).sort()).toEqual(["add.c", "add.h", "grader.c"]);
    const { root } = await imported(path);
    const pupils = folderOf({ "ann.py": ADD_PYTHON, "bob.c": ADD, "cat.js": "", "dan.c": '#include "grader.c"' });
    expect(await verdictsOf(["build"], root)).toEqual({ reference: "AC", plus: "AC", minus: "WA", errors: [] });
    expect(await verdictsOf(["judge", pupils], root)).toEqual({
      ann: "AC",
      bob: "AC",
      dan: "CE",
      errors: [expect.stringContaining("no grader for javascript")],
    });
  });

  test("is built and started as Hydro does it", async () => {
    const home = join(await unzip((await exported("hydro", graderPackage())).path), "sum");
    const config = parse(read(home, "testdata/config.yaml"));
    expect(config.langs).toEqual(["c", "py.py3", "py.pypy3"]);
    expect(existsSync(join(home, "additional_file/add.c"))).toBe(true);
    for (const [language, file, text, command] of [
      ["c", "foo.c", ADD, ["./foo"]],
      ["py.py3", "foo.py", ADD_PYTHON, ["python3", "foo"]],
    ]) {
      const cwd = folderOf({ [file]: text });
      for (const name of config.user_extra_files) cpSync(join(home, "testdata", name), join(cwd, name));
      await execa("bash", ["compile.sh"], { cwd, env: { HYDRO_LANG: language } });
      rmSync(join(cwd, file));
      expect((await execa(command[0], command.slice(1), { cwd, input: "40 2\n" })).stdout).toBe("42");
    }
  });

  test.each([
    [{ "attachments/c/add.c": "long add(" }, /does not compile with the sample grader/],
    [{ "attachments/c/grader.c": c("return 3") }, /with the sample grader, it gets RE on sample\/1: exit code 3/],
    [
      { "attachments/c/grader.c": c("plus()", "void plus();"), "attachments/c/add.c": "void plus() {}" },
      /does not compile with graders\/c\/.*undefined reference to .add/s,
    ],
    [{ "graders/python/solution.py": "" }, /has the name that each solution gets/],
    [{ "graders/grader.c": "" }, /such as graders\/cpp\//],
  ])("fails the build with %j", async (files, cause) => {
    const { diagnostics } = await ojpack(["build"], { cwd: graderPackage(files) });
    expect(errorsIn(diagnostics)).toEqual([expect.stringMatching(cause)]);
  });
});

describe("several passes", () => {
  // The first pass prints the sum, and the second must print it again when it is given "SUM 0".
  const CHECKERS = {
    "check.ts": `import { defineChecker } from "ojpack";
export default defineChecker(({ input, output, pass, nextPass }) => {
  const sum = input.int() + input.int();
  output.require(output.int() === sum, "not the sum");
  if (pass === 1) nextPass(sum, 0);
});`,
    "check.c": `#include <stdio.h>
int main(int count, char** args) {
  long a, b, sum;
  fscanf(fopen(args[1], "r"), "%ld %ld", &a, &b);
  if (fscanf(fopen(args[2], "r"), "%ld", &sum) != 1 || sum != a + b) return 1;
  printf("%ld 0\\n", sum);
}`,
  };
  const passesPackage = (checker) =>
    folderOf({
      "problem.yaml": `${LIMITS}passes: 2\nchecker: checker/${checker}\nreference: solutions/reference.c\n${TESTS}`,
      [`checker/${checker}`]: CHECKERS[checker],
      "solutions/reference.c": c('printf("%ld\\n", a + b)'),
      "solutions/wrong_answer/second.c": c('printf("%ld\\n", b ? a + b : 0)'),
    });

  test.each(Object.keys(CHECKERS))(
    "with %s, the ICPC export gives the same verdicts, also after import",
    async (checker) => {
      const { path } = await exported("icpc", passesPackage(checker));
      expect(parse(read(path, "problem.yaml"))).toMatchObject({ type: "multi-pass", limits: { validation_passes: 2 } });
      for (const root of [path, (await imported(path)).root]) {
        expect(await verdictsOf(["build"], root)).toEqual({ reference: "AC", second: "WA", errors: [] });
      }
    },
  );

  const TALK = `#include <stdio.h>
int main(int count, char** args) {
  long a, b, sum;
  fscanf(fopen(args[1], "r"), "%ld %ld", &a, &b);
  printf("%ld %ld\\n", a, b), fflush(stdout);
  return scanf("%ld", &sum) != 1 || fprintf(fopen(args[2], "w"), "%ld 0\\n", sum) < 0;
}`;

  test("with an interactor and then a checker, the ICPC export gives the same verdicts", async () => {
    const cwd = passesPackage("check.c");
    write(cwd, { "problem.yaml": `${read(cwd, "problem.yaml")}interactor: checker/talk.c\n`, "checker/talk.c": TALK });
    const { path } = await exported("icpc", cwd);
    expect(await verdictsOf(["build"], path)).toEqual({ reference: "AC", second: "WA", errors: [] });
  });

  test("DOMjudge is told of them", async () => {
    const settings = parse(
      read(await unzip((await exported("domjudge", passesPackage("check.ts"))).path), "problem.yaml"),
    );
    expect(settings).toMatchObject({ type: "pass-fail multi-pass", limits: { validation_passes: 2 } });
  });

  test("a format that cannot carry a kind names it, and those that can", async () => {
    const refusal = async (format, cwd) => errorsIn((await ojpack(["export", format], { cwd })).diagnostics);
    expect(await refusal("kattis", passesPackage("check.c"))).toEqual([
      expect.stringMatching(/kattis export cannot carry a problem with several passes. These can: .*icpc.*domjudge/),
    ]);
    expect(await refusal("hydro", passesPackage("check.c"))).toEqual([
      expect.stringMatching(/cannot carry a problem with several passes/),
    ]);
    expect(await refusal("domjudge", graderPackage())).toEqual([expect.stringMatching(/cannot carry a grader/)]);
    expect(await refusal("luogu", outputOnlyPackage())).toEqual([expect.stringMatching(/cannot carry an output-only/)]);
  });
});

const outputOnlyPackage = () =>
  folderOf({
    "problem.yaml": `${LIMITS}type: output-only\nreference: solutions/reference.c\n${TESTS}`,
    "solutions/reference.c": c('printf("%ld\\n", a + b)'),
    "attachments/notes/how.txt": "Add them.",
  });

test("an output-only problem goes through the ICPC format and back, with its attachments", async () => {
  const { path } = await exported("icpc", outputOnlyPackage());
  expect(parse(read(path, "problem.yaml")).type).toEqual(["scoring", "submit-answer"]);
  const { root } = await imported(path);
  expect(parse(read(root, "problem.yaml"))).toMatchObject({ type: "output-only" });
  expect(read(root, "attachments/how.txt")).toBe("Add them.");
});

test("constants reach flags", async () => {
  const cwd = folderOf({
    "problem.yaml": `${LIMITS}constants: { max_n: 10^5 }\nreference: solutions/reference.c
languages: { c: { flags: "-DMAXN={{max_n}}" } }\nprograms: { solutions/reference.c: { flags: "-DALSO={{max_n}}" } }\n${TESTS}`,
    "solutions/reference.c": c('printf("%d\\n", MAXN + ALSO)'),
  });
  await ojpack(["build"], { cwd });
  expect(read(cwd, "tests/sample/1.ans")).toBe("200000\n");
});

test.skipIf(lacks("python3"))("an exported Python program holds its -D flags", async () => {
  const cwd = folderOf({
    "problem.yaml": `${LIMITS}constants: { max_n: 10^5 }\nreference: solutions/reference.py
programs: { solutions/reference.py: { flags: "-DMAXN={{max_n}}" } }\n${TESTS}`,
    "solutions/reference.py": '"""Prints a constant."""\nfrom __future__ import annotations\nprint(MAXN + 1)\n',
  });
  const { path } = await exported("icpc", cwd);
  expect((await execa("python3", [join(path, "submissions/accepted/reference.py")])).stdout).toBe("100001");
});

test.each([
  ["grader", "graders/cpp/grader.cpp"],
  ["two-passes", "checker/check.ts"],
  ["output-only", "solutions/reference.c"],
  ["optimisation", "checker/check.ts"],
])("init --kind %s writes its example under the folder's name", async (kind, file) => {
  const root = join(folderOf(), "mine");
  expect((await ojpack(["init", root, "--kind", kind])).files).toContain(file);
  expect(parse(read(root, "problem.yaml")).name).toBe("mine");
});
