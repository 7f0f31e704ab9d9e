// Verdicts, scores and declared results, on made-up measurements: no program runs here.
import { describe, expect, test } from "vitest";
import { classify } from "./classify.ts";
import { findMismatch } from "./expectations.ts";
import { gradeTree } from "./grading.ts";
import { holdToWorth, readTestlibRuling } from "./jury/conventions.ts";
import { scoreGroups } from "./scoring.ts";
import { TestSets } from "./test-sets.ts";

const LIMITS = { timeMs: 1000, memoryKiB: 65_536, outputBytes: 8 << 20 };
const CLEAN = {
  exitCode: 0,
  signal: null,
  killedFor: null,
  cpuMs: 5,
  wallMs: 6,
  memoryKiB: 900,
  outputBytes: 2,
  stderr: "",
};
const KILLED = { exitCode: null, signal: "SIGKILL" };

describe("a run's verdict", () => {
  test.each([
    [{ cpuMs: 1001 }, "TLE", "used 1.001 s; the time limit is 1 s"],
    [{ ...KILLED, killedFor: "cpu", cpuMs: 1200, memoryKiB: 70_000 }, "TLE", "stopped after 1.2 s"],
    [{ ...KILLED, killedFor: "wall", wallMs: 3000 }, "TLE", "3 s of sleeping or waiting"],
    [{ memoryKiB: 65_537, exitCode: 1 }, "MLE", "memory limit of 64 MB"],
    [{ ...KILLED, killedFor: "output" }, "OLE", "output limit of 8 MB"],
    [{ ...KILLED, killedFor: "folder" }, "OLE", "filled its working folder"],
    [{ ...KILLED, killedFor: "tasks" }, "RE", "too many threads"],
    [{ exitCode: 3 }, "RE", "exit code 3"],
    [{ exitCode: null, signal: "SIGFPE" }, "RE", "SIGFPE (division by zero)"],
  ])("%j is %s", (changes, verdict, message) => {
    expect(classify({ ...CLEAN, ...changes }, LIMITS)).toEqual({ verdict, message: expect.stringContaining(message) });
  });

  test("exactly the limits pass, and a runtime's own out-of-memory error is MLE", () => {
    expect(classify({ ...CLEAN, cpuMs: 1000, memoryKiB: 65_536, outputBytes: 8 << 20 }, LIMITS)).toBeUndefined();
    expect(classify({ ...CLEAN, exitCode: 1 }, LIMITS, true).verdict).toBe("MLE");
  });
});

describe("a testlib checker's ruling", () => {
  const read = (exitCode, stderr, rules = {}, language = "cpp") =>
    readTestlibRuling({ ...CLEAN, exitCode, stderr }, language, rules);

  test.each([
    [0, "ok", {}, { verdict: "AC" }],
    [1, "wrong answer 2 is not 3", {}, { verdict: "WA", message: "2 is not 3" }],
    [3, "FAIL the jury is wrong", {}, { verdict: "JE", message: expect.stringContaining("the jury is wrong") }],
    [7, "points 0.25", {}, { verdict: "WA", fraction: 0.25 }],
    [7, "points 0.25", { points: "percent" }, { verdict: "WA", fraction: 0.0025 }],
    [7, "points 1.22", {}, { verdict: "JE", message: expect.stringMatching(/"points".*extra_credit/) }],
    [7, "points 1.22", { extraCredit: true }, { verdict: "AC", fraction: 1.22 }],
    [7, "points nan", {}, { verdict: "JE", message: expect.stringContaining("not a number") }],
    [7, "points 1", { points: "none" }, { verdict: "JE", message: expect.stringContaining("points: none") }],
    [1, "partially correct (1)", {}, { verdict: "WA", fraction: 0.01 }],
  ])("exit %i with %j under %j", (code, stderr, rules, ruling) => {
    expect(read(code, stderr, rules)).toMatchObject(ruling);
  });

  test("an uncaught exception is the jury's failure, although it exits 1", () => {
    expect(read(1, "Traceback (most recent call last):\nKeyError", {}, "python")).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("KeyError"),
    });
  });

  test.each([
    [10, {}, "AC"],
    [4, {}, "WA"],
    [11, {}, "JE"],
    [4, { convention: "icpc" }, "AC"],
    [11, { extraCredit: true }, "AC"],
    [0, { extraCredit: true }, "WA"],
  ])("%i absolute points of 10 under %j are %s", (points, settings, verdict) => {
    const checker = { program: { path: "c.cpp" }, convention: "testlib", ...settings };
    expect(holdToWorth({ verdict: "AC", points }, { worth: 10 }, checker).verdict).toBe(verdict);
  });
});

