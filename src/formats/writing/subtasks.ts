import { type PackedTest, type Subtask, Unsupported } from "../../model/packed.ts";

export function totalPoints({ subtasks }: { subtasks: Subtask[] }): number {
  return subtasks.reduce((sum, { points }) => sum + points, 0);
}

/** For a judge that always scores: a problem without points is worth 100, all or nothing. */
export function wholeProblem({ tests }: { tests: PackedTest[] }): Subtask {
  return { name: "all", points: 100, aggregation: "all", tests, prerequisites: [] };
}

const members = new WeakMap<PackedTest[], Set<PackedTest>>();

/** Whether a test is the subtask's own, and not only a prerequisite's. */
export function isOwnTest({ tests }: Subtask, test: PackedTest): boolean {
  const own = members.get(tests) ?? new Set(tests);
  members.set(tests, own);
  return own.has(test);
}

/** What each test of a subtask that sums can earn. */
export function worths({ name, points, tests }: Subtask): number[] {
  const own = tests.map((test) => (test.group === name ? test.points : undefined));
  const claimed = own.reduce((sum: number, worth) => sum + (worth ?? 0), 0);
  const share = Math.max(0, points - claimed) / own.filter((worth) => worth === undefined).length;
  return own.map((worth) => worth ?? share);
}

/** For a judge without dependencies: the subtask's own tests, and those of the subtasks that it depends on. */
export function withPrerequisites(subtask: Subtask, judge: string): PackedTest[] {
  const { name, tests, prerequisites, aggregation, points } = subtask;
  if (points === 0) return tests;
  if (aggregation === "sum" && prerequisites.length > 0) {
    throw new Unsupported(
      "export-scoring",
      `${judge} cannot make the sum of ${name} depend on ${prerequisites[0]?.name}; change the group, or pass --pass-fail`,
    );
  }
  return [...new Set([...prerequisites.flatMap((other) => other.tests), ...tests])];
}

/** The subtasks that score, and one for the tests that count in none of them. */
export function scoringAndRest(subtasks: Subtask[], judge: string): (Subtask & { original: Subtask })[] {
  const scoring = subtasks
    .filter(({ points }) => points > 0)
    .map((subtask) => ({ ...subtask, tests: withPrerequisites(subtask, judge), prerequisites: [], original: subtask }));
  const counted = new Set(scoring.flatMap(({ tests }) => tests));
  const tests = [...new Set(subtasks.flatMap((subtask) => subtask.tests))].filter((test) => !counted.has(test));
  const rest: Subtask = { name: "unscored", points: 0, aggregation: "min", tests, prerequisites: [] };
  return tests.length > 0 ? [{ ...rest, original: rest }, ...scoring] : scoring;
}

/** Rounds each share to a whole number, so that the results add up to the rounded total. */
export function roundShares(shares: number[]): number[] {
  let [exact, given] = [0, 0];
  return shares.map((share) => {
    exact += share;
    const next = Math.round(exact) - given;
    given += next;
    return next;
  });
}

export function isWhole(points: number): boolean {
  return Math.abs(points - Math.round(points)) < 1e-9;
}
