import { rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { errors, folderOf, ojpack, snapshot, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, spin, sumPackage } from "./testing/sum.ts";

let serial = 0;
/** A solution that no other test has measured. */
const fresh = (body = ANSWER, top = "") => c(`${body}; fputs("${process.pid}-${serial++}", stderr)`, top);

/** Gives, after each change, the solutions that ran again: a new run never repeats all of the old measurements. */
async function tracking(changes) {
  const cwd = sumPackage({ "solutions/reference.c": fresh(), ...changes });
  const measure = ({ solutions }) =>
    new Map(solutions.map(({ path, tests }) => [path, tests.map((one) => one.wallMs).join()]));
  let last = await ojpack(["build"], { cwd });
  expect(errors(last)).toEqual([]);
  const after = async (files, ...args) => {
    write(cwd, files);
    const before = measure(last);
    last = await ojpack(["build", ...args], { cwd });
    return {
      ...last,
      reran: [...measure(last)].filter(([path, runs]) => before.get(path) !== runs).map(([path]) => path),
    };
  };
  return { cwd, after };
}

test("an edit reruns exactly what depends on it", async () => {
  const { after } = await tracking({
    "solutions/accepted/uses.c": fresh('printf("%ld\\n", ADD(a, b))', '#include "../add.h"'),
    "solutions/add.h": "#define ADD(a, b) (a + b)\n",
  });
  expect((await after({})).reran).toEqual([]);
  expect((await after({ "statement/en.md": "New words.\n" })).reran).toEqual([]);
  const edited = await after({ "solutions/add.h": "#define ADD(a, b) (a - b)\n" });
  expect(edited.reran).toEqual(["solutions/accepted/uses.c"]);
  expect(errors(edited)).toMatchObject([{ file: "solutions/accepted/uses.c", message: expect.stringContaining("WA") }]);
  expect((await after({}, "--retime")).reran).toHaveLength(2);
});

test("--solution measures the solutions that set a derived time limit only once", async () => {
  const cwd = folderOf({
    "problem.yaml": "name: Sum\n",
    "data/secret/1.in": "1 2\n",
    "data/secret/1.ans": "3\n",
    "submissions/accepted/first.c": fresh(),
    "submissions/accepted/second.c": fresh(),
    "submissions/wrong_answer/wrong.c": fresh('puts("4")'),
  });
  // Every program is started by a runner, and so by a child process.
  const noChild = 'require("node:child_process").ChildProcess.prototype.spawn = () => process.exit(99);';
  const env = { NODE_OPTIONS: `--require ${join(folderOf({ "no-child.cjs": noChild }), "no-child.cjs")}` };
  const build = (name) => ["build", "--solution", name];
  expect(await start(build("wrong.c"), { cwd, env })).toMatchObject({ exitCode: 99 });
  const measured = await ojpack(build("wrong.c"), { cwd });
  expect(measured).toMatchObject({ ok: true, limits: { timeMs: 1000 }, solutions: [{ verdict: "WA" }] });
  expect(await ojpack(build("wrong.c"), { cwd, env })).toEqual(measured);
  expect(await ojpack(build("second.c"), { cwd, env })).toMatchObject({ ok: true, solutions: [{ verdict: "AC" }] });
});

test("a new checker, or none, judges the old outputs anew", async () => {
  const withChecker = `${HEAD}checker: float\n${PLAN}`;
  const { after } = await tracking({
    "problem.yaml": withChecker,
    "solutions/accepted/real.c": fresh('printf("%ld.0\\n", a + b)'),
  });
  const strict = await after({ "problem.yaml": HEAD + PLAN });
  expect(errors(strict)).toMatchObject([{ message: expect.stringContaining('got "3.0"') }]);
  expect((await after({ "problem.yaml": withChecker })).ok).toBe(true);
});

test("a changed constant reaches the validator", async () => {
  const { after } = await tracking();
  expect(errors(await after({ "problem.yaml": `${HEAD}constants: { max: 99 }\n${PLAN}` }))).toMatchObject([
    { code: "invalid-input" },
  ]);
});

test("a stopped run decides nothing under a longer limit, and a finished one is TLE under a shorter", async () => {
  const limited = (time) => ({
    "problem.yaml": `${HEAD.replace("1 s", time)}programs: { "solutions/rejected/*": { expect: AC or TLE } }\n${PLAN}`,
  });
  const { after } = await tracking({
    ...limited("100 ms"),
    "solutions/rejected/slow.c": fresh(`${spin(0.3)}; ${ANSWER}`),
  });
  const verdictUnder = async (time) => (await after(limited(time))).solutions[1].verdict;
  expect([await verdictUnder("100 ms"), await verdictUnder("2 s"), await verdictUnder("200 ms")]).toEqual([
    "TLE",
    "AC",
    "TLE",
  ]);
});

test("an edit that keeps the size and modification time is noticed", async () => {
  const source = fresh();
  const { cwd, after } = await tracking({ "solutions/reference.c": source });
  const file = join(cwd, "solutions/reference.c");
  const { atime, mtime } = statSync(file);
  write(cwd, { "solutions/reference.c": source.replace("a + b", "a * b") });
  utimesSync(file, atime, mtime);
  await after({});
  expect(snapshot(cwd)["tests/secret/most.ans"]).toBe("10000\n");
});

test("without tests/ and the cache, a build gives the same bytes", async () => {
  const cwd = sumPackage({ "problem.yaml": `${HEAD + PLAN}    - { generate: validators/input.ts, count: 5 }\n` });
  const cache = join(cwd, "../cache");
  await ojpack(["build"], { cwd, cache });
  const before = snapshot(cwd);
  rmSync(join(cwd, "tests"), { recursive: true });
  expect((await ojpack(["clean"], { cache })).freedBytes).toBeGreaterThan(0);
  expect(snapshot(cache)).toEqual({});
  expect((await ojpack(["build"], { cwd, cache })).tests).toHaveLength(8);
  expect(snapshot(cwd)).toEqual(before);
});
