import { untilFailure } from "../../judge/in-order.ts";
import type { Lab, Trial } from "../search/lab.ts";
import { shrink } from "../search/shrink.ts";
import { SMALL_BYTES } from "../search/source.ts";
import { bySize, type Collection, type Specimen } from "../search/specimen.ts";
import type { Supply } from "../search/supply.ts";
import { describeMisstep } from "../search/trusted.ts";
import type { Member } from "./panel.ts";

/** Once a suspect is known to be too slow, more time-outs would only eat the search's time. */
const PATIENCE_AFTER_TIMEOUT = 0.2;

export interface Catch {
  specimen: Specimen;
  trial: Trial;
  /** The size of the input as it was found. */
  foundBytes: number;
  /** The time ran out while it was being shrunk. */
  cutShort?: boolean;
}

/** One search for an input on which a suspect fails, with one trusted solution to answer. */
export class Hunt {
  /** The inputs on which the suspect got a verdict. */
  runs = 0;
  readonly #suspect: Member;
  readonly #trusted: Member | undefined;
  readonly #onRun: (runs: number) => void;
  #slow: Catch | undefined;
  #hasGivenAnswers = false;
  /** Something timed out on an input of this size. */
  #tooLarge = Infinity;

  constructor(suspect: Member, trusted: Member | undefined, onRun: (runs: number) => void) {
    this.#suspect = suspect;
    this.#trusted = trusted;
    this.#onRun = onRun;
  }

  /** The first failure in the order of the inputs, shrunk. A time-out counts only where nothing else is found. */
  async run(lab: Lab, stored: Collection["stored"], supply: Supply): Promise<Catch | undefined> {
    this.#hasGivenAnswers = stored.some(({ planned, test }) => planned.answer && test.answer.size > 0);
    for await (const { own, specimens } of batches(lab, stored, this.#trusted && supply)) {
      const slowBefore = this.#slow;
      const found = await this.#search(own, specimens);
      if (found) return this.#shrink(lab, found);
      if (this.#slow === slowBefore) own.discard();
    }
    return this.#slow;
  }

  async #search(lab: Lab, specimens: Specimen[]): Promise<Catch | undefined> {
    const isCaught = (trial: Trial | undefined): boolean => trial !== undefined && !/AC|TLE/.test(trial.ruling.verdict);
    let timedOut = this.#slow !== undefined;
    const attempt = async (specimen: Specimen): Promise<Trial | undefined> => {
      if (specimen.input.size >= this.#tooLarge) return undefined;
      const trial = await lab.clock.within(() => this.#try(lab, specimen, timedOut ? PATIENCE_AFTER_TIMEOUT : 1));
      timedOut ||= trial?.ruling.verdict === "TLE";
      if (trial) this.#onRun(++this.runs);
      return trial;
    };
    const runsBefore = this.runs;
    const trials = await untilFailure(specimens, 2 * lab.engine.sandbox.jobs, attempt, isCaught);
    this.runs = runsBefore + trials.filter(Boolean).length;
    const catchAt = (place: number): Catch | undefined => {
      const [specimen, trial] = [specimens[place], trials[place]];
      return specimen && trial && { specimen, trial, foundBytes: specimen.input.size };
    };
    this.#slow ??= catchAt(trials.findIndex((trial) => trial?.ruling.verdict === "TLE"));
    return catchAt(trials.findIndex(isCaught));
  }

  async #shrink(lab: Lab, found: Catch): Promise<Catch> {
    if (!this.#trusted) return found;
    const { smaller, finished } = await shrink(lab, found.specimen, async (own, specimen) => {
      const trial = await this.#try(own, specimen, 1);
      return trial?.ruling.verdict === found.trial.ruling.verdict ? trial : undefined;
    });
    return { ...found, ...(smaller && { specimen: smaller.specimen, trial: smaller.failure }), cutShort: !finished };
  }

  /** Undefined where the input gives no verdict. `patience` is the share of the time limit that the suspect gets. */
  async #try(lab: Lab, specimen: Specimen, patience: number): Promise<Trial | undefined> {
    const { executable, limits } = this.#suspect;
    let { test } = specimen;
    if (!test && this.#trusted) {
      const isSuspect = this.#trusted.executable.id === executable.id;
      const answered = await lab.answer(this.#trusted.executable, specimen, isSuspect ? limits : this.#trusted.limits);
      const { verdict } = answered.ruling;
      this.#noteTimeout(answered);
      // This run had an empty answer file, which may be why an interactor failed or rejected it.
      const isInDoubt = this.#hasGivenAnswers && (answered.execution.dialogue?.interactor.verdict ?? "AC") !== "AC";
      if (verdict !== "AC" && isSuspect && !isInDoubt) return answered;
      if (verdict !== "AC" && verdict !== "TLE") lab.warn(describeMisstep(this.#trusted, answered));
      if (verdict !== "AC") return undefined;
      test = answered.test;
    }
    if (!test) return undefined;
    const trial = await lab.judge(executable, test, { ...limits, timeMs: limits.timeMs * patience });
    this.#noteTimeout(trial);
    // Only the real time limit gives a verdict.
    if (trial.ruling.verdict === "TLE" && patience < 1) return undefined;
    return !specimen.test && (await lab.blamesAnswer(trial)) ? undefined : trial;
  }

  #noteTimeout({ ruling, test }: Trial): void {
    if (ruling.verdict === "TLE") this.#tooLarge = Math.min(this.#tooLarge, Math.max(test.input.size, SMALL_BYTES));
  }
}

/** A few small inputs, then the stored tests, then new inputs without end. Each batch is made while the last is tried. */
async function* batches(
  lab: Lab,
  stored: Specimen[],
  supply: Supply | undefined,
): AsyncIterable<{ own: Lab; specimens: Specimen[] }> {
  const fetch = async (): Promise<{ own: Lab; specimens: Specimen[] } | undefined> => {
    const own = lab.fork();
    const specimens = supply && (await lab.clock.within(() => supply.next(own)));
    return specimens && { own, specimens };
  };
  const first = await fetch();
  if (first) yield first;
  yield { own: lab.fork(), specimens: stored.toSorted(bySize) };
  for (let batch = await fetch(); batch; ) {
    const coming = fetch();
    // After a finding nobody waits for it.
    coming.catch(() => {});
    yield batch;
    batch = await coming;
  }
}
