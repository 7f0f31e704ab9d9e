import type { Random } from "../../authoring/random/random.ts";
import { bySize } from "../search/candidate.ts";
import type { Changeable } from "../search/changed-copy.ts";
import type { Explorer } from "../search/explore/explorer.ts";
import { bytesOf } from "../search/held-content.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type LoweredLiteral, lowerLiterals } from "./cut-off-literals.ts";
import type { PaceMeter } from "./pace.ts";
import { Trials } from "./trials.ts";
import type { SolverWithLimits } from "./trusted-solutions.ts";

const BATCH = 128;
const BRIEF_MS = 100;
/** A number is given up after so many inputs with no failure, or so many offers. */
const PATIENCE = { inputs: 4000, offers: 600 };
/** For each failing input that it looks for, it makes so many offers. */
const OFFERS_FOR_SEARCH = 10;

/** The two solutions, and the suspect's source. */
export interface Contestants {
  suspect: SolverWithLimits;
  trusted: SolverWithLimits;
  changeable: Changeable;
  meter: PaceMeter;
}

interface CutOff extends LoweredLiteral {
  /** Of the suspect with this number lowered. They give undefined if that does not compile. */
  trials?: Promise<Trials | undefined>;
  /** Small inputs on which it gives a wrong answer. */
  failing: string[];
  inputs: number;
  offers: number;
}

/**
 * Looks for a shortcut such as "try only the first 1,000". With that number lowered, the shortcut fails on small
 * inputs. Many copies of one element of such an input may then break the real one.
 */
export class CutOffs {
  readonly #contestants: Contestants;
  readonly #random: Random;
  #left: CutOff[];
  #turns = 0;

  constructor(contestants: Contestants, widest: number, random: Random) {
    this.#contestants = contestants;
    this.#random = random;
    const literals = lowerLiterals(contestants.changeable.source.toString("latin1"), widest);
    this.#left = literals.map((literal) => ({ ...literal, failing: [], inputs: 0, offers: 0 }));
  }

  get isSpent(): boolean {
    return this.#left.length === 0;
  }

  /** A small input and the number that it is for, unless this turn went to finding one. */
  async next(runner: SearchRunner, explorer: Explorer): Promise<{ input: string; value: number } | undefined> {
    const cutOff = this.#left[this.#turns++ % this.#left.length] as CutOff;
    const { failing, value } = cutOff;
    if (failing.length > 0 && ++cutOff.offers % OFFERS_FOR_SEARCH > 0)
      return { input: this.#random.pick(failing), value };
    cutOff.trials ??= this.#open(cutOff);
    const trials = await cutOff.trials;
    if (trials) await this.#search(runner, explorer, cutOff, trials);
    const isSpent = failing.length > 0 ? cutOff.offers >= PATIENCE.offers : cutOff.inputs >= PATIENCE.inputs;
    // A lowered step or base may never end.
    if (!trials || trials.slow || isSpent) this.#left = this.#left.filter((one) => one !== cutOff);
    return undefined;
  }

  async #open({ source }: CutOff): Promise<Trials | undefined> {
    const { suspect, trusted, changeable, meter } = this.#contestants;
    const executable = await changeable.compile(Buffer.from(source, "latin1"));
    if (!executable) return undefined;
    const limits = { ...suspect.limits, timeMs: Math.min(suspect.limits.timeMs, BRIEF_MS) };
    return new Trials({ ...suspect, executable, limits }, trusted, [], meter, () => {});
  }

  async #search(runner: SearchRunner, explorer: Explorer, cutOff: CutOff, trials: Trials): Promise<void> {
    const candidates = (await explorer.nextBrief(runner, BATCH)).map(({ candidate }) => candidate);
    const found = await trials.search(runner, candidates.sort(bySize));
    cutOff.inputs += BATCH;
    // After a crash, the number is more likely the size of an array.
    if (found?.trial.ruling.verdict === "WA") cutOff.failing.push(bytesOf(found.candidate.input).toString("latin1"));
  }
}
