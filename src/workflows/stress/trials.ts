import type { TestRun } from "../../judge/solution-runner.ts";
import type { Turn } from "../../sandbox/spec.ts";
import type { Candidate, KnownInputs } from "../search/candidate.ts";
import { HeldContent } from "../search/held-content.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { shrink } from "../search/shrink.ts";
import { describeTrustedFailure } from "../search/trusted.ts";
import type { PaceMeter, Side } from "./pace.ts";
import type { SolverWithLimits } from "./trusted-solutions.ts";

/** Once a suspect is known to be too slow, more time-outs would only waste the search's time. */
const TIME_SHARE_AFTER_TIMEOUT = 0.2;

/**
 * A program that reads uninitialised memory may behave differently in a quick run. So the first inputs, and one in
 * every 200, always get an ordinary run.
 */
const ORDINARY = { first: 16, every: 200 };

export interface Finding {
  candidate: Candidate;
  trial: TestRun;
  /** The size of the input as it was found. */
  foundBytes: number;
  /** The time ran out while it was being shrunk. */
  cutShort?: boolean;
}

/** Tries inputs on a suspect, with one trusted solution to answer, and remembers what that has shown. */
export class Trials {
  /** The inputs on which the suspect got a verdict. */
  runs = 0;
  /** Those of them that are not stored tests. */
  newRuns = 0;
  /** Some input had an answer or an output that is not empty. */
  sawOutput = false;
  /** The first time-out. */
  slow: Finding | undefined;
  /** Inputs of this size are skipped, since they would time out. */
  tooLarge = Infinity;
  readonly #suspect: SolverWithLimits;
  readonly #trusted: SolverWithLimits | undefined;
  readonly #meter: PaceMeter;
  readonly #onRun: (runs: number) => void;
  readonly #hasGivenAnswers: boolean;
  /** How many inputs could have had a quick run. */
  #offered = 0;
  /** The largest input that the trusted solution has answered. */
  #answeredBytes = 0;
  #trustedTimeOuts = 0;

  constructor(
    suspect: SolverWithLimits,
    trusted: SolverWithLimits | undefined,
    stored: KnownInputs["stored"],
    meter: PaceMeter,
    onRun: (runs: number) => void,
  ) {
    this.#suspect = suspect;
    this.#trusted = trusted;
    this.#hasGivenAnswers = stored.some(({ test }) => test.givenAnswer?.size);
    this.#meter = meter;
    this.#onRun = onRun;
  }

