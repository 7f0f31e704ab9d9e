import type { Random } from "../../authoring/random/random.ts";
import { Explorer } from "../search/explore/explorer.ts";
import type { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { CutOffs } from "./cut-offs.ts";

const COPIES = { least: 16, most: 30_000 };
/** In a larger input, one element seldom decides the answer. */
const MOST_BYTES = 300;
const LITERAL_SHARE = 0.6;
/** How many copies there are for each of a cut-off. One that samples at random needs many more. */
const PAST_CUT_OFF = [1.05, 1.05, 1.5, 2.2, 20];

export interface Copying {
  seed: number;
  input: string;
  copies: number;
}

/** Chooses small inputs, and how many copies of one element each gets. */
export class CopyPlanner {
  readonly #inputs: GrammarInputs;
  readonly #guided: GuidedSearch;
  readonly #cutOffs: CutOffs | undefined;
  readonly #random: Random;
  /** Its own, so that the guided search still gets every input. */
  #explorer: Explorer | undefined;
  #slow: Copying | undefined;
  #slowestMs = 0;

  constructor(inputs: GrammarInputs, guided: GuidedSearch, cutOffs: CutOffs | undefined, random: Random) {
    this.#inputs = inputs;
    this.#guided = guided;
    this.#cutOffs = cutOffs;
    this.#random = random;
  }

  get hasCutOffs(): boolean {
    return this.#cutOffs?.isSpent === false && this.#guided.ready?.guide.isQuick === true;
  }

  /**
   * An input of the guided search, with up to `most` copies. There are often a few more than a number in the guide's
   * source, which may be the size of an array, or the point at which a loop gives up.
   */
  any(most: number): Copying | undefined {
    const [{ ready }, random, slow] = [this.#guided, this.#random, this.#slow];
    this.#slow = undefined;
    if (slow) return { ...slow, copies: most };
    const kinds = [...(ready?.explorer.parents.values() ?? [])]
      .map((parents) => parents.flatMap(({ text, bytes }) => (text !== undefined && bytes <= MOST_BYTES ? text : [])))
      .filter(({ length }) => length > 0);
    const limit = Math.min(most, COPIES.most);
    if (!ready || kinds.length === 0 || limit < COPIES.least) return undefined;
    const literals = ready.guide.dictionary.numbers.map(Number).filter((one) => one >= COPIES.least && one < limit);
    const copies =
      literals.length > 0 && random.chance(LITERAL_SHARE)
        ? random.pick(literals) * random.real(1, 1.5)
        : COPIES.least * (limit / COPIES.least) ** random.real();
    return this.#copying(random.pick(random.pick(kinds)), copies);
  }

  /** Undefined where the turn went to finding a small input. */
  async pastCutOff(runner: SearchRunner): Promise<Copying | undefined> {
    const { ready } = this.#guided;
    if (!ready) return undefined;
    this.#explorer ??= new Explorer(this.#inputs, ready.guide, this.#random.int(0, LARGEST_SEED));
    const found = await this.#cutOffs?.next(runner, this.#explorer);
    if (!found) return undefined;
    const { input, value } = found;
    return this.#copying(input, Math.min(value * this.#random.pick(PAST_CUT_OFF), Math.max(COPIES.most, 1.05 * value)));
  }

  /** Notes copies that took long. The next input has as many of them as can be, unless earlier ones took about as long. */
  noteSlow(copying: Copying, cpuMs: number): void {
    if (cpuMs < 2 * this.#slowestMs) return;
    this.#slow = copying;
    this.#slowestMs = cpuMs;
  }

  #copying(input: string, copies: number): Copying {
    return { seed: this.#random.int(0, LARGEST_SEED), input, copies: Math.ceil(copies) };
  }
}
