import { Random } from "../../authoring/random/random.ts";
import type { Validator } from "../../judge/jury/validator.ts";
import type { Candidate, InputContext } from "../search/candidate.ts";
import { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { GuidedSearch, OpenSearch } from "../search/explore/guided-search.ts";
import { drawLarge, type LargeInput, type LargePlan } from "../search/explore/large-inputs.ts";
import { isCount } from "../search/explore/recipes.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { SeenInputs } from "../search/seen-inputs.ts";
import { CopyPlanner } from "./copy-planner.ts";
import { type Contestants, CutOffs } from "./cut-offs.ts";
import { type Method, weightOf } from "./large-methods.ts";
import { LargePlanner } from "./large-planner.ts";
import { type Aim, COUNTED, GAUGES, PatternSearch } from "./pattern-search.ts";
import { SuspectTimes } from "./suspect-times.ts";

/**
 * Most inputs are held to the usual size, to try more of them. The slowest are then drawn again in full. A wrong answer
 * seldom needs more than the middle size.
 */
const BYTES = { middle: 2 ** 19, usual: 3 * 2 ** 20, full: 24 * 2 ** 20 };
/**
 * Trials on small inputs choose better pins. They pay only where inputs reach `fromBytes`. They get a share of one
 * processor.
 */
const TRIALS = { fromBytes: 2 ** 17, share: 0.1 };
const MOST_DRAWS_IN_VAIN = 8;
const SLOWEST = "like the inputs on which the solution took longest";

/** An input to try, and who wants to know how long the suspect took on it. */
export interface Offer {
  candidate: Candidate;
  learn(cpuMs: number): void;
}

interface Start {
  grammar: Validator;
  context: InputContext;
  /** The first is the quicker solution's. */
  guided: [GuidedSearch, ...GuidedSearch[]];
  /** Unset where the suspect cannot be changed. */
  contestants?: Contestants;
  seed: number;
  limitMs: number;
}

interface Opened {
  inputs: GrammarInputs;
  planner: LargePlanner;
  copies: CopyPlanner;
  /** An input of fewer bytes cannot have every count at its highest. */
  widest: number;
  started: number;
}

/** What one call of `next` works with. */
type Turn = Opened & { runner: SearchRunner; tooLarge: number };

/** Makes one context's large inputs, by each of the methods. */
export class LargeSource {
  /** It repeats itself, or its inputs have proved to be as small and as quick as any others. */
  isSpent = false;
  readonly #open: (runner: SearchRunner) => Promise<Opened>;
  readonly #guided: GuidedSearch[];
  readonly #random: Random;
  readonly #times: SuspectTimes;
  readonly #seen = new SeenInputs();
  readonly #searches: Partial<Record<Aim | "time", Promise<PatternSearch>>> = {};
  #opened: Promise<Opened> | undefined;
  #cutOffs: CutOffs | undefined;
  #hasTriedAll = false;
  #trialMs = 0;
  #turns = 0;
  #drawsInVain = 0;
  #mostBytes = 0;
  /** Of the first large input. */
  #fullBytes: number | undefined;

  constructor({ grammar, context, guided, contestants, seed, limitMs }: Start) {
    this.#open = async (runner) => {
      const inputs = await GrammarInputs.open(runner, grammar, context, { words: [], numbers: [] });
      const { quantities } = inputs;
      const widest = Math.max(0, ...quantities.filter(isCount).map(({ width }) => width));
      this.#cutOffs = contestants && new CutOffs(contestants, inputs, widest, this.#random);
      const planner = new LargePlanner(quantities, guided[0], this.#random);
      const copies = new CopyPlanner(guided[0], this.#random);
      return { inputs, planner, copies, widest, started: Date.now() };
    };
    this.#guided = guided;
    this.#random = new Random(seed);
    this.#times = new SuspectTimes(limitMs);
  }

  weight(method: Method): number {
    const { isNearLimit, startsQuickly } = this.#times;
    const cutOff = this.#cutOffs?.chance ?? "none";
    return weightOf(method, { startsQuickly, isNearLimit, cutOff, hasTriedAllThemes: this.#hasTriedAll });
  }

  /**
   * A valid input of fewer than `tooLarge` bytes, if this try gives a new one. A method that has nothing to work with
   * leaves its turn to another. Calls may overlap.
   */
  async next(runner: SearchRunner, method: Method, tooLarge: number): Promise<Offer | undefined> {
    this.#opened ??= this.#open(runner);
    const turn = { ...(await this.#opened), runner, tooLarge };
    if (method === "large") return this.#large(turn);
    // Once a solution has timed out on so few bytes, a slow pattern could not be tried in full.
    const isInVain = tooLarge < BYTES.usual && (method === "time" || method === "steps");
    if (method === "middle" || isInVain) return this.#middle(turn);
    if (method === "copied" || method === "cut-off") return this.#copied(turn, method === "cut-off");
    const searched = method === "time" ? undefined : await this.#byGuide(turn, method);
    if (searched) return searched.best && this.#draw(turn, searched.best, BYTES.full);
    return method === "answer" ? this.#large(turn) : this.#byTime(turn);
  }

  get #quickGuides(): OpenSearch[] {
    return this.#guided.flatMap(({ ready }) => (ready?.guide.isQuick ? ready : []));
  }

  async #large(turn: Turn): Promise<Offer | undefined> {
    const { plan, bytes } = await this.#plan(turn);
    const offer = await this.#draw(turn, plan, bytes);
    this.#fullBytes ??= offer?.candidate.input.size;
    this.#hasTriedAll = turn.planner.hasTriedAll;
    const areSmall = turn.widest <= this.#mostBytes && this.#mostBytes <= SMALL_BYTES;
    this.isSpent ||= areSmall && (this.#hasTriedAll ? this.#times.areAlike : this.#times.areQuick);
    return offer;
  }

  #middle(turn: Turn): Promise<Offer | undefined> {
    const { plan, bytes } = turn.planner.middle(BYTES.middle);
    return this.#draw(turn, plan, bytes);
  }

  async #copied(turn: Turn, seeksCutOff: boolean): Promise<Offer | undefined> {
    const { runner, inputs, copies } = turn;
    const cutOffs = this.#cutOffs;
    const most = Math.min(turn.widest, turn.tooLarge);
    const [guide] = this.#quickGuides;
    const isAimed = seeksCutOff && guide && cutOffs && cutOffs.chance !== "none" && this.#times.startsQuickly;
    const copying = isAimed ? await cutOffs.next(runner, guide.explorer) : copies.next(most);
    if (!copying) return isAimed ? undefined : this.#middle(turn);
    const [copied] = await inputs.make(runner, [copying], ({ input }) => this.#seen.add(input));
    const learn = (cpuMs: number): void => {
      this.#times.addRun(cpuMs);
      if (this.#times.mayTimeOut(cpuMs, copying.copies / most)) copies.noteSlow(copying, cpuMs);
    };
    const aim = copying.past ? `, to pass the number ${copying.past} in the solution` : "";
    const origin = `a small input with many copies of some elements${aim}`;
    return copied && { candidate: { ...copied, origin }, learn };
  }

  /** Gives an input only now and then. Undefined where no guide can serve, or the search has stopped gaining. */
  async #byGuide(turn: Turn, aim: Aim): Promise<{ best?: LargePlan } | undefined> {
    const guide = this.#quickGuides.find(
      ({ isSuspect, guide }) => aim === "answer" || (isSuspect && guide.isTraced),
    )?.guide;
    if (!guide || this.#mostBytes < TRIALS.fromBytes) return undefined;
    this.#searches[aim] ??= PatternSearch.open(turn.runner, turn.inputs, this.#random, COUNTED.bytes, GAUGES[aim]);
    const search = await this.#searches[aim];
    if (search.pins.isStale) return undefined;
    await search.count(turn.runner, guide, aim);
    return { best: search.pins.takeBest() };
  }

  async #byTime(turn: Turn): Promise<Offer | undefined> {
    if (this.#fullBytes === undefined || this.#times.startMs === Infinity) return this.#middle(turn);
    const { share, gauge } = this.#times.visibleGrowth;
    const bytes = Math.min(Math.max(share * this.#fullBytes, 2 * COUNTED.bytes), BYTES.usual / 2);
    this.#searches.time ??= PatternSearch.open(turn.runner, turn.inputs, this.#random, Math.floor(bytes), gauge);
    const search = await this.#searches.time;
    const best = search.pins.takeBest();
    if (best) return this.#draw(turn, best, BYTES.full);
    const made = await search.next(turn.runner);
    if (!made || !this.#seen.add(made.input)) return undefined;
    const learn = (cpuMs: number): void => {
      search.pins.learn(made.wish, cpuMs);
      this.#learn(made, cpuMs, false);
    };
    return { candidate: made, learn };
  }

  async #draw(turn: Turn, plan: LargePlan | undefined, bytes: number): Promise<Offer | undefined> {
    const { runner, inputs, tooLarge, widest } = turn;
    const mostBytes = Math.floor(Math.min(bytes, tooLarge / 2));
    const made = plan && (await drawLarge(runner, inputs, plan, mostBytes, Math.min(widest, SMALL_BYTES)));
    const isNew = made && this.#seen.add(made.input);
    this.#drawsInVain = isNew ? 0 : this.#drawsInVain + 1;
    this.#mostBytes = Math.max(this.#mostBytes, made?.input.size ?? 0);
    this.isSpent ||= this.#drawsInVain >= MOST_DRAWS_IN_VAIN;
    return isNew ? { candidate: made, learn: (cpuMs) => this.#learn(made, cpuMs, bytes > BYTES.middle) } : undefined;
  }

  #learn(made: LargeInput, cpuMs: number, isLarge: boolean): void {
    const { size } = made.input;
    const canGrow = made.call?.heldTo !== undefined && size > SMALL_BYTES && size <= BYTES.usual;
    this.#times.addRun(cpuMs);
    // The many smaller inputs would only lower the usual time.
    if (isLarge || this.#times.isSlowest(cpuMs)) this.#times.add(made, cpuMs, BYTES.usual, canGrow);
  }

  /** After the opening, themes take turns with changes to the slowest inputs, where any stand out. */
  async #plan({ runner, planner, started }: Turn): Promise<{ plan?: LargePlan; bytes: number }> {
    const first = planner.opening.shift();
    if (first) return { plan: first, bytes: BYTES.full };
    const slowest = this.#turns++ % 2 === 1 ? this.#times.slowest : [];
    if (slowest.length > 0) {
      const held = slowest.find(({ canGrow }) => canGrow);
      if (held) held.canGrow = false;
      const choice = held?.choice ?? planner.change(slowest.map(({ choice }) => choice));
      const bytes = held || this.#times.isNearLimit ? BYTES.full : BYTES.usual;
      return { plan: { reason: SLOWEST, choices: [choice], work: 0 }, bytes };
    }
    const now = Date.now();
    const hasTrials = this.#mostBytes >= TRIALS.fromBytes && this.#trialMs < TRIALS.share * (now - started);
    const plan = await planner.nextTheme(hasTrials ? runner : undefined);
    this.#trialMs += Date.now() - now;
    return { plan, bytes: BYTES.usual };
  }
}
