import { readFileSync } from "node:fs";
import type { TestRun } from "../../judge/solution-runner.ts";
import type { JudgeTest } from "../../judge/test.ts";
import type { Executable } from "../../languages/executable.ts";
import { runBatch } from "../../languages/mutants/batch.ts";
import type { Limits } from "../../model/problem.ts";
import type { Candidate } from "../search/candidate.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { describeTrustedFailure, type Solver } from "../search/trusted.ts";

/** A run in a batch counts as passed only within this share of the time limit. */
const BATCH_TIME_SHARE = 0.6;
const LARGEST_BATCHED = 4 * SMALL_BYTES;
/** Each time that a batch stops early, one in this many of the remaining new inputs is kept. */
const THINNING = 3;
/** On a new input, a mutant is too slow only at this many times the limit, so that it is too slow on every run. */
const CLEARLY_SLOW = 2;
/** Undefined behaviour may differ from run to run. */
const RUNS_OF_NATIVE_CODE = 3;

/** An input that mutants are run on: a stored test, or a new input. */
export interface Probe {
  candidate: Candidate;
  /** The test that it makes, and the reference's time on it. Undefined where the reference fails. */
  answered(): Promise<{ test: JudgeTest; cpuMs: number } | undefined>;
  /** The hash of the reference's output, where mutants can run on this input in a batch. */
  expected?: string;
}

export interface MutantRun extends TestRun {
  probe: Probe;
}

/** Runs mutants on probes, under the problem's limits. */
export class MutantRunner {
  readonly search: SearchRunner;
  readonly limits: Limits;
  readonly #reference: Solver;

  constructor(search: SearchRunner, limits: Limits, reference: Solver) {
    this.search = search;
    this.limits = limits;
    this.#reference = reference;
  }

  /** The reference's time limit, after its language's factor. */
  get referenceTimeMs(): number {
    return this.#reference.executable.scale(this.limits).timeMs * this.search.services.timeScale;
  }

  using(search: SearchRunner): MutantRunner {
    return new MutantRunner(search, this.limits, this.#reference);
  }

  /** The reference runs on a new input once, when its answer is first needed. */
  toProbe(candidate: Candidate): Probe {
    const answer = async (): ReturnType<Probe["answered"]> => {
      const trial = await this.search.answer(this.#reference.executable, candidate, this.limits);
      if (trial.ruling.verdict === "AC") return { test: trial.test, cpuMs: trial.execution.measurement.cpuMs };
      this.search.warn(describeTrustedFailure(this.#reference, trial));
      return undefined;
    };
    let answered: ReturnType<Probe["answered"]> | undefined;
    return { candidate, answered: () => (answered ??= answer()) };
  }

  /** Sets `expected` on the small probes that the reference can run in a batch. On a test, it must print the answer. */
  async prepareBatches(probes: Probe[]): Promise<void> {
    const small = this.search.usesStreams ? probes.filter(isSmall) : [];
    const hashes = small.length > 0 ? await this.#runBatch(this.#reference.executable, small) : [];
    for (const [place, probe] of small.entries()) {
      const { test } = probe.candidate;
      if (!test || test.answer.hash === hashes[place]) probe.expected = hashes[place];
    }
  }

  /**
   * Each probe on which a mutant fails, in order. A batch can only show a pass: every failure comes from a real run. A
   * mutant that is slow in a batch, or gives other right answers, is tried on fewer of the new inputs.
   */
  async *failures(mutant: Executable, probes: Probe[]): AsyncGenerator<MutantRun, undefined> {
    let usesBatches = true;
    for (let rest = probes; rest.length > 0; ) {
      const end = rest.findIndex(({ expected }) => !expected);
      const batch = usesBatches ? rest.slice(0, end < 0 ? undefined : end) : [];
      const passed = batch.length > 1 ? (await this.#runBatch(mutant, batch)).length : 0;
      const probe = rest[passed];
      const run = probe && (await this.run(mutant, probe));
      if (hasFailed(run)) yield run;
      rest = rest.slice(passed + 1);
      if (passed >= batch.length) continue;
      if (run?.ruling.verdict === "AC" && run.execution.output.hash !== probe?.expected) usesBatches = false;
      const last = rest.length - 1;
      rest = rest.filter(
        ({ candidate, expected }, place) => candidate.test || !expected || (last - place) % THINNING === 0,
      );
    }
  }

  /** Leaves out the probes that a mutant in C or C++ passes in a quick run. */
  async notPassed(mutant: Executable, probes: Probe[]): Promise<Probe[]> {
    const { quick, services } = this.search;
    if (!quick.serves(mutant)) return probes;
    const tests = await services.sandbox.map(probes, async (probe) => (await probe.answered())?.test);
    const passed = await quick.screen(mutant, tests, this.limits);
    return probes.filter((_, place) => !passed[place]);
  }

  /** A stored test is judged exactly as `judge` does. Undefined where the probe has no answer. */
  async run(mutant: Executable, probe: Probe): Promise<MutantRun | undefined> {
    const answered = await probe.answered();
    if (!answered) return undefined;
    const timeMs = this.limits.timeMs * (probe.candidate.test ? 1 : CLEARLY_SLOW);
    return { ...(await this.search.judge(mutant, answered.test, { ...this.limits, timeMs })), probe };
  }

  /** Whether a run on a new input failed by the mutant's own fault, and would fail every time. */
  async showsHole(mutant: Executable, first: MutantRun): Promise<boolean> {
    const runs = [first];
    const wanted = isNative(mutant) && first.ruling.verdict !== "TLE" ? RUNS_OF_NATIVE_CODE : 1;
    const isOwnFailure = ({ ruling }: MutantRun): boolean => ruling.verdict !== "AC" && ruling.verdict !== "JE";
    while (runs.length < wanted && runs.every(isOwnFailure))
      runs.push((await this.run(mutant, first.probe)) as MutantRun);
    return runs.every(isOwnFailure) && this.search.acceptsOwnAnswer(first.test);
  }

  #runBatch(executable: Executable, probes: Probe[]): Promise<string[]> {
    const { services, clock } = this.search;
    const { timeMs, memoryKiB } = executable.scale(this.limits);
    const runs = probes.map(({ candidate, expected }) => ({
      input: readFileSync(candidate.input.location, "latin1"),
      expected,
    }));
    const request = { runs, limits: { timeMs: timeMs * BATCH_TIME_SHARE, memoryKiB }, signal: clock.signal };
    clock.check();
    return runBatch({ sandbox: services.sandbox, scratch: services.cache.scratch }, executable, request);
  }
}

export function hasFailed(run: MutantRun | undefined): run is MutantRun & { ruling: { verdict: FailingVerdict } } {
  return run !== undefined && run.ruling.verdict !== "AC";
}

type FailingVerdict = Exclude<TestRun["ruling"]["verdict"], "AC">;

export function isNative({ language }: Executable): boolean {
  return language === "c" || language === "cpp";
}

function isSmall({ candidate }: Probe): boolean {
  return candidate.input.size <= LARGEST_BATCHED;
}
