// What the formats of online judges share: tests that a settings file lists, in subtasks, each with its own limits.

import { basename } from "node:path";
import type { Group, Limits, PlannedTest, Problem, StoredText } from "../../model/problem.ts";
import { sum } from "../../model/sum.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { plainGroup, problemDefaults } from "../defaults.ts";
import { MAX_GROUPS, MAX_SIZE_KIB, MAX_TIME_MS } from "../limits.ts";
import { safeName, shortName } from "../names.ts";
import type { PackageFolder } from "../package-folder.ts";
import { leadsOut, normalPath } from "../paths.ts";
import { sourcesWithout, storedFiles, storedText } from "../sources.ts";
import { UniqueNames } from "../writing/naming.ts";
import { findTestlib } from "./checkers.ts";

export interface StatedTest {
  /** By default the input's name. */
  name?: string;
  /** Paths in the package. A file that is not named is empty. */
  input?: string;
  answer?: string;
  timeMs?: number;
  memoryKiB?: number;
  /** In a subtask that sums: set for all its tests, or for none. */
  points?: number;
}

export interface StatedSubtask extends Pick<Group, "name" | "points" | "aggregation"> {
  tests: StatedTest[];
  dependsOn?: string[];
  includes?: string[];
}

export interface StatedProblem extends Partial<Problem> {
  format: Problem["format"];
  title?: string;
  /** The settings file, for messages. */
  file: string;
  subtasks: StatedSubtask[];
}

const LIMITS = {
  timeMs: { word: "time", option: "timeLimitMs", most: MAX_TIME_MS, show: formatTime },
  memoryKiB: { word: "memory", option: "memoryLimitKiB", most: MAX_SIZE_KIB, show: formatSize },
} as const;

export function statedProblem(folder: PackageFolder, stated: StatedProblem): Problem | undefined {
  const { title, file, subtasks: listed, ...rest } = stated;
  const subtasks = joinSingles(listed);
  const tests = subtasks.flatMap((subtask) => subtask.tests);
  if (tests.length === 0) return folder.error("no-tests", "the problem has no tests", { file });
  if (subtasks.length > MAX_GROUPS) return folder.error("too-large", `it has over ${MAX_GROUPS} subtasks`, { file });
  checkReferences(folder, subtasks, file);
  const { plan, groups } = planTests(folder, subtasks, file);
  const limits: Limits = {
    ...stated.limits,
    timeMs: commonLimit(folder, tests, "timeMs", file),
    memoryKiB: commonLimit(folder, tests, "memoryKiB", file),
  };
  const problem: Problem = {
    ...problemDefaults(),
    root: folder.root,
    names: { "": title?.trim() || basename(folder.root) },
    groups,
    plan,
    scoring: { kind: groups.some(({ points }) => points > 0) ? "subtasks" : "pass-fail" },
    sources: sourcesWithout(folder, storedFiles(plan)),
    ...rest,
    limits,
  };
  for (const name of Object.values(problem.io)) {
    if (name !== undefined && safeName(name) !== name)
      folder.error("invalid-value", `"${name}" is not a plain file name`, { file });
  }
  return { ...problem, ...findTestlib(folder, problem) };
}

/** Subtasks of one test each are simply tests with points. */
function joinSingles(subtasks: StatedSubtask[]): StatedSubtask[] {
  const secret = subtasks.filter(({ name }) => name !== "sample");
  const isSingle = ({ tests, dependsOn, includes, aggregation }: StatedSubtask): boolean =>
    tests.length === 1 && aggregation !== "all" && !dependsOn?.length && !includes?.length;
  if (secret.length === 0 || !secret.every(isSingle)) return subtasks;
  const tests = secret.map(({ tests: [test], points }) => ({ ...test, points }));
  const points = sum(tests.map((test) => test.points));
  return [...subtasks.filter(({ name }) => name === "sample"), { name: "secret", aggregation: "sum", points, tests }];
}

