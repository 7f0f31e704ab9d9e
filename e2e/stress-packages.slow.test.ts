import { chmodSync, lstatSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { errors, folderOf, ojpack, snapshot, start } from "./testing/ojpack.ts";
import { icpcSum, RANGE_VALIDATOR } from "./testing/search.ts";
import { codes, stress, WRONG } from "./testing/stress.ts";
import { ANSWER, c, GRAMMAR, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

test("a seed gives one finding, however many programs run at once", async () => {
  const cwd = sumPackage({ "mine.c": c(`if (a * b % 7 == 3 && a + b > 30) abort(); ${ANSWER}`) });
  const [one, other] = [await stress(cwd, "mine.c", "-j", "1"), await stress(cwd, "mine.c", "-j", "4")];
  expect(one.counterexample).toMatchObject({ verdict: "RE", message: expect.stringContaining("SIGABRT") });
  expect([other.runs, other.counterexample]).toEqual([one.runs, one.counterexample]);
});

test("finding nothing exits 0, and leaves no input in the cache", async () => {
  const [cwd, cache] = [sumPackage({ "mine.c": c(`a++, b--; ${ANSWER}`) }), folderOf()];
  const { exitCode, runs, counterexample } = await ojpack(["stress", "mine.c", "--time", "3"], { cwd, cache });
  expect({ exitCode, counterexample }).toEqual({ exitCode: 0, counterexample: null });
  expect(runs).toBeGreaterThan(0);
  expect(readdirSync(join(cache, "ojpack-blobs")).length).toBeLessThanOrEqual(7);
  expect(readdirSync(join(cache, "ojpack-scratch"))).toEqual([]);
});

test("a fast accepted solution that is wrong fails no other solution", async () => {
  const slow = "for (volatile int i = 0; i < 20000000; i++) {}";
  const cwd = sumPackage({
    "solutions/reference.c": c(`${slow} ${ANSWER}`),
    "solutions/accepted/fast.c": c('printf("%ld\\n", a + b + (a + b > 0 && a + b < 3))'),
    "mine.c": c('printf("%ld\\n", a + b + (a == 100 && b == 100))'),
  });
  const outcome = await stress(cwd, "mine.c");
  expect(outcome.diagnostics).toMatchObject([{ code: "trusted-solution-failed", file: "solutions/accepted/fast.c" }]);
  expect(outcome.counterexample.input).toBe("100 100\n");
});

test("says when a solution does not compile, or is only too slow", async () => {
  const cwd = sumPackage({
    "problem.yaml": HEAD + PLAN,
    "validators/input.ts": undefined,
    "broken.c": "int main( {",
    "slow.c": c(`if (a == 100) for (;;) {} ${ANSWER}`),
  });
  const broken = await stress(cwd, "broken.c");
  expect([broken.exitCode, broken.counterexample, codes(broken)]).toEqual([1, null, ["compile-failed"]]);
  const { stdout } = await start(["stress", "slow.c", "--time", "200", "--time-limit", "100ms"], { cwd });
  expect(stdout).toMatch(/slow\.c: TLE.*only too slow/s);
});

describe("without a grammar", () => {
  const changes = {
    "problem.yaml": `${HEAD}${PLAN}    - generate: random.c {{seed}}\n`,
    "generators/random.c": `#include <stdio.h>\n#include <stdlib.h>
      int main(int argc, char **argv) { srand(atoi(argv[1])); printf("%d %d\\n", 10 + rand() % 90, 10 + rand() % 90); }`,
    "validators/input.ts": undefined,
    "mine.c": WRONG,
  };

  test("the validators gate the shrinking", async () => {
    const cwd = sumPackage({
      ...changes,
      "validators/range.c": RANGE_VALIDATOR.replace("b >= 0", "(b >= 5 || b == 2 || !b)"),
    });
    expect((await stress(cwd, "mine.c")).counterexample.input).toBe("7 5\n");
  });

  test("and without a validator, no input is invented", async () => {
    const outcome = await stress(sumPackage(changes), "mine.c");
    expect(codes(outcome)).toEqual(["no-validator"]);
    expect(outcome.counterexample.input).toMatch(/^\d\d \d\d\n$/);
  });
});

test("works in place on an ICPC package, and refuses to change it", async () => {
  const cwd = icpcSum({ "../mine.c": WRONG });
  const before = snapshot(cwd);
  expect((await stress(cwd, "../mine.c")).counterexample).toMatchObject({ input: "7 3\n", expected: "10\n" });
  const refused = await stress(cwd, "../mine.c", "--save");
  expect([refused.exitCode, errors(refused)]).toMatchObject([2, [{ code: "foreign-package" }]]);
  expect(snapshot(cwd)).toEqual(before);
});

test("feeds named files, and tells a solution that uses the streams", async () => {
  const onFiles = (source) =>
    source.replace("  long a", '  freopen("in.txt", "r", stdin), freopen("out.txt", "w", stdout);\n  long a');
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}io: { input: in.txt, output: out.txt }\n${PLAN}`,
    "solutions/reference.c": onFiles(SUM),
    "mine.c": onFiles(WRONG),
    "streams.c": SUM,
  });
  expect((await stress(cwd, "mine.c")).counterexample).toMatchObject({ input: "7 3\n", actual: "11\n" });
  expect((await stress(cwd, "streams.c")).counterexample.message).toBe("did not write out.txt");
});

test("says so when the time ran out before any input was tried", async () => {
  const cwd = sumPackage({ "problem.yaml": HEAD.replace("1 s", "60 s") + PLAN, "mine.c": c("pause()") });
  const stressed = await ojpack(["stress", "mine.c", "--time", "1"], { cwd });
  expect([stressed.runs, codes(stressed)]).toEqual([0, ["nothing-tried"]]);
});

test("--save keeps the plan's mode, and a link stays a link", async () => {
  const cwd = sumPackage({ "mine.c": WRONG });
  const [link, plan] = [join(cwd, "problem.yaml"), join(cwd, "plan.yaml")];
  renameSync(link, plan);
  symlinkSync("plan.yaml", link);
  chmodSync(plan, 0o600);
  const { saved } = await stress(cwd, "mine.c", "--save");
  expect(readFileSync(plan, "utf8")).toContain(saved.replace("secret/", ""));
  expect([lstatSync(link).isSymbolicLink(), statSync(plan).mode & 0o777]).toEqual([true, 0o600]);
});

test("--save shows the case although the plan cannot be edited", async () => {
  const plan = HEAD + PLAN.replace("secret:", "secret: &all");
  const cwd = sumPackage({ "problem.yaml": plan, "mine.c": WRONG });
  const outcome = await stress(cwd, "mine.c", "--save");
  expect(outcome).toMatchObject({ exitCode: 2, counterexample: { input: "7 3\n" } });
  expect([codes(outcome), readFileSync(join(cwd, "problem.yaml"), "utf8")]).toEqual([["uneditable-plan"], plan]);
});

describe("with a checker", () => {
  const checked = (body, files) =>
    sumPackage({
      "problem.yaml": `${HEAD}checker: checker/check.c\n${PLAN}`,
      "checker/check.c": `#include <stdio.h>\nint main(int argc, char **argv) {
        int a, b, out; fscanf(fopen(argv[1], "r"), "%d %d", &a, &b); fscanf(fopen(argv[2], "r"), "%d", &out); ${body}; }`,
      ...files,
    });

  test("an output that equals the answer still goes to the checker", async () => {
    const cwd = checked("return out != a + b", { "solutions/reference.c": WRONG, "mine.c": `${WRONG}int other;` });
    const { counterexample } = await stress(cwd, "mine.c");
    expect(counterexample).toMatchObject({ input: "7 3\n", verdict: "JE" });
    expect(counterexample.message).toContain("rejects the jury's own answer");
  });

  test("part of the points is a failure", async () => {
    const cwd = checked('fprintf(stderr, "points %s", out == a + b ? "1" : "0.5"); return 7', { "mine.c": WRONG });
    expect((await stress(cwd, "mine.c")).counterexample).toMatchObject({ input: "7 3\n", verdict: "WA" });
  });
});

test("a reference that writes no output file gives no answer", async () => {
  const onFile = (condition) => c(`if (${condition}) freopen("out.txt", "w", stdout); ${ANSWER}`);
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}io: { output: out.txt }\n${PLAN.replace("100 100", "0 2")}`,
    "validators/input.ts": GRAMMAR.replace('"a", 0, max', '"a", 0, 1').replace('"b", 0, max', '"b", 0, 2'),
    "solutions/reference.c": onFile("a != 1 || b != 1"),
    "mine.c": onFile("1"),
  });
  const outcome = await stress(cwd, "mine.c");
  expect(outcome.counterexample).toBeNull();
  expect(outcome.diagnostics).toMatchObject([
    { message: expect.stringContaining("did not write out.txt") },
    { code: "few-inputs" },
  ]);
});

