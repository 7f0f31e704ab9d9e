import type { Judgement, TestResult } from "../model/judgement.ts";
import type { Expectation } from "../model/problem.ts";
import type { TestSets } from "./test-sets.ts";

export interface Mismatch {
  message: string;
  /** The test that shows the mismatch, if there is one. */
  test?: string;
}

const SCORE_SLACK = 1e-6;

/**
 * How a solution differs from its declared result. With `partial`, only some tests ran, so it is no mismatch if none of
 * them failed.
 */
export function findMismatch(
  judgement: Judgement,
  expectation: Expectation,
  sets: TestSets,
  partial = false,
): Mismatch | undefined {
  const { scope, permitted, required, declaredBy } = expectation;
  const inScope = new Set(sets.members(scope).map(({ name }) => name));
  const judged = judgement.tests.filter(({ name }) => inScope.has(name));
  // Later tests may have run for a score or for `--all`, which must not change the outcome.
  const deciding = judged.findIndex((result) => settles(expectation, result));
  const results = deciding < 0 ? judged : judged.slice(0, deciding + 1);
  const where = scope === undefined ? "" : ` in ${scope}`;
  const declared = `expected ${(required ?? permitted).join(" or ")}${where} (${declaredBy})`;

  const stray = results.find((result) => !permitted.includes(result.verdict));
  if (stray && !(scope === undefined && !required && isGradedPerfect(judgement))) {
    const cause = stray.message ? `: ${stray.message}` : "";
    return { message: `${declared}, but got ${stray.verdict} on ${stray.name}${cause}`, test: stray.name };
  }
  if (partial) return undefined;
  if (required && !results.some((result) => required.includes(result.verdict))) {
    const other = results.find(({ verdict }) => verdict !== "AC");
    const outcome = other ? `got only ${other.verdict}, first on ${other.name}` : `passed every test${where}`;
    return { message: `${declared}, but ${outcome}`, test: other?.name };
  }
  return scoreMismatch(judgement, expectation, where);
}

export function mustPassAll({ scope, permitted }: Expectation): boolean {
  return scope === undefined && permitted.join() === "AC";
}

/** Some formats count too much output as too much time. */
export function mustBeSlow({ required }: Expectation): boolean {
  return required?.filter((verdict) => verdict !== "OLE").join() === "TLE";
}

/** Whether a result meets or breaks an expectation, so that it needs no later test. */
export function settles({ permitted, required }: Expectation, { verdict }: TestResult): boolean {
  return verdict !== "AC" && (!permitted.includes(verdict) || (required?.includes(verdict) ?? true));
}

/** Legacy graders may overlook a failed test, as `ignore_sample` does, and their verdict is final. */
function isGradedPerfect({ gradedVerdict, score, maxScore }: Judgement): boolean {
  return gradedVerdict === "AC" && score === maxScore;
}

function scoreMismatch(judgement: Judgement, expectation: Expectation, where: string): Mismatch | undefined {
  const { scope, score: range, imperfect, declaredBy } = expectation;
  const { score = 0, maxScore } = judgement.groups?.find(({ name }) => name === scope) ?? judgement;
  if (range && (score < range[0] - SCORE_SLACK || score > range[1] + SCORE_SLACK)) {
    const wanted = range[0] === range[1] ? `${range[0]}` : `${range[0]} to ${range[1]}`;
    return { message: `expected a score of ${wanted}${where} (${declaredBy}), but scored ${score}` };
  }
  if (!imperfect) return undefined;
  const verdict = judgement.gradedVerdict ?? "AC";
  if (verdict === "AC" && score !== maxScore) return undefined;
  const outcome = verdict === "AC" ? `got all ${score} points` : `was graded ${verdict}`;
  return { message: `expected a partial score (${declaredBy}), but ${outcome}` };
}
