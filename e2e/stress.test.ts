import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderOf, handOver, ojpack, start } from "./testing/ojpack.ts";
import { codes, generator, stress, WRONG } from "./testing/stress.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

test("--save adds the case and keeps the plan's layout; the output says how to replay", async () => {
  const plan = `${HEAD}# The plan.\n${PLAN}`;
  const cwd = sumPackage({ "problem.yaml": plan, "mine.c": WRONG });
  const { stdout, exitCode } = await start(["stress", "mine.c", "--seed", "5", "--time", "200", "--save"], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/input\n {2}│ 7 3\n {2}expected\n {2}│ 10\n {2}actual\n {2}│ 11\n/);
  expect(stdout).toContain("ojpack stress mine.c --seed 5");
  expect(readFileSync(join(cwd, "problem.yaml"), "utf8").split(plan)).toEqual([
    "",
    expect.stringContaining('"7 3\\n"'),
  ]);
  expect((await ojpack(["build", "--check"], { cwd })).exitCode).toBe(0);
  expect((await ojpack(["judge", "mine.c"], { cwd })).submissions).toMatchObject([{ verdict: "WA" }]);
  expect((await stress(cwd, "mine.c", "--save")).saved).toBeUndefined();
});

test("where the oracle disagrees with the reference, that is the finding", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}oracle: solutions/oracle.c\n${PLAN}`,
    "solutions/reference.c": WRONG,
    "solutions/oracle.c": SUM,
    "mine.c": SUM,
  });
  const outcome = await stress(cwd, "mine.c");
  expect(codes(outcome)).toEqual(["oracle-disagrees"]);
  expect(outcome.counterexample).toMatchObject({ path: "solutions/reference.c", expected: "10\n", actual: "11\n" });
});

test("--save refuses an unwritable package before the search", async () => {
  const cwd = sumPackage({ "mine.c": WRONG });
  handOver(cwd);
  chmodSync(cwd, 0o555);
  const outcome = await ojpack(["stress", "mine.c", "--save"], { cwd, ordinary: true });
  chmodSync(cwd, 0o755);
  expect([outcome.exitCode, outcome.runs, codes(outcome)]).toEqual([2, 0, ["not-written"]]);
});

describe("without a package", () => {
  const cwd = folderOf({
    "mine.c": WRONG,
    "brute.c": SUM,
    "clock.c": generator("srand(time(0))", 100),
    "fixed.c": generator("srand(5)", 3),
  });
  const search = (file) => stress(cwd, "mine.c", "--against", "brute.c", "--generator", file);

  test("a generator seeded by the clock gives new inputs, and the smallest that fails is shown", async () => {
    const [found, again] = [await search("clock.c"), await search("clock.c")];
    expect(found).toMatchObject({ exitCode: 1, diagnostics: [], limits: { timeMs: 2000 } });
    expect(found.counterexample).toMatchObject({ verdict: "WA", input: expect.stringMatching(/^.{3,4}\n$/) });
    expect([again.runs, again.counterexample]).toEqual([found.runs, found.counterexample]);
    const ran = await start(["run", "mine.c", found.inputFile], { cwd });
    expect([`${ran.stdout.trim()}\n`, ran.stderr]).toEqual([
      found.counterexample.actual,
      expect.stringContaining("2 s and 512 MB"),
    ]);
  });

  test("a search of one distinct input is not ok", async () => {
    const outcome = await search("fixed.c");
    expect(outcome).toMatchObject({ ok: false, runs: 1, counterexample: null });
    expect(outcome.diagnostics).toMatchObject([
      { code: "few-inputs", message: expect.stringContaining("learnt nothing") },
    ]);
  });
});

describe("with subtasks", () => {
  const subtasks = (mine) =>
    sumPackage({
      "problem.yaml": `${HEAD}groups:
  tiny: { points: 10, constants: { max: 5 } }
  small: { points: 30, constants: { max: 20 } }
  full: { points: 60 }
tests:
  tiny: [{ name: top, input: "5 5\\n" }]
  small: [{ name: top, input: "20 20\\n" }]
  full: [{ name: top, input: "100 100\\n" }]\n`,
      "mine.c": c(`printf("%ld\\n", a + b + (${mine}))`),
    });

  test("--group stays within one", async () => {
    const cwd = subtasks("a > 20 || (a == 19 && b > 17)");
    expect((await stress(cwd, "mine.c", "--group", "small")).counterexample.input).toBe("19 18\n");
    expect(codes(await stress(cwd, "mine.c", "--group", "huge"))).toEqual(["no-such-group"]);
  });

  test("--save picks the smallest that allows the case and has points to lose", async () => {
    const cwd = subtasks("a > 6 && a != 20");
    expect((await stress(cwd, "mine.c", "--save")).saved).toMatch(/^secret\/small-stress-/);
    expect((await ojpack(["judge", "mine.c"], { cwd })).submissions).toMatchObject([{ score: 10 }]);
  });
});
