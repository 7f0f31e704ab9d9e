import { join } from "node:path";
import { split } from "shlex";
import { describe, expect, test } from "vitest";
import { checking, generating, module, testFaults } from "./testing/build-faults.ts";
import { errors, lacks, ojpack, start } from "./testing/ojpack.ts";
import { ANSWER, c, GRAMMAR, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

testFaults([
  [
    "an input out of bounds",
    generating("gen.ts", module('() => "1 101\\n"')),
    "invalid-input",
    /secret\/made.*line 1, column 3.*\bb\b.*100.*\n1 101$/,
    false,
  ],
  [
    "a hand-written input with a stray space",
    { "problem.yaml": `${HEAD + PLAN}    - files: generators/manual\n`, "generators/manual/typed.in": "5 6 \n" },
    "invalid-input",
    /secret\/typed \(from generators\/manual\/typed\.in\).*line 1, column 4.*extra space/,
    false,
  ],
  [
    "a real answer and no tolerance",
    { "solutions/accepted/real.c": c('printf("%.7f\\n", a + b + 1e-7)') },
    "unexpected-verdict",
    /expected "3", got "3.0000001" .*`checker: float`/,
    false,
  ],
  [
    "a generated file whose name is a path",
    generating("gen.ts", module('() => [{ name: "../x", input: "1 1\\n" }]')),
    "bad-test-name",
    /named a file "\.\.\/x"; use up to 100 letters/,
    false,
  ],
  [
    "two generated files with one name",
    generating("gen.ts", module('() => [1, 2].map((a) => ({ name: "x", input: [[a, a]] }))')),
    "name-clash",
    /two tests are named secret\/made-x/,
    false,
  ],
  [
    "a generator that crashes",
    generating("gen.c", "int main(void) { return 3; }"),
    "generator-failed",
    /gen\.c.*exit code 3/,
    false,
  ],
  [
    "an impossible graph",
    generating("gen.ts", module("({ random }) => random.graph(10, 90)")),
    "generator-failed",
    /90.*generators\/gen\.ts:3/,
    false,
  ],
  [
    "a misspelt constant",
    { "validators/input.ts": GRAMMAR.replace("max = 100", "maxx: max") },
    "validator-failed",
    /no constant maxx/,
    false,
  ],
  ["a count with no seed", generating("gen.c", SUM, ", count: 3"), "unseeded-count", /\{\{seed\}\}/, false],
  [
    "a generator that keeps state",
    generating("gen.ts", module("() => [[++calls, 1]]", "let calls = 0;")),
    "not-reproducible",
    /gen\.ts/,
    false,
  ],
  [
    "a reference that is wrong on one test",
    {
      "problem.yaml": `${HEAD}oracle: solutions/oracle.c\n${PLAN}`,
      "solutions/oracle.c": SUM,
      "solutions/reference.c": c(`a += a == 100; ${ANSWER}`),
    },
    "oracle-disagrees",
    /secret\/most.*expected "201", got "200"/,
    false,
  ],
  [
    "an oracle too slow for the largest test",
    {
      "problem.yaml": `${HEAD}oracle: { path: solutions/oracle.c, time: 200 ms }\n${PLAN}`,
      "solutions/oracle.c": c(`while (a == 100) {} ${ANSWER}`),
    },
    "unexpected-verdict",
    /TLE on secret\/most.*groups: /,
    false,
  ],
  [
    "a subtask of included tests that break its bound",
    {
      "problem.yaml": `${HEAD}constants: { max: 100 }
groups: { small: { constants: { max: 9 }, include: [secret/most] } }
programs: { validators/bound.c: { args: "{{max}}" } }\n${PLAN}`,
      "validators/input.ts": undefined,
      "validators/bound.c": `#include <stdio.h>\n#include <stdlib.h>
        int main(int n, char** v) { int a = -1; scanf("%d", &a); return a < 0 || a > atoi(v[1]); }`,
    },
    "invalid-input",
    /secret\/most, which counts in small, is rejected/,
    false,
  ],
  [
    "a reference that touches 100 MB",
    {
      "solutions/reference.c": c(
        `for (long i = 0; i < 100 << 20; i += 4096) big[i] = 1; ${ANSWER}`,
        "volatile char big[100 << 20];",
      ),
    },
    "reference-failed",
    /MLE on sample\/one/,
    false,
  ],
  [
    "a reference that does not compile",
    { "solutions/reference.c": "int main( {" },
    "compile-failed",
    /reference\.c:1/,
    false,
  ],
  [
    "an accepted solution that disagrees",
    { "solutions/accepted/a.c": c(`b = 0; ${ANSWER}`) },
    "unexpected-verdict",
    /expected AC.*got WA on sample\/one/,
    false,
  ],
  [
    "a wrong solution that passes",
    { "solutions/wrong_answer/a.c": SUM },
    "unexpected-verdict",
    /expected WA.*passed every test/,
    true,
  ],
  [
    "a wrong solution that crashes",
    { "solutions/wrong_answer/a.c": c("abort()") },
    "unexpected-verdict",
    /expected WA.*got RE.*SIGABRT/,
    true,
  ],
  [
    "a wrong hand-written answer",
    { "problem.yaml": `${HEAD}tests: { sample: [{ name: x, input: "1 2", answer: "4" }] }` },
    "unexpected-verdict",
    /sample\/x.*expected "4", got "3"/,
    false,
  ],
  [
    "a wrong hand-written answer that the checker never reads",
    {
      "problem.yaml": `${HEAD}checker: check.c\ntests: { sample: [{ name: x, input: "1 2", answer: "7" }] }`,
      "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { long a, b, got = -1;
        fscanf(fopen(v[1], "r"), "%ld %ld", &a, &b); fscanf(fopen(v[2], "r"), "%ld", &got); return got != a + b; }`,
    },
    "bad-answer",
    /sample\/x/,
    false,
  ],
  [
    "a group with points and no test",
    { "problem.yaml": `${HEAD}groups: { lost: { points: 50, include: ["secret/gone-*"] } }\n${PLAN}` },
    "empty-group",
    /lost/,
    false,
  ],
  ["a checker that crashes", checking("abort()"), "jury-error", /check\.c failed.*SIGABRT/, false],
  ["a checker that rejects the answer", checking("return 1"), "jury-error", /rejects the jury's own answer/, false],
  ["a checker that accepts junk", checking("return 0"), "lax-checker", /empty output.*junk output/, true],
  [
    "a checker that crashes on junk",
    checking("if (got < 0) abort(); return got != want"),
    "checker-failed",
    /empty output.*SIGABRT/,
    true,
  ],
  [
    "a false claim of equivalence",
    {
      "problem.yaml": `${HEAD}checker: checker/check.ts\n${PLAN}`,
      "checker/check.ts":
        'import { defineChecker } from "ojpack";\nexport default defineChecker(({ output, answer }) => Math.abs(output.int() - answer.int()) < 2, { equivalentTo: "tokens" });',
    },
    "checker-not-equivalent",
    /AC, not WA, for a changed digit/,
    true,
  ],
  [
    "an invalid example that is valid",
    { "validators/invalid/x.in": "1 1\n" },
    "invalid-example-accepted",
    /must be rejected/,
    true,
  ],
  [
    "an invalid example that fails for another reason",
    { "validators/invalid/x.in": "1  101\n", "validators/invalid/x.reason": "101\n" },
    "invalid-example-reason",
    /"101".*another reason/,
    true,
  ],
  [
    "a statement with a missing picture",
    { "statement/en.md": "Add.\n\n![](gone.png)\n" },
    /picture/,
    /gone\.png/,
    true,
  ],
  ["a misspelt key", { "problem.yaml": `${HEAD}checkr: tokens\n${PLAN}` }, /./, /checkr.*checker/, false],
]);

test("the command given with a failure reproduces it, from another folder too", async () => {
  const cwd = join(sumPackage({ "solutions/accepted/a b.c": c(`a += a == 100; ${ANSWER}`) }, "my 题目"), "..");
  const [{ reproduce }] = errors(await ojpack(["build", "-C", "my 题目"], { cwd }));
  expect(reproduce).toBe("ojpack run 'my 题目/solutions/accepted/a b.c' secret/most -C 'my 题目'");
  const again = await start(split(reproduce).slice(1), { cwd });
  expect([again.stdout, again.exitCode]).toEqual(["201\n", 1]);
  expect(again.stderr).toContain('expected "200", got "201"');
});

test.skipIf(lacks("python3"))(
  "a Python checker's uncaught exception is the jury's fault, though it exits 1",
  async () => {
    const cwd = sumPackage({
      "problem.yaml": `${HEAD}checker: checker/check.py\n${PLAN}`,
      "checker/check.py": "import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))\n",
      "words.c": c('puts("three")'),
    });
    const { submissions } = await ojpack(["judge", "words.c"], { cwd });
    expect(submissions).toMatchObject([{ verdict: "JE", message: expect.stringContaining("ValueError") }]);
  },
);

describe("doubts about quality", () => {
  test.each([
    ["no-statement", { "statement/en.md": undefined }],
    ["no-validator", { "validators/input.ts": undefined }],
    ["lax-validator", { "validators/input.ts": undefined, "validators/v.c": c("return a > 100") }],
    ["duplicate-test", { "problem.yaml": `${HEAD + PLAN}    - { name: again, input: "0 0" }\n` }],
    ["equal-answers", { "solutions/reference.c": c('puts("1")') }],
    ["unreached-bound", { "problem.yaml": HEAD + PLAN.replace("100 100", "100 99") }],
    ["unused-program", { "generators/old.c": SUM }],
    ["stray-file", { "tests/secret/notes.txt": "mine" }],
  ])("%s is a warning, and fails only --strict", async (code, changes) => {
    const cwd = sumPackage(changes);
    expect(await ojpack(["build"], { cwd })).toMatchObject({
      ok: true,
      exitCode: 0,
      diagnostics: [{ code, severity: "warning" }],
    });
    expect(await ojpack(["build", "--strict"], { cwd })).toMatchObject({ ok: false, exitCode: 1 });
  });

  test("a sound package raises none", async () => {
    expect(await ojpack(["build", "--strict"], { cwd: sumPackage() })).toMatchObject({ ok: true, diagnostics: [] });
  });
});
