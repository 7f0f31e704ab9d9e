import type { Amount } from "../../authoring/explore/copy-element.ts";
import type { Random } from "../../authoring/random/random.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";

const LEAST_COPIES = 16;
export const MOST_COPIES = 30_000;
/** In a larger input, one element seldom decides the answer. */
const MOST_BYTES = 300;
const LITERAL_SHARE = 0.6;

export interface Copying extends Amount {
  seed: number;
  input: string;
  /** The cut-off that they are to pass. */
  past?: number;
}

/** Chooses small inputs of the guided search, and how many copies their elements get. */
export class CopyPlanner {
  readonly #guided: GuidedSearch;
  readonly #random: Random;
  #slow: Copying | undefined;
  #slowestMs = 0;

  constructor(guided: GuidedSearch, random: Random) {
    this.#guided = guided;
    this.#random = random;
  }

  /**
   * Up to `most` copies. There are often a few more than a number in the guide's source, which may be the size of an
   * array, or the point at which a loop gives up.
   */
  next(most: number): Copying | undefined {
    const [{ ready }, random, slow] = [this.#guided, this.#random, this.#slow];
    this.#slow = undefined;
    if (slow) return { ...slow, copies: most };
    const kinds = [...(ready?.explorer.parents.values() ?? [])]
      .map((parents) => parents.flatMap(({ text, bytes }) => (text !== undefined && bytes <= MOST_BYTES ? text : [])))
      .filter(({ length }) => length > 0);
    const limit = Math.min(most, MOST_COPIES);
    if (!ready || kinds.length === 0 || limit < LEAST_COPIES) return undefined;
    const literals = ready.guide.dictionary.numbers.map(Number).filter((one) => one >= LEAST_COPIES && one < limit);
    const copies = Math.ceil(
      literals.length > 0 && random.chance(LITERAL_SHARE)
        ? random.pick(literals) * random.real(1, 1.5)
        : LEAST_COPIES * (limit / LEAST_COPIES) ** random.real(),
    );
    return { seed: random.int(0, LARGEST_SEED), input: random.pick(random.pick(kinds)), copies };
  }

  /** Notes copies that took long. The next input has as many of them as can be, unless earlier ones took about as long. */
  noteSlow(copying: Copying, cpuMs: number): void {
    if (cpuMs < 2 * this.#slowestMs) return;
    this.#slow = copying;
    this.#slowestMs = cpuMs;
  }
}
