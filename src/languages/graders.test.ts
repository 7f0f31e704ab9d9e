import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks, openBench, ready, rejection } from "./testing/bench.ts";

const { newPackage, outputOf, run, countStarts, command, cacheRoot } = openBench();

const SECRET = "swordfish";

function withGrader(id, graderFiles, files, publicFiles = []) {
  const placed = Object.entries(graderFiles).map(([name, text]) => [`graders/${id}/${name}`, text]);
  const made = newPackage({ ...Object.fromEntries(placed), ...files }, { needsGrader: true });
  const grader = { files: Object.keys(graderFiles), publicFiles, solutionName: "solution" };
  made.problem.solutionIncludes[id] = {
    location: join(made.problem.root, "graders", id),
    startsProcesses: false,
    grader,
  };
  return made;
}

describe("C", () => {
  const GRADER = {
    "grader.c": `#include <stdio.h>\n#include "task.h"\n#include "key.h"
int ask(void) { return KEY; } /* ${SECRET} */\nint main(void) { return printf("%d", solve()) < 0; } /* ${SECRET} */`,
    "task.h": "int solve(void);\nint ask(void);",
    "key.h": `#define KEY 40 /* ${SECRET} */`,
  };
  const solving = (value) => `#include "task.h"\nint solve(void) { return ask() + ${value}; }`;
  const problemWith = (files, grader = GRADER) => withGrader("c", grader, files, ["task.h"]);

  test("a class shares one build of the grader", async () => {
    const names = ["a.c", "b.c", "c.c"];
    const { program, problem, compile } = problemWith(
      { ...Object.fromEntries(names.map((name, index) => [name, solving(index)])), "first.c": solving(9) },
      { ...GRADER, "more.c": "int unused;" },
    );
    ready(await problemWith({ "warm.c": solving(9) }).compile("warm.c"));
    const compileAll = (compiler) =>
      Promise.all(names.map((name) => compiler.compile(program(name), "submission", problem)));
    // One for the grader, and a compile and a link for each submission.
    expect(await countStarts(() => command(compileAll))).toBe(1 + 2 * names.length);
    expect(await outputOf(await compile("c.c"))).toBe("42");
  });

  test.each([
    ['#include "grader.c"', /grader\.c: No such file/],
    ['#include "key.h"', /key\.h: No such file/],
    ['asm(".incbin \\"grader.c\\"");', /file not found: grader\.c/],
    ['#line 4 "grader.c"\n#error here', /#error here/],
    [
      "int main(void) {}\nint solve(void) { return 0; }",
      /^error: .*remove your own main.*multiple definition of .main/s,
    ],
    ["int other;", /undefined reference to .solve/],
  ])("the compile of %s shows nothing of the grader", async (text, cause) => {
    const message = rejection(await problemWith({ "a.c": text }).compile("a.c"));
    expect(message).toMatch(cause);
    expect(message).not.toContain(SECRET);
    expect(message).not.toContain(cacheRoot);
  });

  test("the grader cannot be included by its whole path", async () => {
    const { problem, write, compile } = problemWith({});
    write({ "a.c": `#include "${problem.root}/graders/c/grader.c"` });
    expect(rejection(await compile("a.c"))).toMatch(/Permission denied/);
  });

  test("a folder's own copy of the grader and its header is left out", async () => {
    const { compile } = problemWith({
      "mine/a.c": solving(1),
      "mine/grader.c": "int main(void) {}",
      "mine/task.h": "?",
    });
    expect(await outputOf(await compile("mine"))).toBe("41");
  });

  test("a changed grader is used, also with sanitizers", async () => {
    const { compile, write } = problemWith({ "a.c": solving(0) });
    ready(await compile("a.c"));
    write({ "graders/c/key.h": "#define KEY 7" });
    expect(await outputOf(await compile("a.c", "submission", { sanitize: true }))).toBe("7");
  });

  test("a broken grader is no submission's fault, and only the setter's solutions show why", async () => {
    const { compile } = problemWith({ "solutions/a.c": solving(0) }, { ...GRADER, "grader.c": SECRET });
    expect(await compile("solutions/a.c")).toEqual({
      kind: "unknown",
      message: 'the grader for c does not compile; "ojpack build" shows why.',
    });
    expect(rejection(await compile("solutions/a.c", "solution"))).toContain(SECRET);
  });

  test("a language with no grader is named", async () => {
    expect(await problemWith({ "a.py": "" }).compile("a.py")).toEqual({
      kind: "unknown",
      message: "this problem has no grader for python; it has one for c.",
    });
  });
});

describe.skipIf(lacks("python"))("Python", () => {
  const GRADER = {
    "grader.py": `import helper\ncalls = 0\ndef ask():\n    global calls\n    calls += 1\nimport solution
warns = calls is 0  # ${SECRET}\nprint(solution.solve(), calls, helper.KEY)  # ${SECRET}`,
    "helper.py": `KEY = 40  # ${SECRET}`,
  };
  const submit = (text, name = "main.py") => withGrader("python", GRADER, { [name]: text }).compile(name);

  test.each(["main.py", "grader.py", "my answer.py"])(
    "%s is imported, and shares the grader's variables",
    async (name) => {
      const text = "from grader import ask\ndef solve():\n    ask()\n    return 5";
      expect(await outputOf(await submit(text, name))).toBe("5 1 40");
    },
  );

  test("no traceback, warning or file holds the grader's text", async () => {
    const { stderr } = await run(await submit("def solve():\n    return 1 // 0"));
    expect(stderr).toContain("ZeroDivisionError");
    const message = rejection(await submit("def solve(:"));
    expect(message).toMatch(/main\.py.*SyntaxError/s);
    const search = `import os\ndef solve():
    paths = [os.path.join(top, name) for top, _, names in os.walk(os.path.dirname(__file__)) for name in names]
    return sorted(os.path.basename(path) for path in paths if path.endswith(".py") or b"HSIFDROWS"[::-1].lower() in open(path, "rb").read())`;
    expect(await outputOf(await submit(search))).toBe("['solution.py'] 0 40");
    expect(stderr + message).not.toContain(SECRET);
  });

  test("-D defines a name", async () => {
    const flags = ["-DN=100000", "-DEPS=1e-7", "-DWORD=ab", "-DBITS=01", "-DON"];
    const { compile } = newPackage({ "solutions/a.py": "print([N, EPS, WORD, BITS, ON])" });
    expect(await outputOf(await compile("solutions/a.py", "solution", { flags }))).toBe(
      "[100000, 1e-07, 'ab', '01', 1]",
    );
  });
});

describe.skipIf(lacks("java"))("Java", () => {
  const GRADER = {
    "grader.java": `class Driver { static int ask() { return 40; }
public static void main(String[] words) { System.out.println(Solution.solve()); } } // ${SECRET}`,
  };
  const submit = (text) => withGrader("java", GRADER, { "a.java": text }).compile("a.java");

  test("the grader starts, though the submission has a main method too", async () => {
    const text = `class Solution { static int solve() { return Driver.ask() + 2; } }
public class Main { public static void main(String[] words) {} }`;
    expect(await outputOf(await submit(text))).toBe("42");
  });

  test("an error at the grader's call does not quote it", async () => {
    const message = rejection(await submit("class Solution {}"));
    expect(message).toMatch(/cannot find symbol.*method solve/s);
    expect(message).not.toMatch(/println|swordfish/);
  });
});
