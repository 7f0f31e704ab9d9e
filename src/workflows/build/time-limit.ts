import { mustBeSlow, mustPassAll } from "../../judge/expectations.ts";
import { Scopes } from "../../judge/scopes.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { Limits, Solution } from "../../model/problem.ts";
import type { Data } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { type Verified, verifySolution } from "./verify.ts";

/** The time limits under which every solution gets its declared verdict. */
export interface TimeLimitRange {
  /** The slowest run that must pass. */
  aboveMs: number;
  /** The quickest of the solutions that must be too slow. */
  belowMs?: number;
  /** That solution was stopped or not run on every test, so the range may reach further. */
  open?: boolean;
}

/** The package's limits with the caller's overrides. */
export function statedLimits({ problem, options }: Workshop): Limits {
  const { timeMs, memoryKiB } = problem.limits;
  return { ...problem.limits, timeMs: options.timeLimitMs ?? timeMs, memoryKiB: options.memoryLimitKiB ?? memoryKiB };
}

export function derivesTimeLimit({ problem, options }: Workshop): boolean {
  return problem.derivedTime !== undefined && options.timeLimitMs === undefined;
}

/** The limits to judge by. Where the format derives the time limit, this measures the solutions that set it. */
export async function settleLimits(workshop: Workshop, { jury, tests }: Data): Promise<Limits> {
  const { problem, progress } = workshop;
  const limits = statedLimits(workshop);
  if (!problem.derivedTime || !derivesTimeLimit(workshop)) return limits;
  const setters = problem.solutions.filter((solution) => solution.setsTimeLimit);
  const trial = {
    jury,
    scopes: new Scopes(problem, tests),
    limits,
    partial: true,
  };
  progress.expect("judge", setters.length * tests.length);
  const verified = await Promise.all(setters.map((solution) => verifySolution(workshop, solution, trial)));
  const times = verified.flatMap(({ judgement }) => judgement?.tests.filter((test) => !test.stopped) ?? []);
  if (times.length === 0) {
    throw new Refusal(
      "no-time-limit",
      "the time limit follows from the accepted solutions, and none runs here; pass --time-limit",
    );
  }
  const { multiplier, resolutionMs } = problem.derivedTime;
  const slowest = times.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0) / workshop.engine.timeScale;
  return { ...limits, timeMs: Math.max(1, Math.ceil((slowest * multiplier) / resolutionMs)) * resolutionMs };
}

export function timeLimitRange(
  solutions: Solution[],
  verified: Verified[],
  limits: Limits,
  testCount: number,
): TimeLimitRange | undefined {
  const range: TimeLimitRange = { aboveMs: 0 };
  for (const [index, { expectations }] of solutions.entries()) {
    const judgement = verified[index]?.judgement;
    if (!judgement?.tests.length) continue;
    const slowest = judgement.tests.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a));
    const unscaledMs = (slowest.cpuMs * limits.timeMs) / judgement.limits.timeMs;
    if (expectations.some(mustBeSlow)) {
      // One that slept, crashed or ran out of memory shows nothing about how much time it needs.
      const isTimed = slowest.cpuMs > judgement.limits.timeMs || judgement.verdict === "AC";
      if (isTimed && unscaledMs < (range.belowMs ?? Number.POSITIVE_INFINITY)) {
        Object.assign(range, { belowMs: unscaledMs, open: slowest.stopped || judgement.tests.length < testCount });
      }
    } else if (expectations.some(mustPassAll)) {
      range.aboveMs = Math.max(range.aboveMs, unscaledMs);
    }
  }
  return range.aboveMs > 0 ? range : undefined;
}
