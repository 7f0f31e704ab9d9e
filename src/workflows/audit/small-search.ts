import { Boundaries } from "../search/explore/boundaries.ts";
import { type Explored, Explorer } from "../search/explore/explorer.ts";
import type { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { Guide } from "../search/explore/guide.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Screen, Screened } from "./screen.ts";

const MOST_EMPTY_BATCHES = 2;
const QUICK_BATCH = 64;
/** Of a batch's inputs that show nothing new, the mutants are tried on this many. */
const ALSO_SCREENED = 10;
/** Boundaries are sought after one batch in so many. They take hundreds of runs. */
const BOUNDARIES_EVERY = 12;
/**
 * A few costly inputs could take all the time. So the first batches, and every other one after them, mostly hold inputs
 * of at most this work.
 */
const CHEAP = { work: 1_000_000, firstBatches: 24 };

export interface SmallFindings {
  /** The setter's small tests. */
  stored: Screened[];
  small: Screened[];
}

/** Adds small and medium inputs to one context's findings. */
export class SmallSearch {
  readonly explorer: Explorer;
  readonly #guide: Guide;
  readonly #screen: Screen | undefined;
  readonly #boundaries: Boundaries;
  readonly #findings: SmallFindings;
  readonly #batches: number;
  #done = 0;
  #empty = 0;

  constructor(
    inputs: GrammarInputs,
    guide: Guide,
    screen: Screen | undefined,
    findings: SmallFindings,
    { seed, batches }: { seed: number; batches: number },
  ) {
    this.explorer = new Explorer(inputs, guide, seed);
    this.#guide = guide;
    this.#screen = screen;
    this.#boundaries = new Boundaries(inputs, guide, seed);
    this.#findings = findings;
    this.#batches = batches;
    findings.small = findings.small.map((one) => this.explorer.learn(one));
    for (const one of findings.stored) this.explorer.learn(one);
  }

  /** Goes on where the time last ran out, until all the batches are done. */
  async goOn(runner: SearchRunner): Promise<void> {
    const findings = this.#findings;
    if (this.#screen && this.#done === 0) findings.stored = await this.#screen.examine(runner, findings.stored);
    if (this.#done === 0) await this.#keep(runner, await this.explorer.nextCorners(runner));
    while (this.#done < this.#batches && this.#empty < MOST_EMPTY_BATCHES) {
      const usualWork = this.#done < CHEAP.firstBatches || this.#done % 2 === 0 ? CHEAP.work : Infinity;
      const drawn = await this.explorer.next(runner, this.#guide.isQuick ? QUICK_BATCH : 0, usualWork);
      this.#empty = drawn.length > 0 ? 0 : this.#empty + 1;
      await this.#keep(runner, drawn);
      if (++this.#done % BOUNDARIES_EVERY > 0) continue;
      const tight = await this.#boundaries.near(runner, drawn);
      await this.#keep(
        runner,
        tight.map((one) => ({ ...this.explorer.learn(one), isNew: true })),
      );
    }
  }

  /** The inputs are kept first, in case the time runs out while the mutants are tried on them. */
  async #keep(runner: SearchRunner, inputs: Explored[]): Promise<void> {
    runner.clock.check();
    this.#findings.small.push(...inputs);
    const chosen = inputs.filter(({ isNew }, place) => isNew || place < ALSO_SCREENED);
    for (const [place, screened] of ((await this.#screen?.examine(runner, chosen)) ?? []).entries()) {
      const one = chosen[place] as Explored;
      const hasEarlyKill = screened.behaviour.features.length > one.behaviour.features.length;
      Object.assign(one, hasEarlyKill ? this.explorer.learn(screened) : screened);
    }
  }
}
