import type { TestResult } from "../model/judgement.ts";
import type { Expectation, GradedFolder, Problem } from "../model/problem.ts";
import { settles } from "./expectations.ts";
import type { JudgeTest } from "./test.ts";
import type { TestSets } from "./test-sets.ts";

/** A question about some tests, such as a group's score, that one result may settle. */
interface Question {
  tests: readonly { name: string }[];
  settledBy(result: TestResult): boolean;
}

/** Says which tests are still worth running: those that can still change a verdict, a score or an expectation. */
export class EarlyStop {
  readonly #byTest = new Map<string, { settledBy: Question["settledBy"]; settledAt: number }[]>();

  constructor(problem: Problem, sets: TestSets<JudgeTest>, expectations: Expectation[]) {
    const questions = [
      { tests: sets.members(undefined), settledBy: failed },
      ...scoringQuestions(problem, sets),
      ...expectations.map((expectation) => ({
        tests: sets.members(expectation.scope),
        settledBy: (result: TestResult) => settles(expectation, result),
      })),
    ];
    for (const { tests, settledBy } of questions) {
      const state = { settledBy, settledAt: Number.POSITIVE_INFINITY };
      for (const { name } of tests) this.#byTest.set(name, [...(this.#byTest.get(name) ?? []), state]);
    }
  }

  wanted(name: string, index: number): boolean {
    return this.#byTest.get(name)?.some(({ settledAt }) => index <= settledAt) ?? false;
  }

  learn(result: TestResult, index: number): void {
    for (const state of this.#byTest.get(result.name) ?? []) {
      if (index < state.settledAt && state.settledBy(result)) state.settledAt = index;
    }
  }
}

function failed(result: TestResult): boolean {
  return result.verdict !== "AC";
}

function scoringQuestions({ scoring, groups }: Problem, sets: TestSets<JudgeTest>): Question[] {
  if (scoring.kind === "pass-fail") return [];
  if (scoring.kind === "graded") return folderQuestions(scoring.tree);
  return groups.map((group) => {
    const prerequisites = sets.prerequisites(group).flatMap(({ name }) => sets.members(name));
    const mustPass = new Set(prerequisites.map(({ name }) => name));
    const sums = group.aggregation === "sum" && group.points > 0;
    const costsAll = (result: TestResult): boolean => !sums && (group.aggregation === "all" || !result.fraction);
    return {
      tests: [...prerequisites, ...sets.members(group.name)],
      settledBy: (result) => failed(result) && (mustPass.has(result.name) || costsAll(result)),
    };
  });
}

function folderQuestions({ children, onReject }: GradedFolder): Question[] {
  const tests = children.filter((child) => typeof child === "string").map((name) => ({ name }));
  const inner = children.flatMap((child) => (typeof child === "string" ? [] : folderQuestions(child)));
  return [{ tests, settledBy: (result) => onReject === "break" && failed(result) }, ...inner];
}
