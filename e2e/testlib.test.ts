import { describe, expect, test } from "vitest";
import { errors, ojpack, snapshot } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

describe("a checker's exit code and words", () => {
  /** It ends with the code and the words that the output dictates. */
  const PARROT = `#include <stdio.h>
    int main(int n, char** v) { FILE* output = fopen(v[2], "r"); int code = 1; char words[99] = "";
      fscanf(output, "%d %98[^\\n]", &code, words); fputs(words, stderr); return code; }`;
  const ECHO = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";

  async function rulings(outputs, answer = "0 ok") {
    const tests = outputs.map((input, index) => ({ name: `t${index}`, input, answer }));
    const cwd = sumPackage({
      "problem.yaml": `${HEAD.replace(/reference.*\n/, "")}checker: checker/parrot.c\ntests: ${JSON.stringify({ secret: tests })}`,
      "checker/parrot.c": PARROT,
      "solutions/reference.c": undefined,
      "validators/input.ts": undefined,
      "echo.c": ECHO,
    });
    const { submissions } = await ojpack(["judge", "echo.c", "--all"], { cwd });
    return submissions[0].tests;
  }

  test("give the verdict, the credit and the message", async () => {
    const failed = (cause) => ({ verdict: "JE", message: expect.stringMatching(cause) });
    const expected = {
      "0 ok 1 number": { verdict: "AC" },
      "1 wrong answer 1st numbers differ": { verdict: "WA", message: "1st numbers differ" },
      "2 wrong output format Expected integer": { verdict: "WA", message: "wrong output format Expected integer" },
      "8 unexpected eof int32 expected": { verdict: "WA", message: "unexpected eof int32 expected" },
      "7 points 1.0 best": { verdict: "AC" },
      "7 points 0.25 fair": { verdict: "WA", fraction: 0.25 },
      "7 points 40 fair": failed(/gave 40 points, but full marks are 1/),
      "0 partially correct (0) poor": { verdict: "WA", fraction: 0 },
      "3 partially correct (3) poor": { verdict: "WA", fraction: 0.03 },
      "3 FAIL the jury is beaten": failed(/parrot\.c failed \(exit code 3\): FAIL the jury is beaten/),
      "8 out of memory": failed(/exit code 8/),
      "7 points 101": failed(/gave 101 points.*"points"/),
    };
    expect(await rulings(Object.keys(expected))).toMatchObject(Object.values(expected));
  });

  test("may score the jury's own answer at zero, but not the output as well", async () => {
    expect(await rulings(["7 points 0.5", "1 wrong answer far off", "7 points 0"], "7 points 0.0")).toMatchObject([
      { verdict: "WA", fraction: 0.5 },
      { verdict: "WA", message: "far off" },
      { verdict: "JE", message: expect.stringContaining("rejects the jury's own answer") },
    ]);
  });
});

test("each file that a generator writes, as startTest does, is a test", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  secret: [{ name: many, generate: many.c }]\n`,
    "generators/many.c": c(`for (int test = 1; test <= 10; test++) {
      char name[9]; sprintf(name, "%d", test); freopen(name, "w", stdout); printf("%d 1\\n", test); }`),
  });
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const { tests } = await ojpack(["build"], { cwd });
  const files = snapshot(cwd);
  expect(tests.map(({ name, input }) => [name, files[input]])).toEqual(
    numbers.map((number) => [`secret/many-${number}`, `${number} 1\n`]),
  );
});

test("testlib.h is found beside a source, and otherwise at the package's root", async () => {
  const generator = '#include "testlib.h"\n#include <cstdio>\nint main() { puts(PLACE); }';
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  secret: [{ generate: far.cpp }, { generate: own/near.cpp }]\n`,
    "testlib.h": '#define PLACE "1 1"\n',
    "generators/far.cpp": generator,
    "generators/own/testlib.h": '#define PLACE "2 2"\n',
    "generators/own/near.cpp": generator,
  });
  const { tests } = await ojpack(["build"], { cwd });
  const files = snapshot(cwd);
  expect(tests.map(({ input }) => files[input])).toEqual(["1 1\n", "2 2\n"]);
});

test("a validator gets each group's arguments, and its FAIL is the reason", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}constants: { subtask: any }
groups: { even: { constants: { subtask: even } } }
programs: { validators/parity.c: { args: "--testset tests --group {{subtask}}" } }
${PLAN}  even: [{ name: good, input: "2 2" }, { name: odd, input: "3 2" }]\n`,
    "validators/parity.c": `#include <stdio.h>\n#include <string.h>
      int main(int n, char** v) { int a = 0; scanf("%d", &a);
        if (a % 2 == 0 || strcmp(v[4], "even")) return 0;
        fprintf(stderr, "FAIL %d is odd, given %s %s %s %s\\n", a, v[1], v[2], v[3], v[4]); return 3; }`,
  });
  expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([
    {
      code: "invalid-input",
      message: "secret/even-odd is rejected by validators/parity.c: 3 is odd, given --testset tests --group even",
    },
  ]);
});

test("a built-in checker compares what an interactor writes to tout", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}interactor: checker/relay.c\n${PLAN}`,
    "checker/relay.c": `#include <stdio.h>
      int main(int n, char** v) { long a, b; fscanf(fopen(v[1], "r"), "%ld %ld", &a, &b);
        printf("%ld %ld\\n", a, b); fflush(stdout); scanf("%ld", &a); fprintf(fopen(v[2], "w"), "%ld\\n", a); }`,
    "solutions/wrong_answer/off.c": c(`a++; ${ANSWER}`),
  });
  expect(await ojpack(["build"], { cwd })).toMatchObject({
    diagnostics: [],
    solutions: [{ verdict: "AC" }, { verdict: "WA", message: expect.stringContaining('expected "3", got "4"') }],
  });
});
