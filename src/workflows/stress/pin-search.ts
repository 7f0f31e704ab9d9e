import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import type { Choice, LargePlan } from "../search/explore/large-inputs.ts";
import { isCount, type PinTable, widen } from "../search/explore/recipes.ts";
import { completePins, type Theme } from "../search/explore/themes.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";
import { changePins } from "./change-pins.ts";
import { combinedPins, listHardThemes } from "./hard-pins.ts";

/** Changes start from one of so many best choices. */
const KEPT = 6;
/** The usual cost is known after so many inputs. */
const LEAST_INPUTS = 4;
/** The share of changes among the choices, once some input has cost more than is usual. */
const CHANGED_SHARE = 0.5;
/** Of the changes: those that mix the pins of two choices. */
const MIXED_SHARE = 0.25;
/** Of the other choices: the themes as they stand, until each has had a turn. */
const PLAIN_SHARE = 0.7;
const TRIES_FOR_NEW = 8;
/** In the time of so many large inputs. */
const STALE_AFTER = 10;
/** How many times the usual cost a choice must have: to be drawn large at once, and to be changed. */
const GAIN = { clear: 2.5, parent: 1.15 };
/** For a choice that shares no pattern with those drawn large, their cost counts for this many times less. */
const OTHER_BELOW = 8;

export type Wish = Choice & { reason: string };
type Tried = Wish & { cost: number; patterns: string[] };

/** How a cost is measured. */
export interface Gauge {
  /** A smaller difference means nothing. */
  noise: number;
  /** After `inputsForLarge` inputs, so many times the cost of all that were drawn large is enough to be drawn too. */
  leastGain: number;
  /** So many inputs take about as long as one of the full size. */
  inputsForLarge: number;
}

/** Looks for the pins with the highest cost, such as a time. All its inputs have one size, so that their costs compare. */
export class PinSearch {
  readonly #quantities: Quantity[];
  readonly #random: Random;
  readonly #size: number;
  readonly #gauge: Gauge;
  readonly #themes: Theme[];
  readonly #untried: Theme[];
  readonly #given = new Set<string>();
  /** Of the inputs that are no change to another, the highest first. */
  readonly #freshCosts: number[] = [];
  readonly #drawnPatterns = new Set<string>();
  /** The highest cost first. */
  #tried: Tried[] = [];
  #drawnCost = 0;
  #sinceDrawn = 0;

  constructor(quantities: Quantity[], random: Random, size: number, gauge: Gauge) {
    this.#quantities = quantities;
    this.#random = random;
    this.#size = size;
    this.#gauge = gauge;
    this.#themes = listHardThemes(quantities);
    this.#untried = [...this.#themes];
  }

  /** It has long found nothing worth drawing large. */
  get isStale(): boolean {
    return this.#sinceDrawn > STALE_AFTER * this.#gauge.inputsForLarge;
  }

  /** Pins to try, new ones if it can find any. */
  next(): Wish {
    for (let tries = 1; ; tries++) {
      const parents = this.#tried
        .slice(0, KEPT)
        .filter(({ cost }) => this.#exceeds(cost, this.#usualCost, GAIN.parent));
      const isChange = parents.length > 0 && this.#random.chance(CHANGED_SHARE);
      const wish = isChange ? this.#change(parents) : this.#start();
      const isNew = this.#given.size < this.#given.add(JSON.stringify(wish.pins)).size;
      if (isNew || tries === TRIES_FOR_NEW) return { ...wish, seed: this.#random.int(0, LARGEST_SEED) };
    }
  }

  /** The cost is infinite where the time ran out. */
  learn(wish: Wish, cost: number): void {
    this.#sinceDrawn++;
    if (wish.reason !== CHANGED) this.#freshCosts.push(cost);
    this.#freshCosts.sort((a, b) => b - a || 0);
    this.#tried.push({ ...wish, cost, patterns: patternsOf(this.#quantities, wish.pins) });
    this.#tried.sort((a, b) => b.cost - a.cost || 0);
  }

  /** Pins for the full size, if any stand out from those that it has given before. */
  takeBest(): LargePlan | undefined {
    const isDue = this.#sinceDrawn >= this.#gauge.inputsForLarge;
    const mark = Math.max(this.#usualCost, this.#drawnCost);
    // The costliest pattern may not stay so at the full size.
    const isOther = ({ cost, patterns }: Tried): boolean =>
      patterns.length > 0 &&
      !patterns.some((one) => this.#drawnPatterns.has(one)) &&
      this.#exceeds(cost, Math.max(this.#usualCost, mark / OTHER_BELOW), GAIN.clear);
    const best = this.#tried.find(
      (one) => this.#exceeds(one.cost, mark, isDue ? this.#gauge.leastGain : GAIN.clear) || (isDue && isOther(one)),
    );
    if (!best) return undefined;
    this.#sinceDrawn = 0;
    for (const pattern of best.patterns) this.#drawnPatterns.add(pattern);
    // A cost that is not known is no mark for the others.
    if (best.cost === Infinity) this.#tried = this.#tried.filter((one) => one !== best);
    else this.#drawnCost = Math.max(this.#drawnCost, best.cost);
    const counts = this.#quantities.filter(isCount);
    const fullSize = Math.max(this.#size, ...counts.map(({ width }) => width));
    const pins = {
      ...widen({ pins: best.pins, size: this.#size }, fullSize),
      ...Object.fromEntries(counts.map(({ name }) => [name, best.pins[name] ?? ""])),
    };
    return { reason: best.reason, choices: [{ pins, seed: best.seed }], work: best.cost };
  }

  /** It is taken from the more costly inputs, since many are smaller or trivial. */
  get #usualCost(): number {
    const costs = this.#freshCosts;
    return costs.length < LEAST_INPUTS ? Infinity : (costs[Math.ceil(costs.length / 3)] as number);
  }

  #exceeds(cost: number, mark: number, gain: number): boolean {
    return cost > gain * mark + this.#gauge.noise;
  }

  #start(): Omit<Wish, "seed"> {
    const [random, quantities] = [this.#random, this.#quantities];
    const plain = random.chance(PLAIN_SHARE) && this.#untried.shift();
    if (plain) return { reason: plain.reason, pins: completePins(random, quantities, plain, 0) };
    const theme = random.chance(0.5) ? random.pick(this.#themes) : { reason: "", pins: {} };
    return { reason: COMBINED, pins: combinedPins(random, quantities, theme, this.#size) };
  }

  #change(parents: Tried[]): Omit<Wish, "seed"> {
    const random = this.#random;
    const { pins } = parents[random.skewed(0, parents.length - 1, -1)] as Tried;
    const other = random.pick(parents).pins;
    const mixed = (): PinTable => ({
      ...pins,
      ...Object.fromEntries(Object.entries(other).filter(() => random.chance(0.5))),
    });
    const isMixed = other !== pins && random.chance(MIXED_SHARE);
    return { reason: CHANGED, pins: isMixed ? mixed() : changePins(random, this.#quantities, pins, this.#size) };
  }
}

/** The pins of the lists and structures. */
function patternsOf(quantities: Quantity[], pins: PinTable): string[] {
  const lists = quantities.filter((one) => !isCount(one) && one.kind !== "single");
  return lists.flatMap(({ name }) => (pins[name] ? `${name}=${pins[name]}` : []));
}

const COMBINED = "a mix of hard patterns";
const CHANGED = "a pattern that stood out on smaller inputs";
