import { SolutionRunner, toResult } from "../../judge/solution-runner.ts";
import { error, type StageResult } from "../../model/diagnostic.ts";
import type { JudgingSetup } from "../judging/setup.ts";
import type { OpenPackage } from "../open-package.ts";
import { bySize, type Candidate, distinct, type KnownInputs } from "../search/candidate.ts";
import { interleave } from "../search/explore/themes.ts";
import type { Solver } from "../search/trusted.ts";
import type { Findings } from "./exploration.ts";
import { LARGE_PROBES } from "./large-search.ts";
import { isNative, type MutantRunner, type Probe } from "./mutant-runner.ts";

/** How many small inputs a survivor is tried on, by what one run costs. */
const SMALL_PROBES = { batched: 400, native: 300, interpreted: 100 };

export interface NewInputs {
  findings: Findings[];
  suite: Candidate[];
}

/** A stored test, with the reference's time on it. */
export interface TestProbe extends Probe {
  cpuMs: number;
}

/** Times the reference on each distinct test, smallest first. */
export async function timeTests(
  { services, storedRuns }: OpenPackage,
  { jury, limits }: JudgingSetup,
  { stored }: KnownInputs,
  { executable, path }: Solver,
): Promise<StageResult<TestProbe[]>> {
  const runner = new SolutionRunner(jury, executable, { limits, store: storedRuns });
  const candidates = distinct(stored, ({ test }) => [
    test.input.hash,
    test.answer.hash,
    test.checkerArgs,
    test.comparison,
    test.constants,
  ]).sort(bySize);
  const results = await services.sandbox.map(candidates, ({ test }, turn) => runner.judge(test, turn).then(toResult));
  const failure = results.find(({ verdict }) => verdict !== "AC");
  if (failure) {
    const message = `cannot be audited, since it gets ${failure.verdict} on ${failure.name}: ${failure.message}`;
    return {
      diagnostics: [error("reference-failed", message, { file: path, reproduce: ["run", path, failure.name] })],
    };
  }
  const value = candidates.map((candidate, place) => {
    const cpuMs = results[place]?.cpuMs ?? 0;
    return { candidate, cpuMs, answered: async () => ({ test: candidate.test, cpuMs }) };
  });
  return { value, diagnostics: [] };
}

/**
 * The new inputs that every survivor is tried on. The suite's inputs come first, so that a hole that the suite closes
 * needs no other test.
 */
export async function makeProbes(
  runner: MutantRunner,
  { executable }: Solver,
  tests: Probe[],
  { findings, suite }: NewInputs,
): Promise<Probe[]> {
  const isBatched = tests.some(({ expected }) => expected);
  const count = SMALL_PROBES[isBatched ? "batched" : isNative(executable) ? "native" : "interpreted"];
  const large = findings.flatMap((one) => one.large.slice(0, LARGE_PROBES).map(({ probe }) => probe));
  // Those that showed something new, as many others, and magnified ones against rounding. Where the reference
  // failed, a real run says why.
  const ranked = findings.flatMap(({ small }) => [
    small.filter(({ isNew }) => isNew).reverse(),
    small.filter(({ isNew, magnified }) => !isNew && !magnified),
    small.filter(({ isNew, magnified }) => !isNew && magnified),
  ]);
  const others = interleave(ranked)
    .slice(0, count)
    .map(({ candidate }) => candidate);
  const small = [...suite.filter(({ reason }) => !reason).sort(bySize), ...others.sort(bySize)];
  const known = new Set(tests.map(({ candidate }) => candidate.input.hash));
  const all = [...small.map((one) => runner.toProbe(one)), ...large];
  const probes = distinct(all, ({ candidate }) => candidate.input.hash).filter(
    ({ candidate }) => !known.has(candidate.input.hash),
  );
  if (isBatched) await runner.prepareBatches(probes);
  return probes;
}
