import { Random } from "../../../authoring/random/random.ts";
import { type Candidate, distinct } from "../candidate.ts";
import { LARGEST_SEED } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import type { Parent } from "./explorer.ts";
import type { GrammarInputs } from "./grammar-inputs.ts";
import type { Guide } from "./guide.ts";
import { isCount, type Pins, toArguments, widen } from "./recipes.ts";
import { completePins, interleave, listThemes, lopsided, type Theme } from "./themes.ts";

/** A large input that is yet to be drawn. */
export interface LargePlan extends Theme {
  seed: number;
  /** The guide's work on a small input of the same pins. */
  work: number;
}

/** A theme's choices of pins are compared on inputs of this size. */
const TRIAL_BYTES = 12_000;
const CHOICES = { quick: 7, slow: 3 };
/** Another choice must be this many times as good as the plain one. */
const PLAIN_BONUS = 2;
const MOST_KINDS = 4;
/** Ranges that grow with the size are widened only up to this size. */
const USUAL_SIZE = 200_000;

/** Large inputs: the themes that suit a grammar, and the patterns that did best on small inputs. */
export class LargeInputs {
  readonly #inputs: GrammarInputs;
  readonly #guide: Guide;
  readonly #seed: number;

  constructor(inputs: GrammarInputs, guide: Guide, seed: number) {
    this.#inputs = inputs;
    this.#guide = guide;
    this.#seed = seed;
  }

  /** The most telling first. `parents` are an explorer's. */
  themes(parents: Map<string, Parent[]>): Theme[] {
    const listed = listThemes(this.#inputs.quantities);
    const grown = this.#grown(parents);
    const rest = listed.slice(2);
    const everyThird = interleave([0, 1].map((half) => rest.filter((_, place) => place % 2 === half)).concat([grown]));
    return [...listed.slice(0, 2), ...everyThird];
  }

  /** Fills in the pins that a theme leaves open, with the choice on which the guide does most. */
  async plan(runner: SearchRunner, theme: Theme, place: number): Promise<LargePlan | undefined> {
    const random = new Random(this.#seed + 7919 * place);
    const { quantities } = this.#inputs;
    const isOpen = quantities.some(({ name }) => theme.pins[name] === undefined) || !quantities.some(isCount);
    const count = isOpen ? CHOICES[this.#guide.isQuick ? "quick" : "slow"] : 1;
    const shaped = place > 2 && place % 2 === 0 ? lopsided(random, quantities, theme) : theme;
    const choices = random.array(count, (choice) => ({
      pins: completePins(random, quantities, shaped, choice),
      seed: random.int(0, LARGEST_SEED),
    }));
    const own = runner.fork();
    const variations = choices.map(({ pins, seed }) => ({ args: toArguments(pins), seed, mostBytes: TRIAL_BYTES }));
    const made = await this.#inputs.make(own, variations);
    const behaviours = await this.#guide.observeAll(own, made);
    own.discard();
    const scored = choices.flatMap((choice, index) => {
      const behaviour = behaviours[index];
      if (!behaviour) return [];
      const work = this.#guide.extraWork(behaviour);
      // Branches count too: an input with a trivial answer takes few of them, though reading it may be much work.
      const score = work * (behaviour.branches.length + 1) ** 4 * (index === 0 ? PLAIN_BONUS : 1);
      return { ...choice, work, score };
    });
    const [best] = scored.sort((a, b) => b.score - a.score || 0);
    // Even the smallest input may be too large for a trial.
    const { pins, seed, work } = best ?? { ...(choices[0] as (typeof choices)[number]), work: 0 };
    return best || made.every((one) => !one) ? { reason: theme.reason, pins, seed, work } : undefined;
  }

  async draw(
    runner: SearchRunner,
    { reason, pins, seed }: LargePlan,
    mostBytes: number,
  ): Promise<Candidate | undefined> {
    const [made] = await this.#inputs.make(runner, [{ args: toArguments(pins), seed, mostBytes }]);
    const told = made?.call?.isLoosened ? `${reason}, as far as the grammar allows` : reason;
    return made && { ...made, reason: told, origin: `${made.origin} (${told})` };
  }

  /** For each kind of answer, the pins that gave the most work for their size. */
  #grown(parents: Map<string, Parent[]>): Theme[] {
    const { quantities } = this.#inputs;
    const counts = quantities.filter(isCount);
    if (quantities.every(({ kind }) => kind === "single")) return [];
    const size = Math.min(USUAL_SIZE, Math.max(1, ...counts.map(({ width }) => width)));
    const worth = ({ behaviour, bytes }: Parent): number =>
      (this.#guide.extraWork(behaviour) * behaviour.branches.length ** 2) / Math.sqrt(bytes + 100);
    const full = (pins: Pins): Pins => ({
      ...pins,
      ...Object.fromEntries(counts.flatMap(({ name }) => (/^$|max/.test(pins[name] ?? "") ? [[name, "max"]] : []))),
    });
    const lists = [...parents].map(([kind, ofKind]) => {
      const best = ofKind.filter(({ recipe }) => recipe).sort((a, b) => worth(b) - worth(a) || b.bytes - a.bytes);
      return best.flatMap(({ recipe }, place) => {
        const reason = `a pattern that gave much work and the answer "${kind}" on smaller inputs`;
        return recipe
          ? { reason, pins: full(place % 2 === 0 ? widen(recipe, Math.max(size, recipe.size)) : recipe.pins) }
          : [];
      });
    });
    return distinct(interleave(lists.slice(0, MOST_KINDS)), ({ pins }) => pins).slice(0, 30);
  }
}
