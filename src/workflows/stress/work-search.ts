import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import { changePins } from "../search/explore/change-pins.ts";
import type { Choice, LargeInputs, LargePlan } from "../search/explore/large-inputs.ts";
import { completePins, listThemes } from "../search/explore/themes.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";

const BATCH = 12;
/** Changes start from one of so many best choices. */
const KEPT = 6;
/** A choice is drawn large only if its work is this many times that of the best one drawn so far. */
const LEAST_GAIN = 1.3;

type Tried = Choice & { reason: string; work: number };

/** Looks for the pins that give a suspect most work. It counts steps on small inputs, so it can try many. */
export class WorkSearch {
  readonly #quantities: Quantity[];
  readonly #large: LargeInputs;
  readonly #random: Random;
  readonly #untried: Omit<Tried, "work">[];
  /** The most work first. */
  #best: Tried[] = [];
  /** The first choice is the plain one, which has been drawn already. */
  #drawnWork: number | undefined;

  constructor(quantities: Quantity[], large: LargeInputs, random: Random) {
    this.#quantities = quantities;
    this.#large = large;
    this.#random = random;
    this.#untried = listThemes(quantities).map((theme) =>
      this.#choice(theme.reason, completePins(random, quantities, theme, 0)),
    );
  }

  /** Tries a batch: the themes first, and then changes to the best choices. Gives a plan if one stands out. */
  async step(runner: SearchRunner): Promise<LargePlan | undefined> {
    const choices = this.#untried.splice(0, BATCH);
    while (choices.length < BATCH && this.#best.length > 0) {
      const { pins } = this.#best[this.#random.skewed(0, this.#best.length - 1, -1)] as Tried;
      choices.push(this.#choice(MOST_WORK, changePins(this.#random, this.#quantities, pins)));
    }
    const tried = (await this.#large.try(runner, choices)) ?? [];
    this.#drawnWork ??= tried[0]?.work;
    this.#best = [...this.#best, ...tried].sort((a, b) => b.work - a.work || 0).slice(0, KEPT);
    const [best] = this.#best;
    if (!best || best.work <= LEAST_GAIN * (this.#drawnWork ?? 0)) return undefined;
    // Where the guide ran out of time, the work is not known, so it is no mark for the others.
    if (best.work === Infinity) this.#best.shift();
    else this.#drawnWork = best.work;
    return { reason: best.reason, choices: [best], work: best.work };
  }

  #choice(reason: string, pins: Choice["pins"]): Omit<Tried, "work"> {
    return { reason, pins, seed: this.#random.int(0, LARGEST_SEED) };
  }
}

const MOST_WORK = "a pattern that gave the solution much work on smaller inputs";
