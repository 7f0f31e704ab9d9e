import type { Random } from "../../authoring/random/random.ts";
import { bySize, type Candidate } from "../search/candidate.ts";
import type { Changeable } from "../search/changed-copy.ts";
import type { Explorer } from "../search/explore/explorer.ts";
import type { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import { bytesOf } from "../search/held-content.ts";
import { type InputMaker, LARGEST_SEED } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Copying, MOST_COPIES } from "./copy-planner.ts";
import { findLiterals, replaceLiteral } from "./cut-off-literals.ts";
import type { Chance } from "./large-methods.ts";
import type { PaceMeter } from "./pace.ts";
import { type Finding, shrinkFinding, Trials } from "./trials.ts";
import type { SolverWithLimits } from "./trusted-solutions.ts";

/** With and without many inputs in one process. */
const BATCH = { quick: 96, ordinary: 16 };
/** A batch of plain small draws is this many times as large. */
const PLAIN_BATCHES = 4;
const BRIEF_MS = 100;
/** What a number is lowered to: to find a small input, and to find which of its elements to copy. */
const LOWERED = { small: 2, copied: 12 };
/** How many copies there are for each of a cut-off. One that samples at random needs many more. */
const PAST_CUT_OFF = [0.6, 1.1, 1.1, 1.1, 2.2, 10];
/** This share of the tries has about as many copies as the cut-off, to meet it exactly. */
const NEAR = { share: 0.2, least: -4, most: 1 };
/** The first small inputs of a number are shrunk, each with so many tries. */
const SHRUNK = { inputs: 2, tries: 150 };
/** A number is given up after so many batches, with no small input found and in all, or so many inputs for the real suspect. */
const PATIENCE = { small: 50, all: 200, offers: 20 };
/** One batch in so many looks for another small input. */
const SMALL_EVERY = 3;
/** Smaller inputs have fewer elements to choose from, so only so many are kept. */
const KEPT = 6;

/** The two solutions, and the suspect's source. */
export interface Contestants {
  suspect: SolverWithLimits;
  trusted: SolverWithLimits;
  changeable: Changeable;
  meter: PaceMeter;
}

interface CutOff {
  value: number;
  /** Of the suspect with this number lowered. Undefined if that does not compile. */
  trials: Partial<Record<keyof typeof LOWERED, Promise<Trials | undefined>>>;
  /** Small inputs that get a wrong answer with the lowest number, the shortest first. */
  failing: string[];
  batches: number;
  smallBatches: number;
  offers: number;
}

/**
 * Looks for a shortcut such as "try only the first 1,000". With 2 in place of that number, the shortcut fails on small
 * inputs. With 12, quick tries show which elements of such an input must be copied. Enough copies then break the real one.
 */
export class CutOffs {
  readonly #contestants: Contestants;
  readonly #inputs: GrammarInputs;
  readonly #plain: InputMaker[];
  readonly #random: Random;
  /** Its own, so that the guided search still gets every input. */
  #explorer: Explorer | undefined;
  #left: CutOff[];
  #turns = 0;

  constructor(contestants: Contestants, inputs: GrammarInputs, widest: number, random: Random) {
    this.#plain = inputs.plainMakers(random.int(0, LARGEST_SEED));
    this.#contestants = contestants;
    this.#inputs = inputs;
    this.#random = random;
    const { changeable, suspect } = contestants;
    const values = findLiterals(changeable.source.toString("latin1"), suspect.executable.language, widest);
    this.#left = values.map((value) => ({ value, trials: {}, failing: [], batches: 0, smallBatches: 0, offers: 0 }));
  }

