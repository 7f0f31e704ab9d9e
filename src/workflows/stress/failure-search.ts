import type { TestRun } from "../../judge/solution-runner.ts";
import type { Turn } from "../../sandbox/spec.ts";
import { bySize, type Candidate, type KnownInputs } from "../search/candidate.ts";
import { HeldContent } from "../search/held-content.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import { shrink } from "../search/shrink.ts";
import { describeTrustedFailure } from "../search/trusted.ts";
import type { PaceMeter, Side } from "./pace.ts";
import type { SolverWithLimits } from "./trusted-solutions.ts";

/** Once a suspect is known to be too slow, more time-outs would only waste the search's time. */
const TIME_SHARE_AFTER_TIMEOUT = 0.2;

/**
 * An input that cannot be shrunk is compared with up to this many later inputs. Batches are limited too, since a source
 * that is running out gives short ones.
 */
const AFTER_FINDING = { inputs: 300, batches: 8 };

/**
 * A program that reads uninitialised memory may behave differently in a quick run. So the first inputs, and one in
 * every 200, always get an ordinary run.
 */
const ORDINARY = { first: 16, every: 200 };

type Source = Pick<InputSource, "next"> & Partial<Pick<InputSource, "pace">>;
type Batch = { own: SearchRunner; candidates: Candidate[] };

export interface Finding {
  candidate: Candidate;
  trial: TestRun;
  /** The size of the input as it was found. */
  foundBytes: number;
  /** The time ran out while it was being shrunk. */
  cutShort?: boolean;
}

/** One search for an input on which a suspect fails, with one trusted solution to answer. */
export class FailureSearch {
  /** The inputs on which the suspect got a verdict. */
  runs = 0;
  /** Those of them that are not stored tests. */
  newRuns = 0;
  /** Some input had an answer or an output that is not empty. */
  sawOutput = false;
  readonly #suspect: SolverWithLimits;
  readonly #trusted: SolverWithLimits | undefined;
  readonly #meter: PaceMeter;
  readonly #onRun: (runs: number) => void;
  #slow: Finding | undefined;
  #hasGivenAnswers = false;
  /** How many inputs could have had a quick run. */
  #offered = 0;
  /** Something timed out on an input of this size. */
  #tooLarge = Infinity;

  constructor(
    suspect: SolverWithLimits,
    trusted: SolverWithLimits | undefined,
    meter: PaceMeter,
    onRun: (runs: number) => void,
  ) {
    this.#suspect = suspect;
    this.#trusted = trusted;
    this.#meter = meter;
    this.#onRun = onRun;
  }