describe("a group's score", () => {
  const tests = ["a1", "a2", "a3", "b1"].map((name) => ({ name, group: name[0] }));
  const score = (a, b, results, own = tests) => {
    const group = (name, settings) => ({
      name,
      points: 30,
      aggregation: "min",
      includes: [],
      dependsOn: [],
      ...settings,
    });
    const problem = { groups: [group("a", a), group("b", b)] };
    const judged = own.map(({ name }) => ({ name, verdict: "AC", ...results[name] }));
    return scoreGroups(problem, new TestSets(problem, own), judged).map(({ score }) => score);
  };
  const HALF = { a2: { verdict: "WA", fraction: 0.5 } };

  test.each([
    [{ aggregation: "min" }, {}, [15, 30]],
    [{ aggregation: "sum" }, {}, [25, 30]],
    [{ aggregation: "all" }, {}, [0, 30]],
    [{}, { dependsOn: ["a"] }, [15, 0]],
    [{}, { includes: ["a"] }, [15, 15]],
  ])("with half credit on one test, under %j and %j", (a, b, scores) => {
    expect(score(a, b, HALF)).toEqual(scores);
  });

  test("thirds add up to the whole, and tests without points share what the others leave", () => {
    expect(score({ aggregation: "sum", points: 100 }, {}, {})).toEqual([100, 30]);
    const weighted = tests.map((one) => (one.name === "a1" ? { ...one, points: 20 } : one));
    expect(score({ aggregation: "sum" }, {}, { a3: { verdict: "TLE" } }, weighted)).toEqual([25, 30]);
  });
});

describe("legacy grading", () => {
  const folder = (name, children, settings) => ({
    name,
    children,
    acceptScore: 10,
    rejectScore: 0,
    range: [0, 100],
    onReject: "continue",
    graderFlags: [],
    ...settings,
  });
  const results = [
    { name: "1", verdict: "AC" },
    { name: "2", verdict: "WA" },
    { name: "3", verdict: "TLE" },
    { name: "4", verdict: "AC", points: 4 },
  ];

  test.each([
    [{}, "TLE", 14],
    [{ onReject: "break" }, "WA", 10],
    [{ graderFlags: ["first_error", "max"] }, "WA", 10],
    [{ graderFlags: ["accept_if_any_accepted", "avg"] }, "AC", 3.5],
    [{ graderFlags: ["always_accept", "min"] }, "AC", 0],
  ])("under %j gives %s with %d", async (settings, verdict, score) => {
    expect(await gradeTree(folder("", ["1", "2", "3", "4"], settings), results)).toMatchObject({ verdict, score });
  });

  test("ignore_sample overlooks a failed sample, and a custom grader gets its children's grades", async () => {
    const children = [
      folder("sample", ["2"]),
      folder("secret", ["1", "4"], { customGrader: true, graderFlags: ["x"] }),
    ];
    const custom = async (flags, grades) => ({
      verdict: "AC",
      score: flags.length + grades[0].score * grades[1].score,
    });
    const tree = folder("", children, { graderFlags: ["ignore_sample"] });
    expect(await gradeTree(tree, results, custom)).toMatchObject({ verdict: "AC", score: 41 });
  });
});

describe("a declared result", () => {
  const check = (verdicts, expectation, { partial, ...more } = {}) => {
    const tests = verdicts
      .split(" ")
      .map((verdict, at) => ({ name: `t${at}`, group: at < 2 ? "small" : "large", verdict }));
    const sets = new TestSets({ groups: ["small", "large"].map((name) => ({ name, includes: [] })) }, tests);
    return findMismatch({ tests, ...more }, { declaredBy: "here", ...expectation }, sets, partial)?.message;
  };
  const WRONG = { permitted: ["AC", "WA"], required: ["WA"] };

  test.each([
    ["AC AC WA", WRONG, {}, undefined],
    ["AC WA RE", WRONG, {}, undefined],
    ["AC TLE WA", WRONG, {}, "expected WA (here), but got TLE on t1"],
    ["AC AC AC", WRONG, {}, "expected WA (here), but passed every test"],
    ["AC AC AC", WRONG, { partial: true }, undefined],
    ["AC AC WA", { ...WRONG, scope: "small" }, {}, "expected WA in small (here), but passed every test in small"],
    ["AC AC WA", { ...WRONG, score: [30, 40] }, { score: 50 }, "expected a score of 30 to 40 (here), but scored 50"],
    ["AC AC WA", { ...WRONG, score: [33.333333, 33.333333] }, { score: 100 / 3 }, undefined],
    [
      "AC",
      { permitted: ["AC"], imperfect: true },
      { score: 9, maxScore: 9 },
      "expected a partial score (here), but got all 9 points",
    ],
  ])("%s against %j, %j", (verdicts, expectation, more, message) => {
    expect(check(verdicts, expectation, more)).toBe(message);
  });
});
