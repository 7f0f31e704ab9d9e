import type { Random } from "../../authoring/random/random.ts";
import { highestNumber } from "../search/explore/answer-kind.ts";
import type { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { Guide } from "../search/explore/guide.ts";
import type { LargeInput } from "../search/explore/large-inputs.ts";
import { toArguments } from "../search/explore/recipes.ts";
import { completePins, listThemes, type Theme } from "../search/explore/themes.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Gauge, PinSearch, type Wish } from "./pin-search.ts";

/** What a guide can show. The highest answers are those that overflow. */
export type Aim = "steps" | "answer";

/** Steps are counted on inputs of about these bytes, so many at once. */
export const COUNTED = { bytes: 16_000, batch: 12 };
/** An answer that is only a little higher may be the one that overflows. */
export const GAUGES: Record<Aim, Gauge> = {
  steps: { noise: 0, leastGain: 1.3, inputsForLarge: 100 },
  answer: { noise: 0, leastGain: 1.02, inputsForLarge: 60 },
};
/** Other pins may give this many times the bytes that random values do. */
const ROOM = 4;

/** Draws the inputs of a search for pins, at one size below the full one. */
export class PatternSearch {
  readonly pins: PinSearch;
  readonly #inputs: GrammarInputs;
  readonly #limits: { size?: number; mostBytes: number };

  private constructor(inputs: GrammarInputs, pins: PinSearch, limits: { size?: number; mostBytes: number }) {
    this.#inputs = inputs;
    this.pins = pins;
    this.#limits = limits;
  }

  /** Takes the size at which random values give about these bytes. */
  static async open(
    runner: SearchRunner,
    inputs: GrammarInputs,
    random: Random,
    bytes: number,
    gauge: Gauge,
  ): Promise<PatternSearch> {
    const { quantities } = inputs;
    const plain = completePins(random, quantities, listThemes(quantities)[0] as Theme, 0);
    const [made] = await inputs.make(runner, [{ args: toArguments(plain), seed: 0, mostBytes: bytes }]);
    const size = made?.call?.heldTo;
    const search = new PinSearch(quantities, random, size ?? made?.input.size ?? bytes, gauge);
    return new PatternSearch(inputs, search, { size, mostBytes: size === undefined ? bytes : ROOM * bytes });
  }

  /** An input for the suspect. `pins` must then learn its time. */
  async next(runner: SearchRunner): Promise<(LargeInput & { wish: Wish }) | undefined> {
    const wish = this.pins.next();
    const [made] = await this.#make(runner, [wish]);
    return made && { ...made, origin: `${made.origin} (${wish.reason})`, choice: wish, wish };
  }

  /** Tries a batch on a guide. */
  async count(runner: SearchRunner, guide: Guide, aim: Aim): Promise<void> {
    const wishes = Array.from({ length: COUNTED.batch }, () => this.pins.next());
    const behaviours = await guide.observeAll(runner, await this.#make(runner, wishes));
    for (const [place, wish] of wishes.entries()) {
      const behaviour = behaviours[place];
      if (behaviour && aim === "steps") this.pins.learn(wish, guide.extraWork(behaviour));
      else if (behaviour) this.pins.learn(wish, behaviour.answer ? highestNumber(behaviour.answer) : 0);
    }
  }

  #make(runner: SearchRunner, wishes: Wish[]): ReturnType<GrammarInputs["make"]> {
    const variations = wishes.map(({ pins, seed }) => ({ args: toArguments(pins), seed, ...this.#limits }));
    return this.#inputs.make(runner, variations);
  }
}
