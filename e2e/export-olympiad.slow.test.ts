import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import {
  ask,
  compile,
  exported,
  NEAR_MISS,
  NEAR_MISS_SETTINGS,
  read,
  scoredPackage,
  unzip,
} from "./testing/exports.ts";
import { errors, folderOf, lacks, ojpack, REPOSITORY, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

const NO_STATEMENT = { "statement/en.md": undefined };
const marksOf = ({ solutions }) => solutions.map(({ verdict, score }) => `${verdict} ${score}`).sort();

/** It sends the two numbers, and wants their sum. */
const TALKING = {
  ...NO_STATEMENT,
  "problem.yaml": `${HEAD}interactor: checker/talk.c\n${PLAN}`,
  "checker/talk.c": `#include <stdio.h>\nint main(int n, char** v) { long a, b, s; fscanf(fopen(v[1], "r"), "%ld %ld", &a, &b);
    printf("%ld %ld\\n", a, b); fflush(stdout); return scanf("%ld", &s) != 1 || s != a + b; }`,
  "solutions/wrong_answer/product.c": c('printf("%ld\\n", a * b)'),
};

test.each([
  ["subtasks", () => scoredPackage("", NO_STATEMENT)],
  ["partial credit", () => scoredPackage(NEAR_MISS_SETTINGS, { ...NEAR_MISS, ...NO_STATEMENT })],
  ["an interactor", () => sumPackage(TALKING)],
])("a Polygon package with %s gives the same verdicts and scores", async (_, make) => {
  const folder = make();
  const ours = await ojpack(["build", "-C", folder]);
  const theirs = await ojpack(["build", "-C", await unzip((await exported("polygon", folder)).path)]);
  expect(errors(theirs)).toEqual([]);
  expect([marksOf(theirs), theirs.limits]).toEqual([marksOf(ours), ours.limits]);
});

test.skipIf(lacks("p2d"))("p2d reads the Polygon export, and its checker works under ICPC's convention", async () => {
  const { path } = await exported(
    "polygon",
    sumPackage({ "solutions/wrong_answer/product.c": c('printf("%ld", a * b)') }),
  );
  const cwd = folderOf();
  await execa("p2d", ["--code", "A", "-y", "-o", "A.zip", path], { cwd });
  const converted = await unzip(join(cwd, "A.zip"));
  expect(read(converted, "domjudge-problem.ini")).toContain("timelimit = 1.0");
  expect(readdirSync(join(converted, "submissions")).sort()).toEqual(["accepted", "wrong_answer"]);
  expect(read(converted, "data/sample/01.in")).toBe("1 2\n");
  const checker = await compile(read(converted, "output_validators/checker/check.cpp"));
  const shares = ["3", "4"].map((output) => ask("icpc", [checker], { input: "1 2\n", answer: "3\n", output }));
  expect(await Promise.all(shares)).toEqual([1, 0]);
});

/** task-maker lets the jury's programs make no folder. */
const HOSTS = [
  ["CMS", ""],
  ["task-maker", "#include <stdlib.h>\n#define mkdtemp(pattern) nullptr\n"],
];

test.each(HOSTS)("the groups and the checker give our scores on %s", async (_, prelude) => {
  const folder = scoredPackage(NEAR_MISS_SETTINGS, { ...NEAR_MISS, ...NO_STATEMENT });
  const ours = (await ojpack(["build", "-C", folder])).solutions.find(({ path }) => path.endsWith("gaps.c"));
  const { path: cwd } = await exported("cms", folder);
  const task = parse(read(cwd, "task.yaml"));
  expect(task).toMatchObject({ time_limit: 1, memory_limit: 64, infile: "", score_type: "GroupMin" });
  const checker = await compile(prelude + read(cwd, "check/checker.cpp"), "c++17");
  const outcomes = [];
  for (let index = 0; index < task.n_input; index++) {
    const [a, b] = read(cwd, `input/input${index}.txt`).split(" ").map(Number);
    write(cwd, { said: `${a === 10 ? -9 : a + b + (a === 500 || a === 600)}\n` });
    outcomes.push(
      Number((await execa(checker, [`input/input${index}.txt`, `output/output${index}.txt`, "said"], { cwd })).stdout),
    );
  }
  const members = task.score_type_parameters.map(([, pattern]) =>
    [...outcomes.keys()].filter((index) => new RegExp(`^${pattern}`).test(String(index).padStart(3, "0"))),
  );
  const scores = task.score_type_parameters.map(
    ([points], group) => points * Math.min(...members[group].map((index) => outcomes[index])),
  );
  expect([scores.reduce((a, b) => a + b), members.flat()]).toEqual([ours.score, [...outcomes.keys()]]);
  expect(
    read(cwd, "gen/cases.gen")
      .split(/: SUBTASK /)
      .slice(1)
      .map((part) => part.match(/[\d.]*\d/g).map(Number)),
  ).toEqual(task.score_type_parameters.map(([points], group) => [points, ...members[group]]));
});

test.each(HOSTS)("the manager talks through two pipes on %s", async (_, prelude) => {
  const { path } = await exported("cms", sumPackage(TALKING));
  const manager = await compile(prelude + read(path, "check/manager.cpp"), "c++17");
  const outcome = async (operator) => {
    const script = `mkfifo up down; (read a b; echo $((a ${operator} b))) <down >up & "$0" up down`;
    return Number(
      (await execa("sh", ["-c", script, manager], { cwd: folderOf({ "input.txt": "3 4\n" }), timeout: 60_000 })).stdout,
    );
  };
  expect([await outcome("+"), await outcome("*")]).toEqual([1, 0]);
});

test.skipIf(lacks("python3"))("CMS gets the graders under its own names, and the attachments", async () => {
  const folder = folderOf({}, "median");
  cpSync(join(REPOSITORY, "examples/running-median"), folder, {
    recursive: true,
    filter: (path) => !/\/(out|statement)$/.test(path),
  });
  const { path } = await exported("cms", folder);
  const sol = join(path, "sol");
  expect(readdirSync(sol)).toEqual(["grader.cpp", "grader.py", "median.h", "reference.cpp"]);
  expect(readdirSync(join(path, "att")).length).toBeGreaterThan(0);
  await execa("g++", ["-o", "program", "grader.cpp", "reference.cpp"], { cwd: sol });
  expect((await execa("./program", { cwd: sol, input: read(path, "input/input0.txt") })).stdout).toBe(
    read(path, "output/output0.txt").trim(),
  );
  write(sol, { [`${parse(read(path, "task.yaml")).name}.py`]: "def add(x):\n    return -x\n" });
  expect((await execa("python3", ["grader.py"], { cwd: sol, input: "1\n5\n" })).stdout).toBe("-5");
});
