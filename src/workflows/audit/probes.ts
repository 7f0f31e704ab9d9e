import { SolutionRunner, toResult } from "../../judge/solution-runner.ts";
import { error, type StageResult } from "../../model/diagnostic.ts";
import type { JudgingSetup } from "../judging/setup.ts";
import type { OpenPackage } from "../open-package.ts";
import { bySize, type Candidate, distinct, type KnownInputs } from "../search/candidate.ts";
import type { Scale } from "../search/input-maker.ts";
import type { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Solver } from "../search/trusted.ts";
import { isNative, isSmall, type MutantRunner, type Probe } from "./mutant-runner.ts";

/** How many small inputs a survivor is tried on, by what one run costs. */
const SMALL_PROBES = { batched: 400, native: 300, interpreted: 100 };
/** How many inputs of each scale a survivor is tried on, for every hundred small ones, and how many bytes at most. */
const QUOTAS: [Scale, inputs: number, bytes: number][] = [
  ["small", 100, Infinity],
  ["medium", 12, 2 * 2 ** 20],
  ["largest", Infinity, Infinity],
  ["large", 2, 4 * 2 ** 20],
];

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

/** The new inputs that every survivor is tried on, smallest first. */
export async function makeProbes(
  runner: MutantRunner,
  inputSource: InputSource,
  { executable }: Solver,
  tests: Probe[],
): Promise<Probe[]> {
  const isBatched = tests.some(({ expected }) => expected);
  const kind = isBatched ? "batched" : isNative(executable) ? "native" : "interpreted";
  const known = new Set(tests.map(({ candidate }) => candidate.input.hash));
  const inputs = await gatherInputs(runner.search, inputSource, SMALL_PROBES[kind]);
  const probes = inputs.filter(({ input }) => !known.has(input.hash)).map((one) => runner.toProbe(one));
  // Started now, or a lone survivor would wait for these one by one.
  for (const probe of probes.filter((one) => !isSmall(one))) probe.answered().catch(() => {});
  if (isBatched) await runner.prepareBatches(probes);
  return probes;
}

/** They follow from the seed, and not from the tests or the clock, so a second audit tries no input that is new. */
async function gatherInputs(search: SearchRunner, inputSource: InputSource, small: number): Promise<Candidate[]> {
  const inputs: Candidate[] = [];
  for (const [scale, share, bytes] of QUOTAS) {
    // Random large inputs cost much and add little to the largest.
    if (scale === "large" && inputs.some(({ input }) => input.size > bytes / 4)) break;
    const taken: Candidate[] = [];
    const wanted = Math.ceil((share * small) / 100);
    while (taken.length < wanted && taken.reduce((sum, { input }) => sum + input.size, 0) < bytes) {
      const batch = await inputSource.next(search, scale);
      if (!batch) break;
      taken.push(...batch);
    }
    inputs.push(...taken.slice(0, wanted));
  }
  return inputs.sort(bySize);
}
