import { type GroupResult, shownVerdict, type TestResult } from "../model/judgement.ts";
import type { Group, Problem } from "../model/problem.ts";
import type { JudgeTest } from "./test.ts";
import type { TestSets } from "./test-sets.ts";

type Weighted = Pick<JudgeTest, "name" | "group" | "points">;

/** Each group's verdict and score. A test that was not run earns nothing. */
export function scoreGroups(problem: Problem, sets: TestSets<JudgeTest>, results: TestResult[]): GroupResult[] {
  const byName = new Map(results.map((result) => [result.name, result]));
  const firstFailure = (group: Group): TestResult | undefined =>
    sets
      .members(group.name)
      .map((test) => byName.get(test.name))
      .find((result) => result !== undefined && result.verdict !== "AC");
  return problem.groups
    .filter((group) => sets.members(group.name).length > 0)
    .map((group) => {
      const blocked = sets.prerequisites(group).map(firstFailure).find(Boolean);
      const verdict = (firstFailure(group) ?? blocked)?.verdict ?? "AC";
      const score = blocked ? 0 : earned(group, sets.members(group.name), byName);
      const tests = sets.members(group.name).flatMap(({ name }) => byName.get(name) ?? []);
      const isPartial = score > 0 && shownVerdict({ verdict, tests }) === "partial";
      return {
        name: group.name,
        verdict,
        score: roundScore(score),
        maxScore: group.points,
        ...(isPartial && { isPartial }),
      };
    });
}

/** Shares such as a third must add up to whole points again. */
export function roundScore(score: number): number {
  return Number(score.toPrecision(12));
}

/** An ICPC checker accepts, and may then scale the score down. */
function passedInFull(result: TestResult | undefined): boolean {
  return result?.verdict === "AC" && (result.fraction ?? 1) >= 1;
}

function earned(group: Group, tests: readonly JudgeTest[], results: Map<string, TestResult>): number {
  if (group.aggregation === "all") {
    return tests.every((test) => passedInFull(results.get(test.name))) ? group.points : 0;
  }
  const worthOf = worthIn(group, tests);
  const scores = tests.map((test) => {
    const result = results.get(test.name);
    return result?.points ?? worthOf(test) * (result?.fraction ?? (result?.verdict === "AC" ? 1 : 0));
  });
  return scores.reduce((a, b) => (group.aggregation === "min" ? Math.min(a, b) : a + b));
}

/**
 * In a group that sums, tests with no points of their own share the remaining points. In any other group, each test is
 * worth all of the group's points.
 */
function worthIn(group: Group, tests: readonly Weighted[]): (test: Weighted) => number {
  if (group.aggregation !== "sum") return () => group.points;
  const ownWorth = (test: Weighted): number | undefined => (test.group === group.name ? test.points : undefined);
  const claimed = tests.reduce((sum, test) => sum + (ownWorth(test) ?? 0), 0);
  const share = Math.max(0, group.points - claimed) / tests.filter((test) => ownWorth(test) === undefined).length;
  return (test) => ownWorth(test) ?? share;
}

/** By name, the most that each test can earn in any group. */
export function testWorths(problem: Problem, sets: TestSets<Weighted>): Map<string, number> {
  const worths = new Map<string, number>();
  for (const group of problem.scoring.kind === "subtasks" ? problem.groups : []) {
    const tests = sets.members(group.name);
    const worthOf = worthIn(group, tests);
    for (const test of tests) worths.set(test.name, Math.max(worths.get(test.name) ?? 0, worthOf(test)));
  }
  return worths;
}
