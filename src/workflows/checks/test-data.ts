import { UNKNOWN_BOUND, usesTestlib } from "../../judge/jury/testlib-bounds.ts";
import { mergeBounds } from "../../judge/jury/worker/bounds.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { BoundReach } from "../../model/judgement.ts";
import type { Problem } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";

const MOST_NAMED = 5;

/** Only within a group: repeating a test in another group, or a sample among the secret tests, is common practice. */
export function duplicateTests({ tests }: TestData): Diagnostic[] {
  const firstNames = new Map<string, string>();
  const duplicates: Diagnostic[] = [];
  for (const { name, group, input, planned } of tests) {
    const first = firstNames.get(`${input.hash} ${group}`);
    if (first) duplicates.push(warning("duplicate-test", `${name} is a duplicate of ${first}`, planned.origin));
    else firstNames.set(`${input.hash} ${group}`, name);
  }
  const more = duplicates.length - MOST_NAMED;
  return more > 0
    ? [...duplicates.slice(0, MOST_NAMED), warning("duplicate-test", `${more} more tests are duplicates`)]
    : duplicates;
}

export function equalAnswers({ tests, jury }: TestData): Diagnostic[] {
  const distinct = (part: "input" | "answer"): number => new Set(tests.map((test) => test[part].hash)).size;
  if (jury.programs.interactor || jury.problem.passes || distinct("answer") > 1 || distinct("input") < 2) return [];
  return [warning("equal-answers", `all ${tests.length} tests have the same answer, so printing it passes`)];
}

export function unreachedBounds(data: TestData): Diagnostic[] {
  const { all } = data.validators;
  const file = (all.find(({ isGrammar }) => isGrammar) ?? all.find(({ program }) => usesTestlib(program.executable)))
    ?.program.path;
  const show = (end: string, value: string): string => `${end} value${value === UNKNOWN_BOUND ? "" : `, ${value}`}`;
  return reachedBounds(data.jury.problem, data).flatMap(({ name, group, low, high, reachedLow, reachedHigh }) => {
    const missed = [!reachedLow && show("lowest", low), !reachedHigh && show("highest", high)].filter(Boolean);
    if (missed.length === 0) return [];
    const message = `no test${group ? ` in ${group}` : ""} takes ${name} to its ${missed.join(", or its ")}`;
    return [warning("unreached-bound", message, { file })];
  });
}

/** The whole problem's bounds, and the upper bounds that a group lowers for itself. */
export function reachedBounds(problem: Problem, { bounds }: TestData): BoundReach[] {
  const overall = mergeBounds([...bounds.values()].flat());
  const widest = new Map(overall.map(({ name, high }) => [name, high]));
  const narrowed = problem.groups
    .filter(({ name, constants }) => name !== "sample" && Object.keys(constants).length > 0)
    .flatMap(({ name: group }) =>
      mergeBounds(bounds.get(group) ?? [])
        .filter(({ name, high }) => high !== widest.get(name))
        .map((reach) => ({ ...reach, group, reachedLow: true })),
    );
  return [...overall, ...narrowed];
}