  /** The first failure in the order of the inputs, shrunk. A time-out counts only where nothing else is found. */
  async run(runner: SearchRunner, stored: KnownInputs["stored"], inputSource: Source): Promise<Finding | undefined> {
    this.#hasGivenAnswers = stored.some(({ test }) => test.givenAnswer?.size);
    const coming = batches(runner, stored, this.#trusted && inputSource, this.#meter);
    for await (const { own, candidates } of coming) {
      const slowBefore = this.#slow;
      const found = await this.#search(own, candidates);
      if (found && runner.validators.all.length > 0) return this.#shrink(runner, found);
      // Awaited here, since leaving the loop ends the batches.
      if (found) return await this.#smallest(found, { own, candidates }, coming);
      if (this.#slow === slowBefore) own.discard();
    }
    return this.#slow;
  }

  /** Tries one input, and no other. */
  retry(runner: SearchRunner, candidate: Candidate): Promise<Finding | undefined> {
    return this.#search(runner, [candidate]).then((found) => found ?? this.#slow);
  }

  /**
   * Without a validator, a shrunk input cannot be checked. So this only looks for a smaller one among the sources'
   * inputs.
   */
  async #smallest(first: Finding, current: Batch, coming: AsyncIterator<Batch>): Promise<Finding> {
    let best = first;
    let batch: Batch | undefined = current;
    for (let [seen, count] = [0, 1]; batch; batch = (await coming.next()).value) {
      const { own, candidates }: Batch = batch;
      const untried = candidates.slice(candidates.indexOf(first.candidate) + 1);
      const smaller = untried.filter(({ input }) => input.size < best.candidate.input.size);
      best = (await this.#search(own, smaller.sort(bySize))) ?? best;
      seen += candidates.length;
      if (seen >= AFTER_FINDING.inputs || count++ >= AFTER_FINDING.batches) break;
    }
    return { ...best, cutShort: current.own.clock.expired };
  }

  async #search(runner: SearchRunner, candidates: Candidate[]): Promise<Finding | undefined> {
    const isFinding = (trial: TestRun | undefined): boolean =>
      trial !== undefined && !/AC|TLE/.test(trial.ruling.verdict);
    let timedOut = this.#slow !== undefined;
    const attempt = async (candidate: Candidate, { onStart }: Turn): Promise<TestRun | undefined> => {
      // A stored test has its answer, so a slow trusted solution is no reason to skip it.
      if (candidate.input.size >= this.#tooLarge && (timedOut || !candidate.test)) return undefined;
      const trial = await runner.clock.within(async () => {
        const run = await this.#try(runner, candidate, timedOut ? TIME_SHARE_AFTER_TIMEOUT : 1, onStart);
        // So far, only quick runs of the validators may have seen it.
        const needsValidating = run && run.ruling.verdict !== "AC" && candidate.input instanceof HeldContent;
        return needsValidating && !(await runner.isValid(candidate)) ? undefined : run;
      });
      timedOut ||= trial?.ruling.verdict === "TLE";
      if (trial?.test.answer.size || trial?.execution.output.size) this.sawOutput = true;
      if (trial) this.#onRun(++this.runs);
      return trial;
    };
    const runsBefore = this.runs;
    const passed = (await runner.clock.within(() => this.#screen(runner, candidates))) ?? [];
    const open = candidates.filter((_, place) => !passed[place]);
    const trials = await runner.services.sandbox.map(open, attempt, isFinding);
    const findingAt = (place: number): Finding | undefined => {
      const [candidate, trial] = [open[place], trials[place]];
      return candidate && trial && { candidate, trial, foundBytes: candidate.input.size };
    };
    const found = findingAt(trials.findIndex(isFinding));
    const passedCount = passed.slice(0, found && candidates.indexOf(found.candidate)).filter(Boolean).length;
    this.runs = runsBefore + passedCount + trials.filter(Boolean).length;
    this.newRuns += passedCount + trials.filter((trial, place) => trial && !open[place]?.test).length;
    if (passedCount > 0) this.#onRun(this.runs);
    this.#slow ??= findingAt(trials.findIndex((trial) => trial?.ruling.verdict === "TLE"));
    return found;
  }

  /** For each candidate, true if quick runs show that the suspect passes it. */
  async #screen(runner: SearchRunner, candidates: Candidate[]): Promise<boolean[]> {
    const { quick } = runner;
    const [suspect, trusted] = [this.#suspect, this.#trusted];
    if (!trusted || !quick.serves(suspect.executable) || !quick.serves(trusted.executable)) return [];
    const isScreened = ({ test, input }: Candidate): boolean =>
      !test && input.size < this.#tooLarge && ++this.#offered > ORDINARY.first && this.#offered % ORDINARY.every > 0;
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

  async #shrink(runner: SearchRunner, found: Finding): Promise<Finding> {
    if (!this.#trusted) return found;
    const { smaller, finished } = await shrink(runner, found.candidate, async (own, candidate) => {
      const trial = await this.#try(own, candidate, 1);
      return trial?.ruling.verdict === found.trial.ruling.verdict ? trial : undefined;
    });
    return { ...found, ...(smaller && { candidate: smaller.candidate, trial: smaller.failure }), cutShort: !finished };
  }

  /** Undefined where the input gives no verdict. `timeShare` is the share of the time limit that the suspect gets. */
  async #try(
    runner: SearchRunner,
    candidate: Candidate,
    timeShare: number,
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
    if (test.input.size <= SMALL_BYTES) this.#meter.add(side, execution.measurement.cpuMs);
    if (ruling.verdict === "TLE") this.#tooLarge = Math.min(this.#tooLarge, Math.max(test.input.size, SMALL_BYTES));
  }
}

/** A few small inputs, then the stored tests, then new inputs without end. Each batch is made while the last is tried. */
async function* batches(
  runner: SearchRunner,
  stored: Candidate[],
  inputSource: Source | undefined,
  meter: PaceMeter,
): AsyncGenerator<Batch> {
  const fetch = async (): Promise<Batch | undefined> => {
    const own = runner.fork();
    const candidates = inputSource && (await runner.clock.within(() => inputSource.next(own)));
    return candidates && { own, candidates };
  };
  const first = await fetch();
  if (first) yield first;
  yield { own: runner.fork(), candidates: stored.toSorted(bySize) };
  if (inputSource && !runner.clock.expired) inputSource.pace = meter.read().pace;
  for (let batch = await fetch(); batch; ) {
    const coming = fetch();
    // After a finding this is never awaited, so its failure must not go unhandled.
    coming.catch(() => {});
    yield batch;
    batch = await coming;
  }
}
