import { Random } from "../../authoring/random/random.ts";
import type { Validator } from "../../judge/jury/validator.ts";
import type { Candidate, InputContext } from "../search/candidate.ts";
import { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { drawLarge, type LargeInput, type LargePlan } from "../search/explore/large-inputs.ts";
import { isCount } from "../search/explore/recipes.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { SeenInputs } from "../search/seen-inputs.ts";
import { LargePlanner } from "./large-planner.ts";
import { MiddleTimes } from "./middle-times.ts";
import { planCopies } from "./plan-copies.ts";
import { SuspectTimes } from "./suspect-times.ts";

/**
 * Most inputs are held to the usual size, to try more of them. The slowest are then drawn again in full. A wrong answer
 * seldom needs more than the middle size.
 */
const BYTES = { middle: 2 ** 19, usual: 3 * 2 ** 20, full: 24 * 2 ** 20 };
/** Where the next input comes from: the suspect's counted work, the list of themes, or the suspect's measured time. */
const TURNS = ["work", "theme", "time"] as const;
/** Its part of the time, against 1 for the small inputs: near the limit, with themes still untried, and otherwise. */
const WEIGHTS = { near: 2.5, untried: 1.2, otherwise: 0.5 };
/** The same for the smaller extents. Where a suspect takes `SLOW_START_MS` on any input, they save little. */
const SMALLER_WEIGHTS = { middle: { quick: 0.3, slow: 0.1 }, copied: { quick: 0.7, slow: 0.15 } };
const SLOW_START_MS = 30;
/**
 * Trials on small inputs choose better pins. They pay only where inputs reach `fromBytes`. They get a share of one
 * processor, and at most `mostMs` for one input.
 */
const TRIALS = { fromBytes: 2 ** 17, share: 0.4, mostMs: 1500 };
const MOST_DRAWS_IN_VAIN = 8;
const SLOWEST = "like the inputs on which the solution took longest";

/** Inputs of the largest size, of the middle size, or small ones with many copies of one element. */
export const EXTENTS = ["large", "middle", "copied"] as const;
export type Extent = (typeof EXTENTS)[number];

interface Opened {
  inputs: GrammarInputs;
  planner: LargePlanner;
  /** An input of fewer bytes cannot have every count at its highest. */
  widest: number;
  started: number;
}

/** One context's large inputs: the known worst cases, and changes to those on which the suspect took longest. */
export class LargeSource {
  /** It repeats itself, or its inputs have proved to be as small and as quick as any others. */
  isSpent = false;
  readonly #open: (runner: SearchRunner) => Promise<Opened>;
  readonly #guided: GuidedSearch;
  readonly #random: Random;
  readonly #times: SuspectTimes;
  readonly #middleTimes = new MiddleTimes();
  readonly #seen = new SeenInputs();
  #opened: Promise<Opened> | undefined;
  #hasTriedAll = false;
  #trialMs = 0;
  #turns = 0;
  #drawsInVain = 0;
  #mostBytes = 0;

  constructor(grammar: Validator, context: InputContext, guided: GuidedSearch, seed: number, limitMs: number) {
    this.#open = async (runner) => {
      const inputs = await GrammarInputs.open(runner, grammar, context, { words: [], numbers: [] });
      const { quantities } = inputs;
      const widest = Math.max(0, ...quantities.filter(isCount).map(({ width }) => width));
      return { inputs, planner: new LargePlanner(quantities, guided, this.#random), widest, started: Date.now() };
    };
    this.#guided = guided;
    this.#random = new Random(seed);
    this.#times = new SuspectTimes(limitMs);
  }

  weight(extent: Extent): number {
    const { isNearLimit } = this.#times;
    const { leastMs, hasUnusual } = this.#middleTimes;
    if (extent !== "large") return SMALLER_WEIGHTS[extent][leastMs < SLOW_START_MS ? "quick" : "slow"];
    return WEIGHTS[isNearLimit || hasUnusual ? "near" : this.#hasTriedAll ? "otherwise" : "untried"];
  }

  /** A valid input of fewer than `tooLarge` bytes, if this try gives a new one. Calls may overlap. */
  async next(runner: SearchRunner, extent: Extent, tooLarge: number): Promise<Candidate | LargeInput | undefined> {
    this.#opened ??= this.#open(runner);
    const opened = await this.#opened;
    const { inputs, planner, widest } = opened;
    const copying = extent === "copied" && planCopies(this.#guided, this.#random, Math.min(widest, tooLarge));
    if (copying) {
      const [copied] = await inputs.make(runner, [copying], ({ input }) => this.#seen.add(input));
      return copied && { ...copied, origin: "a small input with many copies of one element" };
    }
    const { plan, bytes } = extent === "large" ? await this.#plan(runner, opened) : planner.middle(BYTES.middle);
    const mostBytes = Math.floor(Math.min(bytes, tooLarge / 2));
    const made = plan && (await drawLarge(runner, inputs, plan, mostBytes, Math.min(widest, SMALL_BYTES)));
    const isNew = made && this.#seen.add(made.input);
    this.#drawsInVain = isNew ? 0 : this.#drawsInVain + 1;
    this.#mostBytes = Math.max(this.#mostBytes, made?.input.size ?? 0);
    this.#hasTriedAll = planner.hasTriedAll;
    const areSmall = extent === "large" && widest <= this.#mostBytes && this.#mostBytes <= SMALL_BYTES;
    const isIdle = areSmall && (this.#hasTriedAll ? this.#times.areAlike : this.#times.areQuick);
    this.isSpent ||= isIdle || this.#drawsInVain >= MOST_DRAWS_IN_VAIN;
    return isNew ? made : undefined;
  }

  /** Notes how long the suspect took on one of its inputs. */
  learn(made: Candidate | LargeInput, extent: Extent, cpuMs: number): void {
    if (!("choice" in made)) return;
    const { size } = made.input;
    const canGrow = made.call?.isHeldBack === true && size > SMALL_BYTES && size <= BYTES.usual;
    if (extent !== "large") this.#middleTimes.add(made, cpuMs, canGrow);
    // The many inputs of the middle size would only lower the usual time.
    if (extent === "large" || this.#times.isSlowest(cpuMs)) this.#times.add(made, cpuMs, BYTES.usual, canGrow);
  }

  /** After the opening, the sorts of plan take turns. One that has nothing to offer leaves its turn to a theme. */
  async #plan(runner: SearchRunner, { planner, started }: Opened): Promise<{ plan?: LargePlan; bytes: number }> {
    const first = planner.opening.shift();
    if (first) return { plan: first, bytes: BYTES.full };
    const unusual = this.#middleTimes.takeUnusual();
    if (unusual) return { plan: { reason: SLOWEST, choices: [unusual], work: 0 }, bytes: BYTES.full };
    const turn = TURNS[this.#turns++ % TURNS.length];
    const slowest = turn === "time" ? this.#times.slowest : [];
    if (slowest.length > 0) {
      const held = slowest.find(({ canGrow }) => canGrow);
      if (held) held.canGrow = false;
      const choice = held?.choice ?? planner.change(slowest.map(({ choice }) => choice));
      const bytes = held || this.#times.isNearLimit ? BYTES.full : BYTES.usual;
      return { plan: { reason: SLOWEST, choices: [choice], work: 0 }, bytes };
    }
    const now = Date.now();
    const spareMs = this.#mostBytes < TRIALS.fromBytes ? 0 : TRIALS.share * (now - started) - this.#trialMs;
    const hardest =
      turn === "theme" ? undefined : await planner.mostWork(runner, now + Math.min(spareMs, TRIALS.mostMs));
    const plan = hardest ?? (await planner.nextTheme(spareMs > 0 ? runner : undefined));
    this.#trialMs += Date.now() - now;
    return { plan, bytes: BYTES.usual };
  }
}
