import { Random } from "../../authoring/random/random.ts";
import type { Validator } from "../../judge/jury/validator.ts";
import type { InputContext } from "../search/candidate.ts";
import { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { drawLarge, type LargeInput, type LargePlan } from "../search/explore/large-inputs.ts";
import { isCount } from "../search/explore/recipes.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { SeenInputs } from "../search/seen-inputs.ts";
import { LargePlanner } from "./large-planner.ts";

/**
 * Most inputs are held to the usual size, to try more of them. The slowest are then drawn again in full. A wrong answer
 * seldom needs more than the middle size.
 */
const BYTES = { middle: 2 ** 18, usual: 3 * 2 ** 20, full: 24 * 2 ** 20 };
/** An input below this share of the middle size was held back by the grammar, and not by its bytes. */
const HELD_SHARE = 0.4;
/**
 * Where the next input comes from: the suspect's counted work, the list of themes, the suspect's measured time, or any
 * theme at the middle size.
 */
const TURNS = ["work", "middle", "theme", "middle", "time", "middle"] as const;
/** A suspect that has taken this share of the time limit may well pass the limit on a similar input. */
const NEAR_SHARE = 0.15;
/** Its part of the time, against 1 for the small inputs: near the limit, with themes still untried, and otherwise. */
const WEIGHTS = { near: 3, untried: 1.5, otherwise: 0.7 };
const SLOWEST_KEPT = 3;
/** Trials on small inputs choose better pins. They pay only for inputs of this size, and get this share of one processor. */
const TRIALS = { fromBytes: 2 ** 17, share: 0.5 };
const MOST_DRAWS_IN_VAIN = 8;
/** Times that are closer than this tell no inputs apart. */
const NOISE_MS = 30;
/** Small inputs that take less than this are tried far faster in batches. */
const QUICK_MS = 10;
const SLOWEST = "like the inputs on which the solution took longest";

/** The suspect's time on an input. */
interface Timed extends Pick<LargeInput, "choice"> {
  /** For an input of at most the usual size. */
  ms: number;
  /** It has yet to be drawn in full. */
  isHeld: boolean;
}

/** One context's large inputs: the known worst cases, and changes to those on which the suspect took longest. */
export class LargeSource {
  readonly #open: (runner: SearchRunner) => Promise<{ inputs: GrammarInputs; planner: LargePlanner }>;
  readonly #limitMs: number;
  readonly #seen = new SeenInputs();
  /** The slowest first. */
  readonly #timed: Timed[] = [];
  #opened: Promise<{ inputs: GrammarInputs; planner: LargePlanner }> | undefined;
  #started = 0;
  #trialMs = 0;
  #draws = 0;
  #hasTriedAll = false;
  #drawsInVain = 0;
  #mostBytes = 0;
  #mostMs = 0;
  /** It repeats itself, or its inputs have all proved to be as small and as quick as any others. */
  isSpent = false;

  constructor(grammar: Validator, context: InputContext, guided: GuidedSearch, seed: number, limitMs: number) {
    this.#open = async (runner) => {
      this.#started = Date.now();
      const inputs = await GrammarInputs.open(runner, grammar, context, { words: [], numbers: [] });
      return { inputs, planner: new LargePlanner(inputs.quantities, guided, new Random(seed)) };
    };
    this.#limitMs = limitMs;
  }

  get weight(): number {
    return WEIGHTS[this.#isNearLimit ? "near" : this.#hasTriedAll ? "otherwise" : "untried"];
  }

  /** A valid input of fewer than `tooLarge` bytes, if this try gives a new one. Calls may overlap. */
  async next(runner: SearchRunner, tooLarge: number): Promise<LargeInput | undefined> {
    this.#opened ??= this.#open(runner);
    const { inputs, planner } = await this.#opened;
    const { plan, bytes } = await this.#plan(runner, planner);
    // An input with fewer bytes than a count allows does not have that count at its highest.
    const widest = Math.max(0, ...inputs.quantities.filter(isCount).map(({ width }) => width));
    const mostBytes = Math.floor(Math.min(bytes, tooLarge / 2));
    const made = plan && (await drawLarge(runner, inputs, plan, mostBytes, Math.min(widest, SMALL_BYTES)));
    const isNew = made && this.#seen.add(made.input);
    this.#drawsInVain = isNew ? 0 : this.#drawsInVain + 1;
    this.#mostBytes = Math.max(this.#mostBytes, made?.input.size ?? 0);
    const spread = this.#mostMs - (this.#timed.at(-1)?.ms ?? 0);
    this.#hasTriedAll = planner.hasTriedAll;
    const isQuick = planner.hasTriedAll ? spread < NOISE_MS : this.#timed.length > 0 && this.#mostMs < QUICK_MS;
    const isIdle = widest <= this.#mostBytes && this.#mostBytes <= SMALL_BYTES && isQuick;
    this.isSpent = isIdle || this.#drawsInVain >= MOST_DRAWS_IN_VAIN;
    return isNew ? made : undefined;
  }

  learn({ input: { size }, call, choice }: LargeInput, cpuMs: number): void {
    const isHeld = call?.isHeldBack === true && size > HELD_SHARE * BYTES.middle && size <= BYTES.usual;
    this.#mostMs = Math.max(this.#mostMs, cpuMs);
    // One of the middle size would only lower the usual time.
    if (call?.isHeldBack && size <= BYTES.middle && cpuMs < NOISE_MS) return;
    this.#timed.push({ choice, ms: cpuMs * Math.min(1, BYTES.usual / size), isHeld });
    this.#timed.sort((a, b) => b.ms - a.ms);
  }

  /** After the opening, the sorts of plan take turns. One that has nothing to offer leaves its turn to a theme. */
  async #plan(runner: SearchRunner, planner: LargePlanner): Promise<{ plan?: LargePlan; bytes: number }> {
    const first = planner.opening.shift();
    if (first) return { plan: first, bytes: BYTES.full };
    const turn = TURNS[this.#draws++ % TURNS.length];
    if (turn === "middle") return { plan: planner.anyTheme(), bytes: BYTES.middle };
    const slowest = turn === "time" ? this.#slowest() : [];
    if (slowest.length > 0) {
      const held = slowest.find(({ isHeld }) => isHeld);
      if (held) held.isHeld = false;
      const choice = held?.choice ?? planner.change(slowest.map(({ choice }) => choice));
      const bytes = held || this.#isNearLimit ? BYTES.full : BYTES.usual;
      return { plan: { reason: SLOWEST, choices: [choice], work: 0 }, bytes };
    }
    const started = Date.now();
    const spareMs = this.#mostBytes < TRIALS.fromBytes ? 0 : TRIALS.share * (started - this.#started) - this.#trialMs;
    const hardest = turn === "theme" ? undefined : await planner.mostWork(runner, started + spareMs);
    const plan = hardest ?? (await planner.nextTheme(spareMs > 0 ? runner : undefined));
    this.#trialMs += Date.now() - started;
    return { plan, bytes: BYTES.usual };
  }

  get #isNearLimit(): boolean {
    return this.#mostMs > NEAR_SHARE * this.#limitMs;
  }

  /** None, while the times are too alike and too short to learn from. */
  #slowest(): Timed[] {
    const usualMs = this.#timed[this.#timed.length >> 1]?.ms ?? 0;
    const standsOut = ({ ms }: Timed): boolean => this.#isNearLimit || ms > 2 * usualMs + NOISE_MS;
    return this.#timed.slice(0, SLOWEST_KEPT).filter(standsOut);
  }
}
