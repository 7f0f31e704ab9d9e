import { expect, test } from "vitest";
import { PackageFolder } from "../package-folder.ts";
import { described, writePackage } from "../testing/packages.ts";
import { readPlain } from "./read.ts";

function read(...paths: string[]) {
  return readFiles(Object.fromEntries(paths.map((path) => [path, "1\n"])));
}

function readFiles(files: Record<string, string>) {
  const folder = new PackageFolder(writePackage(files));
  return folder.conclude(readPlain(folder));
}

function testsIn(...folders: string[]): string[] {
  return folders.flatMap((folder) => [`${folder}/1.in`, `${folder}/1.out`]);
}

test("pairs files in natural order, whatever their letter case", () => {
  const reading = read(
    "d/10.in",
    "d/10.ans",
    "d/A (2).IN",
    "d/a (2).Out",
    "d/9.in",
    "d/9.out",
    "d/sample1.in",
    "d/sample1.out",
    "d/x.out",
  );
  expect(reading.problem?.plan.map(({ name }) => name)).toEqual([
    "sample/sample1",
    "secret/9",
    "secret/10",
    "secret/A-2",
  ]);
  expect(described(reading)).toEqual([
    expect.stringMatching(/^unpaired-answer d\/x.out/),
    expect.stringMatching(/^assumed-limits/),
  ]);
});

test.each([
  [
    ["input1.txt", "output1.txt", "input10.txt", "output10.txt", "input2.txt", "output2.txt"],
    ["1", "2", "10"],
  ],
  [["input/input00.txt", "output/output00.txt"], ["00"]],
  [
    ["input/1.txt", "output/1.txt", "input/big", "output/big"],
    ["1", "big"],
  ],
  [["in/1.in", "out/1.out"], ["1"]],
  [["input1.in", "output1.out"], ["input1"]],
  [
    ["a.in1", "a.ou1", "A.IN2", "A.OUT2"],
    ["a1", "A2"],
  ],
  [
    ["1/input.txt", "1/output.txt", "2/input.txt", "2/output.txt"],
    ["1", "2"],
  ],
  [["1.in", "1.out", "input.txt"], ["1"]],
])("pairs the files %j", (paths, names) => {
  const { plan } = read(...paths).problem;
  expect(plan.map(({ name }) => name)).toEqual(names.map((name) => `secret/${name}`));
  for (const [index, { answer }] of plan.entries()) {
    expect(answer.location).toMatch(/题目.*ou/i);
    expect(answer.location.replace(/.*题目/, "").replace(/\D/g, "")).toBe(names[index].replace(/\D/g, ""));
  }
});

test.each([
  [
    ["examples/sum/subtask1", "examples/sum/Subtask 2"],
    ["secret/Subtask-2-1", "secret/subtask1-1"],
  ],
  [
    ["sample", "sum"],
    ["sample/sample-1", "secret/sum-1"],
  ],
  [["additional_file", "testdata"], ["secret/1"]],
])("reads the folders %j as one problem", (folders, names) => {
  expect(read(...testsIn(...folders)).problem?.plan.map(({ name }) => name)).toEqual(names);
});

test.each([
  [["a", "b"]],
  [["1", "2"]],
  [[".", "zoo"]],
  [["sum/data", "zoo/data"]],
  [["sum/sample", "zoo"]],
  [["day1/sum/subtask1", "day1/zoo/subtask1"]],
])("never merges the folders %j", (folders) => {
  const reading = read(...testsIn(...folders));
  expect(reading.problem).toBeUndefined();
  expect(described(reading)).toEqual([expect.stringMatching(/^many-problems .*one folder at a time/)]);
});

test.each(["problem.conf", "config.yaml", "config.yml", "data.yml", "a.cdf", "dataconf.xml", ".timelimit", "题面.txt"])(
  "names %s, which may state limits or points",
  (name) => {
    expect(described(read("1.in", "1.out", name))).toEqual([
      expect.stringMatching(new RegExp(`^not-imported .*${name}`)),
      expect.stringMatching(/^assumed-limits +no limits are read/),
    ]);
  },
);

test.each([
  [{ "sum1.in": "1", "sum1.out": "1", "zoo1.in": "1", "zoo1.out": "1" }, /^assumed-one-problem .*sum, zoo/],
  [{ "a[10].in": "1", "a[10].out": "1" }, /^not-imported a\[10\].in the points/],
  [{ "1.in": "1", "1.out": "" }, /^empty-answers/],
])("warns about %j", (files, warning) => {
  expect(described(readFiles(files))[0]).toMatch(warning);
});

test.each([
  [["1.in"], /^missing-file 1.in/],
  [["1.in", "1.ans", "1.out"], /^ambiguous-answer 1.in both 1.ans and 1.out/],
  [["a 1.in", "a 1.out", "a-1.in", "a-1.out"], /^name-clash/],
  [["notes.txt"], /^no-tests/],
])("refuses %j", (paths, fault) => {
  const reading = read(...paths);
  expect([reading.problem, described(reading)[0]]).toEqual([undefined, expect.stringMatching(fault)]);
});