  /** It is "likely" once a lowered number has given a wrong answer. */
  get chance(): Chance {
    if (this.#left.length === 0) return "none";
    return this.#left.some(({ failing }) => failing.length > 0) ? "likely" : "possible";
  }

  /** Tries one batch, which now and then gives copies for the real suspect. */
  async next(runner: SearchRunner, explorer: Explorer): Promise<Copying | undefined> {
    const cutOff = this.#left[this.#turns++ % this.#left.length] as CutOff;
    const hasSmall = cutOff.failing.length > 0;
    if (++cutOff.batches >= PATIENCE[hasSmall ? "all" : "small"]) this.#giveUp(cutOff);
    if (hasSmall && cutOff.batches % SMALL_EVERY > 0) return this.#findCopies(runner, cutOff);
    await this.#findSmall(runner, cutOff, explorer);
    return undefined;
  }

  async #findSmall(runner: SearchRunner, cutOff: CutOff, explorer: Explorer): Promise<void> {
    const candidates = await this.#drawSmall(runner, cutOff.smallBatches++, explorer);
    const found = await this.#firstWrong(runner, cutOff, "small", candidates.sort(bySize));
    const trials = await cutOff.trials.small;
    if (!found || !trials) return;
    const { candidate } =
      cutOff.failing.length < SHRUNK.inputs ? await shrinkFinding(runner, trials, found, SHRUNK.tries) : found;
    const failing = [...cutOff.failing, bytesOf(candidate.input).toString("latin1")];
    cutOff.failing = failing.sort((a, b) => a.length - b.length).slice(0, KEPT);
  }

  /** Plain draws take turns with guided ones, which go deeper but cost several times as much. */
  async #drawSmall(runner: SearchRunner, turn: number, explorer: Explorer): Promise<Candidate[]> {
    const wanted = this.#batchSize(runner);
    const maker = this.#plain[turn % (this.#plain.length + 1)];
    if (maker) return maker.next(runner, maker.scale === "small" ? PLAIN_BATCHES * wanted : wanted);
    this.#explorer ??= explorer.fork(this.#random.int(0, LARGEST_SEED));
    return (await this.#explorer.nextBrief(runner, wanted)).map(({ candidate }) => candidate);
  }

  async #findCopies(runner: SearchRunner, cutOff: CutOff): Promise<Copying | undefined> {
    const [random, past] = [this.#random, cutOff.value];
    const tries = random.array(this.#batchSize(runner), () => {
      const [seed, input] = [random.int(0, LARGEST_SEED), random.pick(cutOff.failing)];
      const [times, more] = random.chance(NEAR.share)
        ? [1, random.int(NEAR.least, NEAR.most)]
        : [random.pick(PAST_CUT_OFF), 0];
      const copiesFor = (number: number): number => Math.ceil(times * number) + more;
      const roomFor = Math.min(copiesFor(past), Math.max(MOST_COPIES, 2 * past));
      return { seed, input, copies: copiesFor(LOWERED.copied), roomFor };
    });
    const made = await this.#inputs.make(runner, tries);
    const found = await this.#firstWrong(
      runner,
      cutOff,
      "copied",
      made.filter((one) => one !== undefined).sort(bySize),
    );
    const copying = found && tries[made.indexOf(found.candidate)];
    if (!copying) return undefined;
    if (++cutOff.offers >= PATIENCE.offers) this.#giveUp(cutOff);
    return { ...copying, copies: copying.roomFor, past };
  }

  async #firstWrong(
    runner: SearchRunner,
    cutOff: CutOff,
    stage: keyof typeof LOWERED,
    candidates: Candidate[],
  ): Promise<Finding | undefined> {
    cutOff.trials[stage] ??= this.#open(cutOff.value, LOWERED[stage]);
    const trials = await cutOff.trials[stage];
    const found = await trials?.search(runner, candidates);
    const isWrong = found?.trial.ruling.verdict === "WA";
    // After a crash or an endless loop, the number is more likely the size of an array, or a base.
    if (!trials || trials.slow || (found && !isWrong && cutOff.failing.length === 0)) this.#giveUp(cutOff);
    return isWrong ? found : undefined;
  }

  async #open(value: number, lowered: number): Promise<Trials | undefined> {
    const { suspect, trusted, changeable, meter } = this.#contestants;
    const source = replaceLiteral(changeable.source.toString("latin1"), value, lowered);
    const executable = await changeable.compile(Buffer.from(source, "latin1"));
    if (!executable) return undefined;
    const limits = { ...suspect.limits, timeMs: Math.min(suspect.limits.timeMs, BRIEF_MS) };
    return new Trials({ ...suspect, executable, limits }, trusted, [], meter, () => {});
  }

  #batchSize({ quick }: SearchRunner): number {
    return BATCH[quick.serves(this.#contestants.suspect.executable) ? "quick" : "ordinary"];
  }

  #giveUp(cutOff: CutOff): void {
    this.#left = this.#left.filter((one) => one !== cutOff);
  }
}
