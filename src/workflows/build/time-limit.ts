import { mustBeSlow, mustPassAll } from "../../judge/expectations.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { TimeLimitRange } from "../../model/documents.ts";
import type { Limits } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { type VerifiedSolution, verifySolutions } from "./verify-solutions.ts";

/** The limits to judge by. Where the time limit is derived, this measures the solutions that set it. */
export async function settleLimits(opened: OpenPackage, { jury, tests }: TestData): Promise<Limits> {
  const { problem, limits, services } = opened;
  if (!problem.derivedTime) return limits;
  const setters = problem.solutions.filter((solution) => solution.setsTimeLimit);
  const quiet = { ...opened, progress: opened.progress.withoutResults() };
  const verified = await verifySolutions(quiet, setters, {
    jury,
    sets: new TestSets(problem, tests),
    limits,
    partial: true,
  });
  const times = verified.flatMap(({ judgement }) => judgement?.tests.filter((test) => !test.stopped) ?? []);
  if (times.length === 0) {
    const message = "the time limit follows from the accepted solutions, and none runs here; pass --time-limit";
    throw new Refusal("no-time-limit", message);
  }
  const { multiplier, resolutionMs } = problem.derivedTime;
  const slowest = times.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0) / services.timeScale;
  return { ...limits, timeMs: Math.max(1, Math.ceil((slowest * multiplier) / resolutionMs)) * resolutionMs };
}

export function timeLimitRange(
  verified: VerifiedSolution[],
  limits: Limits,
  testCount: number,
): TimeLimitRange | undefined {
  const range: TimeLimitRange = { aboveMs: 0 };
  for (const { expectations, judgement } of verified) {
    if (!judgement?.tests.length) continue;
    const slowest = judgement.tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a));
    const unscaledMs = (slowest.cpuMs * limits.timeMs) / judgement.limits.timeMs;
    // A solution that slept, crashed or ran out of memory does not show how much time it needs.
    const isTimed = slowest.cpuMs > judgement.limits.timeMs || judgement.verdict === "AC";
    if (expectations.some(mustPassAll)) range.aboveMs = Math.max(range.aboveMs, unscaledMs);
    else if (expectations.some(mustBeSlow) && isTimed && unscaledMs < (range.belowMs ?? Infinity)) {
      range.belowMs = unscaledMs;
      range.open = slowest.stopped || judgement.tests.length < testCount;
    }
  }
  return range.aboveMs > 0 ? range : undefined;
}
