import { bySize, type Candidate } from "../search/candidate.ts";
import type { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import { METHODS, type Method } from "./large-methods.ts";
import type { LargeSource } from "./large-source.ts";
import type { PaceMeter } from "./pace.ts";
import { type Activity, shareTime } from "./share-time.ts";
import type { Finding, Trials } from "./trials.ts";

/**
 * An input that cannot be shrunk is compared with up to this many later inputs. Batches are limited too, since a source
 * that is running out gives short ones.
 */
const AFTER_FINDING = { inputs: 300, batches: 8 };

/**
 * Most faults show on the first small inputs, so large inputs wait until so many have been tried, or for so long after
 * the stored tests.
 */
const OPENING = { inputs: 2000, ms: 1000 };
/** Only a wrong answer is then sought, and small inputs find those best. */
const WEIGHT_AFTER_TIMEOUT = 0.12;

type Batch = { own: SearchRunner; candidates: Candidate[] };

/** Where new inputs come from. Unset where no solution could answer them. */
export interface Sources {
  small: Pick<InputSource, "next"> & Partial<Pick<InputSource, "pace" | "addTime" | "isTimed">>;
  large: LargeSource[];
}

/** One search for an input on which a suspect fails. */
export class FailureSearch {
  /** Timing may have decided what it found. Known once it has ended. */
  isTimed = false;
  readonly #trials: Trials;
  readonly #meter: PaceMeter;
  #isShared = false;
  #found: (Batch & { finding: Finding }) | undefined;

  constructor(trials: Trials, meter: PaceMeter) {
    this.#trials = trials;
    this.#meter = meter;
  }

  /** The first failure. A time-out counts only where nothing else is found. */
  async run(
    runner: SearchRunner,
    stored: Candidate[],
    open: (searching: SearchRunner) => Sources | undefined,
  ): Promise<Finding | undefined> {
    const searching = runner.fork(runner.clock.fork());
    const sources = open(searching);
    const isAlone = (): boolean => !this.#isShared || (sources?.large ?? []).every(({ isSpent }) => isSpent);
    const coming = batches(searching, stored, sources?.small, this.#meter, isAlone);
    const stepSmall = async (): Promise<boolean> => {
      const { value: batch } = await coming.next();
      const started = Date.now();
      if (batch) await this.#search(batch);
      if (batch && !this.#found) sources?.small.addTime?.(batch.candidates, Date.now() - started);
      return batch !== undefined && !this.#found;
    };
    try {
      await this.#share(searching, stepSmall, sources?.large ?? []);
      const found = this.#found;
      if (!found) return this.#trials.slow;
      return runner.validators.all.length > 0 ? found.finding : await this.#smallest(found.finding, found, coming);
    } finally {
      this.isTimed = this.#isShared || sources?.small.isTimed === true;
      searching.clock.end();
    }
  }

  async #share(runner: SearchRunner, stepSmall: () => Promise<boolean>, sources: LargeSource[]): Promise<void> {
    let goesOn = (await stepSmall()) && (await stepSmall());
    const [end, runs] = [Date.now() + OPENING.ms, this.#trials.runs + OPENING.inputs];
    while (goesOn && (sources.length === 0 || (Date.now() < end && this.#trials.runs < runs)))
      goesOn = await stepSmall();
    if (this.#found || sources.length === 0) return;
    this.#isShared = true;
    const { jobs } = runner.services.sandbox;
    const untilFound = (step: Activity["step"]) => async (): Promise<boolean> => {
      const goesOn = await step();
      if (this.#found) runner.clock.end();
      return goesOn && !runner.clock.expired;
    };
    await shareTime(jobs, [
      { weight: () => 1, width: 1, step: untilFound(stepSmall) },
      ...sources.flatMap((source) =>
        METHODS.map((method) => ({
          weight: () => (this.#trials.slow ? WEIGHT_AFTER_TIMEOUT : source.weight(method)) / sources.length,
          // Two steps of one search would often wait for the same compile.
          width: Math.max(method === "large" ? 2 : 1, jobs >> 1),
          step: untilFound(() => this.#stepLarge(runner.fork(), source, method)),
        })),
      ),
    ]);
  }

  async #stepLarge(own: SearchRunner, source: LargeSource, method: Method): Promise<boolean> {
    const offer = await own.clock.within(() => source.next(own, method, this.#trials.tooLarge));
    const candidates = offer ? [offer.candidate] : [];
    await this.#search({ own, candidates }, ({ execution }) => offer?.learn(execution.measurement.cpuMs));
    return !source.isSpent;
  }

  async #search({ own, candidates }: Batch, onTrial?: Parameters<Trials["search"]>[2]): Promise<void> {
    const finding = await this.#trials.search(own, candidates, onTrial);
    if (finding) this.#found ??= { own, candidates, finding };
    else if (!candidates.includes(this.#trials.slow?.candidate as Candidate)) own.discard();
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
      best = (await this.#trials.search(own, smaller.sort(bySize))) ?? best;
      seen += candidates.length;
      if (seen >= AFTER_FINDING.inputs || count++ >= AFTER_FINDING.batches) break;
    }
    return { ...best, cutShort: current.own.clock.expired };
  }
}

/**
 * A few small inputs, then the stored tests, then new inputs without end. While nothing else needs the processors, each
 * batch is made while the last is tried.
 */
async function* batches(
  runner: SearchRunner,
  stored: Candidate[],
  inputSource: Sources["small"] | undefined,
  meter: PaceMeter,
  isAlone: () => boolean,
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
    const coming = isAlone() ? fetch() : undefined;
    // After a finding this is never awaited, so its failure must not go unhandled.
    coming?.catch(() => {});
    yield batch;
    batch = await (coming ?? fetch());
  }
}
