import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import { balanced } from "../search/explore/count-shapes.ts";
import type { GuidedSearch } from "../search/explore/guided-search.ts";
import { type Choice, type LargePlan, USUAL_SIZE } from "../search/explore/large-inputs.ts";
import { type PinTable, pinAll } from "../search/explore/recipes.ts";
import { completePins, listThemes, type Theme } from "../search/explore/themes.ts";
import { LARGEST_SEED } from "../search/input-maker.ts";
import type { SearchRunner } from "../search/runner.ts";
import { changePins } from "./change-pins.ts";

/** How often it looks for pins that it has not given yet. */
const TRIES_FOR_NEW = 8;
/** How many ways `completePins` is asked for, once each theme has had its plain one. */
const COMPLETIONS = 6;
/** The share of themes that are patterns from the search of small inputs. */
const GROWN_SHARE = 0.25;
/** The factor between the largest and the smallest input of the middle size. */
const MIDDLE_RANGE = 16;

/** Chooses the pins of large inputs. It never waits for the guide, and uses it once it is ready. */
export class LargePlanner {
  /** The plans that come before all others. */
  readonly opening: LargePlan[];
  /** Every theme has had a turn. */
  hasTriedAll = false;
  readonly #quantities: Quantity[];
  readonly #guided: GuidedSearch;
  readonly #random: Random;
  readonly #given = new Set<string>();
  readonly #listed: Theme[];
  /** Those whose turn has not come in this round. */
  #themes: Theme[];
  #planned = 0;

  constructor(quantities: Quantity[], guided: GuidedSearch, random: Random) {
    this.#quantities = quantities;
    this.#guided = guided;
    this.#random = random;
    this.#listed = listThemes(quantities);
    this.#themes = [...this.#listed];
    const plans = [...this.#themes.splice(0, 2), ...balanced(quantities)].map((theme) => this.#complete(theme, 0));
    this.opening = plans.filter(({ choices }) => this.#isNew(choices[0]?.pins));
  }

  /** With a runner, the guide chooses the pins that the theme leaves open. */
  async nextTheme(runner: SearchRunner | undefined): Promise<LargePlan | undefined> {
    const large = runner && this.#guided.ready?.large;
    for (let tries = 1; ; tries++) {
      const theme = this.#grownTheme() ?? this.#takeTheme();
      const completion = this.hasTriedAll ? this.#random.int(1, COMPLETIONS) : 0;
      const plan = large ? await large.plan(runner, theme, this.#planned++) : this.#complete(theme, completion);
      if ((plan && this.#isNew(plan.choices[0]?.pins)) || tries === TRIES_FOR_NEW) return plan;
    }
  }

  /** For up to `mostBytes`: any theme, with its open pins at random. */
  middle(mostBytes: number): { plan: LargePlan; bytes: number } {
    const random = this.#random;
    const theme = this.#grownTheme() ?? random.pick(this.#listed);
    return {
      plan: this.#complete(theme, random.int(1, COMPLETIONS)),
      bytes: mostBytes / MIDDLE_RANGE ** random.real(),
    };
  }

  /** Pins that differ a little from one of these, the first most often. The first is tried with the highest counts too. */
  change(from: Choice[]): Choice {
    const random = this.#random;
    const counts = this.#quantities.filter(({ kind }) => kind === "count");
    const largest = { ...from[0]?.pins, ...pinAll(counts, "max") };
    if (this.#isNew(largest)) return this.#seeded(largest);
    const { pins } = from[random.skewed(0, from.length - 1, -1)] as Choice;
    const tries = random.array(TRIES_FOR_NEW, () => changePins(random, this.#quantities, pins, USUAL_SIZE));
    return this.#seeded(tries.find((one) => this.#isNew(one)) ?? pins);
  }

  /** Now and then, a pattern that did well on small inputs. */
  #grownTheme(): Theme | undefined {
    const { ready } = this.#guided;
    const grown = ready && this.#random.chance(GROWN_SHARE) ? ready.large.grown(ready.explorer.parents) : [];
    return grown.find(({ pins }) => this.#isNew(pins, "theme"));
  }

  #takeTheme(): Theme {
    this.hasTriedAll ||= this.#themes.length === 0;
    if (this.#themes.length === 0) this.#themes = [...this.#listed];
    return this.#themes.shift() as Theme;
  }

  /** The second choice has uniform single values, since one at its highest may leave no room for a list. */
  #complete(theme: Theme, completion: number): LargePlan {
    const choices = [completion, 1].map((way) =>
      this.#seeded(completePins(this.#random, this.#quantities, theme, way)),
    );
    return { reason: theme.reason, choices, work: 0 };
  }

  #seeded(pins: PinTable): Choice {
    return { pins, seed: this.#random.int(0, LARGEST_SEED) };
  }

  /** Remembers the pins. */
  #isNew(pins: PinTable = {}, use = "input"): boolean {
    return this.#given.size < this.#given.add(JSON.stringify([use, Object.entries(pins).sort()])).size;
  }
}