function checkReferences(folder: PackageFolder, subtasks: StatedSubtask[], file: string): void {
  const earlier = new Set<string>();
  for (const { name, dependsOn = [], includes = [] } of subtasks) {
    for (const other of [...dependsOn, ...includes].filter((other) => !earlier.has(other))) {
      folder.error("unknown-group", `${name} depends on ${other}, which does not come before it`, { file });
    }
    if (earlier.has(name)) folder.error("invalid-value", `${name} is listed twice`, { file });
    earlier.add(name);
  }
}

/** A test that an earlier subtask already has is shared through `includes`, unless it has points of its own here. */
function planTests(folder: PackageFolder, subtasks: StatedSubtask[], file: string): Pick<Problem, "plan" | "groups"> {
  const names = new UniqueNames();
  const planned = new Map<string, PlannedTest>();
  const plan: PlannedTest[] = [];
  const asSaved = pathFinder(folder);
  const groups = subtasks.map(({ name: group, points, aggregation, tests, dependsOn = [], includes = [] }): Group => {
    const isPriced = aggregation === "sum" && new Set(tests.map((test) => test.points)).size > 1;
    const borrowed: string[] = [];
    for (const test of tests) {
      const key = JSON.stringify([test.input, test.answer]);
      const earlier = planned.get(key);
      if (earlier && aggregation !== "sum") {
        if (earlier.group !== group) borrowed.push(earlier.name);
        continue;
      }
      const stem = test.name ?? basename(test.input ?? test.answer ?? "").replace(/\.(in|txt)$/i, "");
      const added = {
        name: names.claim(`${group === "sample" ? group : "secret"}/${shortName(stem)}`),
        group,
        origin: { file },
        input: dataAt(folder, test.input && asSaved(test.input), "the input", file),
        answer: dataAt(folder, test.answer && asSaved(test.answer), "the answer", file),
        points: isPriced ? test.points : undefined,
      };
      plan.push(added);
      planned.set(key, added);
    }
    const worth = Number(points.toFixed(7));
    return { ...plainGroup(group), points: worth, aggregation, dependsOn, includes: [...includes, ...borrowed] };
  });
  return { plan, groups };
}

/** Settings made on Windows may spell a path in another letter case than its file has. */
function pathFinder(folder: PackageFolder): (written: string) => string {
  let byLowerCase: Map<string, string[]> | undefined;
  return (written) => {
    if (leadsOut(normalPath(written)) || folder.find(written)) return written;
    if (!byLowerCase) {
      byLowerCase = new Map();
      for (const { path } of folder.files(".", () => false))
        byLowerCase.set(path.toLowerCase(), [...(byLowerCase.get(path.toLowerCase()) ?? []), path]);
    }
    const [only, second] = byLowerCase.get(normalPath(written).toLowerCase()) ?? [];
    return only && !second ? only : written;
  };
}

function dataAt(folder: PackageFolder, path: string | undefined, role: string, file: string): StoredText {
  const entry = path === undefined ? undefined : folder.require(path, role, { file });
  if (entry?.isFolder) folder.error("missing-file", `${role} ${path} is a folder`, { file });
  return entry ? storedText(entry) : { kind: "inline", text: "" };
}

function commonLimit(folder: PackageFolder, tests: StatedTest[], key: keyof typeof LIMITS, file: string): number {
  const { word, option, most, show } = LIMITS[key];
  const refuse = (cause: string): number => {
    const given = folder.options[option];
    if (given === undefined) folder.error(`unknown-${word}-limit`, `${cause}. Give one with --${word}-limit`, { file });
    return given ?? most;
  };
  const values = [...new Set(tests.map((test) => Math.ceil(test[key] ?? Number.NaN)))];
  const [first = 0, second] = values;
  if (values.some(Number.isNaN)) return refuse(`a test has no ${word} limit`);
  if (second !== undefined) {
    return refuse(`the tests have different ${word} limits, such as ${show(first)} and ${show(second)}`);
  }
  return first > 0 && first <= most ? first : refuse(`the ${word} limit must be above 0 and at most ${show(most)}`);
}