  /** The first failure among the candidates, other than a time-out. `onTrial` hears of each ordinary run. */
  async search(
    runner: SearchRunner,
    candidates: Candidate[],
    onTrial?: (trial: TestRun) => void,
  ): Promise<Finding | undefined> {
    const isFinding = (trial: TestRun | undefined): boolean =>
      trial !== undefined && !/AC|TLE/.test(trial.ruling.verdict);
    let tried = 0;
    let timedOut = this.slow !== undefined;
    const attempt = async (candidate: Candidate, { onStart }: Turn): Promise<TestRun | undefined> => {
      // A stored test has its answer, so a slow trusted solution is no reason to skip it.
      if (candidate.input.size >= this.tooLarge && (timedOut || !candidate.test)) return undefined;
      const trial = await runner.clock.within(async () => {
        const run = await this.try(runner, candidate, timedOut ? TIME_SHARE_AFTER_TIMEOUT : 1, onStart);
        // So far, only quick runs of the validators may have seen it.
        const needsValidating = run && run.ruling.verdict !== "AC" && candidate.input instanceof HeldContent;
        return needsValidating && !(await runner.isValid(candidate)) ? undefined : run;
      });
      timedOut ||= trial?.ruling.verdict === "TLE";
      if (trial?.test.answer.size || trial?.execution.output.size) this.sawOutput = true;
      if (trial) this.#onRun(this.runs + ++tried);
      if (trial) onTrial?.(trial);
      return trial;
    };
    const passed = (await runner.clock.within(() => this.#screen(runner, candidates))) ?? [];
    const open = candidates.filter((_, place) => !passed[place]);
    const trials = await runner.services.sandbox.map(open, attempt, isFinding);
    const findingAt = (place: number): Finding | undefined => {
      const [candidate, trial] = [open[place], trials[place]];
      return candidate && trial && { candidate, trial, foundBytes: candidate.input.size };
    };
    const found = findingAt(trials.findIndex(isFinding));
    const passedCount = passed.slice(0, found && candidates.indexOf(found.candidate)).filter(Boolean).length;
    this.runs += passedCount + trials.filter(Boolean).length;
    this.newRuns += passedCount + trials.filter((trial, place) => trial && !open[place]?.test).length;
    if (passedCount > 0) this.#onRun(this.runs);
    this.slow ??= findingAt(trials.findIndex((trial) => trial?.ruling.verdict === "TLE"));
    return found;
  }

  /** For each candidate, true if quick runs show that the suspect passes it. */
  async #screen(runner: SearchRunner, candidates: Candidate[]): Promise<boolean[]> {
    const { quick } = runner;
    const [suspect, trusted] = [this.#suspect, this.#trusted];
    if (!trusted || !quick.serves(suspect.executable) || !quick.serves(trusted.executable)) return [];
    const isScreened = ({ test, input }: Candidate): boolean =>
      !test && input.size < this.tooLarge && ++this.#offered > ORDINARY.first && this.#offered % ORDINARY.every > 0;
    const screened = candidates.map((candidate) => (isScreened(candidate) ? candidate : undefined));
    const inputs = screened.map((candidate) => candidate?.input);
    const [answered, executions] = await Promise.all([
      quick.answers(trusted.executable, screened, trusted.limits),
      quick.executions(suspect.executable, inputs, suspect.limits),
    ]);
    const tests = answered.map((run) => run?.test);
    if (tests.some((test) => test?.answer.size)) this.sawOutput = true;
    return quick.accepts(tests, executions);
  }

  /** Undefined where the input gives no verdict. `timeShare` is the share of the time limit that the suspect gets. */
  async try(
    runner: SearchRunner,
    candidate: Candidate,
    timeShare = 1,
    onStart?: Turn["onStart"],
  ): Promise<TestRun | undefined> {
    const { executable, limits } = this.#suspect;
    let { test } = candidate;
    if (!test && this.#trusted) {
      const isSuspect = this.#trusted.executable.id === executable.id;
      const answered = await runner.answer(
        this.#trusted.executable,
        candidate,
        isSuspect ? limits : this.#trusted.limits,
        onStart,
      );
      const { verdict } = answered.ruling;
      this.#noteTime("trusted", answered);
      // This run had an empty answer file, which may be why an interactor, or the checker of a pass, rejected it.
      const failedPass = answered.passes !== undefined && (verdict === "WA" || verdict === "JE");
      const failedDialogue = (answered.execution.dialogue?.interactor.verdict ?? "AC") !== "AC";
      const isInDoubt = this.#hasGivenAnswers && (failedPass || failedDialogue);
      if (verdict !== "AC" && isSuspect && !isInDoubt) return answered;
      if (verdict !== "AC" && verdict !== "TLE") runner.warn(describeTrustedFailure(this.#trusted, answered));
      if (verdict !== "AC") return undefined;
      test = answered.test;
    }
    if (!test) return undefined;
    const trial = await runner.judge(executable, test, { ...limits, timeMs: limits.timeMs * timeShare }, onStart);
    this.#noteTime("suspect", trial);
    // Only the real time limit gives a verdict.
    if (trial.ruling.verdict === "TLE" && timeShare < 1) return undefined;
    return !candidate.test && (await runner.blamesAnswer(trial)) ? undefined : trial;
  }

  #noteTime(side: Side, { ruling, test, execution }: TestRun): void {
    const { size } = test.input;
    if (size <= SMALL_BYTES) this.#meter.add(side, execution.measurement.cpuMs);
    if (side === "trusted" && ruling.verdict === "AC") this.#answeredBytes = Math.max(this.#answeredBytes, size);
    if (ruling.verdict !== "TLE") return;
    // A trusted solution that has answered large inputs of this size has only met one of its own worst cases.
    if (side === "trusted" && size > SMALL_BYTES && size <= 2 * this.#answeredBytes) return;
    // One that times out again and again is a brute force, so the size falls ever faster.
    const bytes = side === "trusted" ? size / 4 ** this.#trustedTimeOuts++ : size;
    this.tooLarge = Math.min(this.tooLarge, Math.max(bytes, SMALL_BYTES));
  }
}

/** The smallest input that is found to give the same verdict. Each try of a slow input would take the whole limit. */
export async function shrinkFinding(
  runner: SearchRunner,
  trials: Trials,
  found: Finding,
  budget?: number,
): Promise<Finding> {
  if (found.trial.ruling.verdict === "TLE" || runner.validators.all.length === 0) return found;
  const attempt = async (own: SearchRunner, candidate: Candidate): Promise<TestRun | undefined> => {
    const trial = await trials.try(own, candidate);
    return trial?.ruling.verdict === found.trial.ruling.verdict ? trial : undefined;
  };
  const { smaller, finished } = await shrink(runner, found.candidate, attempt, budget);
  return { ...found, ...(smaller && { candidate: smaller.candidate, trial: smaller.failure }), cutShort: !finished };
}
