import { distinct } from "../search/candidate.ts";
import { type Explorer, type Parent, toParent } from "../search/explore/explorer.ts";
import { interleave } from "../search/explore/themes.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Screen, Screened } from "./screen.ts";
import type { SmallFindings } from "./small-search.ts";
import { chooseSmall, RESERVED } from "./suite.ts";

/** A round measures this many known inputs, and as many new ones. */
const BATCH = 32;
/** New inputs stem from so many of the strongest. */
const MODELS = 16;
/** Inputs of more work are too costly to measure. */
const USUAL_WORK = 300_000;
/** Only an input of this share of the highest strength is a model for large ones. */
const LEAST_MODEL = 0.6;
/** More than a suite has room for. */
const FAVOURITES = 80;

/**
 * Measures inputs by how many mutants they kill, and looks for stronger ones. A trivial input can take every branch, but
 * most mistakes leave its answer as it is.
 */
export class StrengthSearch {
  readonly #explorer: Explorer;
  readonly #screen: Screen;
  readonly #findings: SmallFindings;
  #roundsLeft: number;
  #panel: number[] | undefined;
  #waiting: Screened[] | undefined;

  constructor(explorer: Explorer, screen: Screen, findings: SmallFindings, rounds: number) {
    this.#explorer = explorer;
    this.#screen = screen;
    this.#findings = findings;
    this.#roundsLeft = rounds;
  }

  /** For large inputs, the best first. A pattern that is still strong on a longer input is more likely to stay so. */
  get models(): Parent[] {
    const measured = this.#measured;
    const least = LEAST_MODEL * (measured[0]?.strength ?? 0);
    const worth = ({ strength = 0, candidate }: Screened): number => strength * Math.log(candidate.input.size);
    return measured
      .filter(({ strength = 0, recipe }) => recipe && strength >= least)
      .sort((a, b) => worth(b) - worth(a))
      .map(toParent);
  }

  /** The strongest first. */
  get #measured(): Screened[] {
    return this.#findings.small
      .filter(({ strength }) => strength !== undefined)
      .sort((a, b) => (b.strength as number) - (a.strength as number));
  }

  /** Goes on where the time last ran out, until all the rounds are done. */
  async goOn(runner: SearchRunner): Promise<void> {
    this.#panel ??= this.#screen.choosePanel();
    if (this.#panel.length === 0) return;
    this.#waiting ??= this.#worthMeasuring();
    while (this.#roundsLeft-- > 0) {
      await this.#screen.measure(runner, this.#waiting.splice(0, BATCH), this.#panel);
      const drawn = await this.#explorer.nextLike(runner, this.#measured.slice(0, MODELS), BATCH, USUAL_WORK);
      runner.clock.check();
      this.#findings.small.push(...drawn);
      await this.#screen.measure(runner, drawn, this.#panel);
    }
  }

  /** In turn, those that a suite would take as things stand, and the newest of each reserved sort. */
  #worthMeasuring(): Screened[] {
    const { small, stored } = this.#findings;
    const favourites = chooseSmall(small, stored, FAVOURITES, this.#screen.killRates).map(({ explored }) => explored);
    const sorts = interleave(RESERVED.map(({ has }) => small.filter(has).reverse()));
    return distinct(interleave([favourites, sorts]), ({ candidate }) => candidate.input.hash);
  }
}
