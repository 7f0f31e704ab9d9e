import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import checker from "../checker/counts.ts";
import { runChecker } from "../src/authoring/judging/rulings.ts";
import { folderOf } from "./testing/ojpack.ts";

const ROOT = join(import.meta.dirname, "..");

/** Tours summed over all starts (OEIS A165134 for the squares). Every other board up to 5 × 5 has none. */
const TOTALS = { "1x1": 1, "3x4": 16, "4x3": 16, "4x5": 164, "5x4": 164, "5x5": 1728 };

describe("the committed tests", () => {
  const files = globSync("tests/*/*.in", { cwd: ROOT }).map((path) => {
    const lines = (name: string) => readFileSync(join(ROOT, name), "utf8").trimEnd().split("\n");
    const [count, ...cases] = lines(path);
    return { path, count: Number(count), cases, answers: lines(path.replace(/in$/, "ans")).map(Number) };
  });
  const pairs = files.flatMap(({ cases, answers }) => cases.map((line, index) => [line, answers[index]] as const));
  const answerTo = new Map(pairs);

  test("hold from one to nine cases a file, each with an answer", () => {
    for (const { path, count, cases, answers } of files) {
      expect([cases.length, answers.length], path).toEqual([count, count]);
    }
    const counts = files.map(({ count }) => count);
    expect([Math.min(...counts), Math.max(...counts)]).toEqual([1, 9]);
  });

  test("hold all 225 combinations of board and start, and no other", () => {
    const upTo = (count: number) => [...Array(count).keys()];
    const combinations = upTo(5).flatMap((n) =>
      upTo(5).flatMap((m) => upTo(n + 1).flatMap((x) => upTo(m + 1).map((y) => `${n + 1} ${m + 1} ${x} ${y}`))),
    );
    expect(combinations).toHaveLength(225);
    expect([...answerTo.keys()].sort()).toEqual(combinations);
  });

  test("give a case the same answer wherever it stands", () => {
    expect(pairs.filter(([line, answer]) => answer !== answerTo.get(line))).toEqual([]);
  });

  test("add up to the known totals", () => {
    const withTours = [...answerTo].filter(([, answer]) => answer !== 0);
    const totals: Record<string, number> = {};
    for (const [line, answer = 0] of withTours) {
      const board = line.split(" ", 2).join("x");
      totals[board] = (totals[board] ?? 0) + answer;
    }
    expect(totals).toEqual(TOTALS);
    expect(withTours).toHaveLength(46);
    expect(answerTo.get("5 5 0 0")).toBe(304);
  });

  test("include the sample, and full files of the costliest starts", () => {
    expect(files.filter(({ path }) => path.includes("/sample/"))).toMatchObject([
      { cases: ["5 4 0 0"], answers: [32] },
    ]);
    for (const start of ["5 5 0 1", "5 5 0 0"])
      expect(files.map(({ cases }) => cases)).toContainEqual(Array(9).fill(start));
  });
});

describe("the checker", () => {
  const check = (output: string, answer = "1\n32\n") =>
    runChecker(
      checker,
      { input: Buffer.from("2\n1 1 0 0\n5 4 0 0\n"), output: Buffer.from(output), answer: Buffer.from(answer) },
      {},
    );

  test.each([
    ["1 44", "case 2 (5 4 0 0): expected 32, got 44"],
    ["1", "case 2 (5 4 0 0): no count was printed"],
    ["1 032", "032 is not a count"],
    ["+1 32", "+1 is not a count"],
    ["1 32 0", "extra output"],
  ])("rejects %j", (output, message) => {
    expect(check(output)).toEqual({ accepted: false, message: expect.stringContaining(message) });
  });

  test("tells counts beyond 64 bits apart", () => {
    const count = 2n ** 72n;
    expect([count, count + 1n].map((given) => check(`1 ${given}`, `1 ${count}`).accepted)).toEqual([true, false]);
  });

  test("accepts exactly the outputs that have the answer's tokens", () => {
    const junk = fc.constantFrom("", "", "", " ", "\r\n", "\t", "0", "+", "-", ".0", "\ufeff", " 1");
    fc.assert(
      fc.property(junk, junk, junk, (before, between, after) => {
        const output = `${before}1${between}\n32${after}`;
        expect(check(output).accepted).toBe(output.match(/[^ \t\r\n]+/g)?.join() === "1,32");
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ["solutions/reference.ts", "6 5 0 0", "4542"],
  ["solutions/accepted/pruned.cpp", "6 5 0 0", "4542"],
  ["solutions/accepted/pruned.py", "6 5 0 0", "4542"],
  ["solutions/accepted/plain.cpp", "5 5 0 0", "304"],
])("%s is right on %s, and refuses a board past its range", async (path, largest, count) => {
  const cwd = folderOf();
  const source = join(ROOT, path);
  if (path.endsWith(".cpp")) await execa("g++", ["-std=c++11", source, "-o", "main"], { cwd });
  if (path.endsWith(".ts")) await build({ entryPoints: [source], outfile: join(cwd, "main.mjs") });
  const [command, ...args] = { ts: [process.execPath, "main.mjs"], cpp: ["./main"], py: ["python3", source] }[
    path.split(".")[1]
  ];
  const run = (line) => execa(command, args, { cwd, input: `1\n${line}\n`, reject: false });
  expect((await run(largest)).stdout).toBe(count);
  expect(await run("6 6 0 0")).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining("has more") });
});