test("a time-out of the answering solution skips no stored test", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD.replace("1 s", "100 ms")}tests:\n  secret:\n    - { name: long, input: "1 2 ${"a".repeat(5000)}\\n" }\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.int("a", 1, 1); input.int("b", 2, 2); input.string("s", [1, 5000], "a"); });`,
    "solutions/reference.c": c(`char s[5001]; scanf("%s", s); if (strlen(s) == 1) for (;;) {} ${ANSWER}`),
    "mine.c": c(`char s[5001]; scanf("%s", s); a += strlen(s) > 20; ${ANSWER}`),
  });
  const { counterexample } = await stress(cwd, "mine.c");
  expect(counterexample).toMatchObject({ origin: "the test secret/long", verdict: "WA" });
});

test("an ICPC checker that needs more than an output in its answer file fails no right solution", async () => {
  const cwd = icpcSum({
    "data/sample/1.ans": "3 hint\n",
    "data/secret/1.ans": "200 hint\n",
    "output_validator/check.c": `#include <stdio.h>\nint main(int argc, char **argv) { int sum, out; char hint[9];
      if (fscanf(fopen(argv[2], "r"), "%d %8s", &sum, hint) != 2) return 1;
      return scanf("%d", &out) == 1 && out == sum ? 42 : 43; }`,
    "input_validators/range.c": c("return (a <= 2 && a > 0 && b == 2) || (a == 100 && b == 100) ? 42 : 43"),
    "../mine.c": `${SUM}int other;`,
  });
  const outcome = await stress(cwd, "../mine.c");
  expect([outcome.counterexample, codes(outcome)]).toEqual([null, expect.arrayContaining(["unusable-answer"])]);
});

test("--save moves no case into a subtask whose limits the validator ignores", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}groups: { small: { points: 30 }, full: { points: 70 } }
tests: { small: [{ name: top, input: "5 5\\n" }], full: [{ name: top, input: "99 99\\n" }] }\n`,
    "validators/input.ts": undefined,
    "validators/range.c": RANGE_VALIDATOR,
    "mine.c": WRONG,
  });
  const outcome = await stress(cwd, "mine.c", "--save", "-j", "1");
  expect(outcome.counterexample.input).toBe("7 3\n");
  expect([outcome.saved, codes(outcome)]).toEqual([expect.stringMatching(/^secret\/full-/), ["costs-nothing"]]);
});
