import { Random } from "../../../authoring/random/random.ts";
import type { Content } from "../../../model/judgement.ts";
import { type Candidate, distinct } from "../candidate.ts";
import { LARGEST_SEED } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import { lopsided, squared } from "./count-shapes.ts";
import { listDenseThemes } from "./dense-themes.ts";
import type { Parent } from "./explorer.ts";
import type { GrammarInputs } from "./grammar-inputs.ts";
import type { Guide } from "./guide.ts";
import { isCount, type PinTable, randomPin, toArguments, widen } from "./recipes.ts";
import { completePins, interleave, listThemes, type Theme } from "./themes.ts";

/** All the pins of a theme, and a seed. */
export interface Choice {
  pins: PinTable;
  seed: number;
  /** What the theme leaves open is not varied. */
  isPlain?: boolean;
}

export type LargeInput = Candidate & { choice: Choice };

/** A large input that is yet to be drawn. */
export interface LargePlan {
  reason: string;
  /** The second is for where the grammar allows no large input of the first. */
  choices: Choice[];
  /** The guide's work on a small input of the first choice. */
  work: number;
}

/** From a search of smaller inputs. */
interface Lessons {
  /** Inputs on which many mutants fail, the best first. */
  models?: Parent[];
  /** On any one input. */
  mostWork?: number;
}

/** What the guide did on a small input of a choice. */
interface Trial extends Choice {
  work: number;
  score: number;
  /** Its hash. */
  answer?: string;
}

/** A theme's choices of pins are compared on inputs of this size. */
const TRIAL_BYTES = 12_000;
const CHOICES = { quick: 7, slow: 3 };
/** Where a medium input can take this much work, a trial may cost as much as a large input. */
const COSTLY_WORK = 100_000_000;
/** Another choice must be this many times as good as the plain one. */
const PLAIN_BONUS = 2;
/** Pins that the grammar refuses on a small input seldom give a large one. */
const LOOSENED_PENALTY = 4;
/** An input that the grammar kept below this share of its bytes has not become large. */
const LEAST_SHARE = 0.2;
/** One more choice takes the open pins from one of so many strongest patterns. */
const MODELS = 6;
/** A rare answer is sought on inputs of these bytes, with ranges that suit one of these sizes. */
const RARE = { bytes: 60_000, sizes: [10, 1000, 100_000] };
const MOST_KINDS = 4;
/** Ranges that grow with the size are widened only up to this size. */
export const USUAL_SIZE = 200_000;

/** Large inputs: the themes that suit a grammar, and the patterns that did best on small inputs. */
export class LargeInputs {
  readonly #inputs: GrammarInputs;
  readonly #guide: Guide;
  readonly #seed: number;
  readonly #strong: Theme[];
  readonly #isCostly: boolean;
  /** By an answer's hash: how many plans have had it in their trials. */
  readonly #answers = new Map<string | undefined, number>();
  #lastPlan: Promise<unknown> = Promise.resolve();

  constructor(inputs: GrammarInputs, guide: Guide, seed: number, { models = [], mostWork = 0 }: Lessons = {}) {
    this.#isCostly = mostWork > COSTLY_WORK;
    this.#inputs = inputs;
    this.#guide = guide;
    this.#seed = seed;
    const kinds = new Set(models.map(({ behaviour }) => behaviour.kind));
    const lists = [...kinds].map((kind) => models.filter(({ behaviour }) => behaviour.kind === kind));
    this.#strong = this.#grow(lists, "many failing mutants");
  }

  get #pace(): keyof typeof CHOICES {
    return this.#guide.isQuick && !this.#isCostly ? "quick" : "slow";
  }

  /** The most telling first. `parents` are an explorer's. */
  themes(parents: Map<string, Parent[]>): Theme[] {
    const { quantities } = this.#inputs;
    const listed = listThemes(quantities);
    const grown = distinct(interleave([this.#strong, this.grown(parents)]), ({ pins }) => pins);
    const rest = listed.slice(2);
    const halves = [0, 1].map((half) => rest.filter((_, place) => place % 2 === half));
    const all = [...listed.slice(0, 2), ...interleave([...halves, grown, listDenseThemes(quantities)])];
    // Those at the even places may become lopsided.
    return all.map((theme, place) => (place % 2 === 1 ? squared(quantities, theme) : theme));
  }

  /**
   * Fills in the pins that a theme leaves open, with the choice on which the guide does most. An answer that earlier
   * plans had counts against a choice: where different inputs give one answer, it is usually a trivial one.
   */
  plan(runner: SearchRunner, theme: Theme, place: number): Promise<LargePlan | undefined> {
    // Trials run side by side, but plans are chosen in the order of the calls, so that a search repeats.
    const planned = Promise.all([this.#tryTheme(runner, theme, place), this.#lastPlan]).then(([trials]) => {
      const worth = ({ score, answer }: Trial): number => score / (1 + (this.#answers.get(answer) ?? 0));
      const [best, ...others] = trials.sort((a, b) => worth(b) - worth(a) || 0);
      if (!best) return undefined;
      this.#answers.set(best.answer, 1 + (this.#answers.get(best.answer) ?? 0));
      const second = others.find(({ isPlain }) => isPlain) ?? others[0];
      return { reason: theme.reason, choices: second ? [best, second] : [best], work: best.work };
    });
    this.#lastPlan = planned.catch(() => {});
    return planned;
  }

  /** Pins near those of the models, or of the strongest patterns, that give a rare answer on an input of medium size. */
  async planRare(
    runner: SearchRunner,
    random: Random,
    models: PinTable[],
    isRare: (answer: Content) => boolean,
  ): Promise<LargePlan | undefined> {
    const { quantities } = this.#inputs;
    const open = quantities.filter((one) => one !== quantities.find(isCount));
    if (open.length === 0) return undefined;
    const anyPins = (): PinTable => completePins(random, quantities, random.pick(listThemes(quantities)), 2);
    const sources = [models, models, this.#strong.map(({ pins }) => pins)].filter(({ length }) => length > 0);
    const choices = random.array(2 * CHOICES[this.#pace], (place) => {
      const pins = sources.length > 0 && place % 4 > 0 ? random.pick(random.pick(sources)) : anyPins();
      const quantity = random.pick(open);
      const pin = randomPin(random, quantity, random.pick(RARE.sizes));
      return { pins: { ...pins, [quantity.name]: pin }, seed: random.int(0, LARGEST_SEED) };
    });
    const trials = (await this.#try(runner, choices, RARE.bytes, isRare)) ?? [];
    const [best] = trials.sort((a, b) => b.score - a.score || 0);
    return best && { reason: "an answer that few other large inputs have", choices: [best], work: best.work };
  }

  async #tryTheme(runner: SearchRunner, theme: Theme, place: number): Promise<Trial[]> {
    const random = new Random(this.#seed + 7919 * place);
    const { quantities } = this.#inputs;
    const isOpen = quantities.some(({ name }) => theme.pins[name] === undefined) || !quantities.some(isCount);
    const count = isOpen ? CHOICES[this.#pace] : 1;
    const shaped = place > 2 && place % 2 === 0 ? lopsided(random, quantities, theme) : theme;
    const choices = random.array(count, (choice) => ({
      pins: completePins(random, quantities, shaped, choice),
      seed: random.int(0, LARGEST_SEED),
      isPlain: choice === 0,
    }));
    if (isOpen && place > 1 && this.#strong.length > 0) {
      const pins = { ...random.pick(this.#strong.slice(0, MODELS)).pins, ...shaped.pins };
      choices.push({ pins, seed: random.int(0, LARGEST_SEED), isPlain: false });
    }
    // Even the smallest input may be too large for a trial.
    return (
      (await this.#try(runner, choices)) ?? choices.slice(0, 1).map((choice) => ({ ...choice, work: 0, score: 0 }))
    );
  }

  /** Undefined if no choice gives an input. */
  async #try(
    runner: SearchRunner,
    choices: Choice[],
    mostBytes = TRIAL_BYTES,
    isWanted?: (answer: Content) => boolean,
  ): Promise<Trial[] | undefined> {
    const own = runner.fork();
    const variations = choices.map(({ pins, seed }) => ({ args: toArguments(pins), seed, mostBytes }));
    const made = await this.#inputs.make(own, variations);
    const behaviours = await this.#guide.observeAll(own, made);
    const scored = choices.flatMap((choice, index) => {
      const behaviour = behaviours[index];
      if (!behaviour || (isWanted && !(behaviour.answer && isWanted(behaviour.answer)))) return [];
      const work = this.#guide.extraWork(behaviour);
      const bonus = (choice.isPlain ? PLAIN_BONUS : 1) / (made[index]?.call?.isLoosened ? LOOSENED_PENALTY : 1);
      // Branches count too: an input with a trivial answer takes few of them, though reading it may be much work.
      const score = work * (behaviour.branches.length + 1) ** 4 * bonus;
      return { ...choice, work, score, answer: behaviour.answer?.hash };
    });
    own.discard();
    return made.some(Boolean) ? scored : undefined;
  }

  /** For each kind of answer, the pins that gave the most work for their size. */
  grown(parents: Map<string, Parent[]>): Theme[] {
    const worth = ({ behaviour, bytes }: Parent): number =>
      (this.#guide.extraWork(behaviour) * behaviour.branches.length ** 2) / Math.sqrt(bytes + 100);
    const kinds = [...parents.values()].map((ofKind) =>
      ofKind.toSorted((a, b) => worth(b) - worth(a) || b.bytes - a.bytes),
    );
    return this.#grow(kinds, "much work");
  }

  /** The pins of smaller inputs, for the full size. Each list has one kind of answer, and its best first. */
  #grow(kinds: Parent[][], merit: string): Theme[] {
    const { quantities } = this.#inputs;
    const counts = quantities.filter(isCount);
    if (quantities.every(({ kind }) => kind === "single")) return [];
    const size = Math.min(USUAL_SIZE, Math.max(1, ...counts.map(({ width }) => width)));
    const full = (pins: PinTable): PinTable => ({
      ...pins,
      ...Object.fromEntries(counts.flatMap(({ name }) => (/^$|max/.test(pins[name] ?? "") ? [[name, "max"]] : []))),
    });
    const lists = kinds.slice(0, MOST_KINDS).map((ofKind) => {
      const reason = `a pattern that gave ${merit} and the answer "${ofKind[0]?.behaviour.kind}" on smaller inputs`;
      return ofKind
        .flatMap(({ recipe }) => recipe ?? [])
        .map((recipe, place) => {
          return { reason, pins: full(place % 2 === 0 ? widen(recipe, Math.max(size, recipe.size)) : recipe.pins) };
        });
    });
    // The best inputs often stem from one, and then differ only in their ranges. Those come last.
    const patterns = quantities.filter((one) => !isCount(one)).map(({ name }) => name);
    const patternOf = ({ pins }: Theme): string[] =>
      patterns.map((name) => (pins[name] ?? "").replace(/^.*:|\d+/g, ""));
    const grown = interleave(lists);
    return distinct([...distinct(grown, patternOf), ...grown], ({ pins }) => pins).slice(0, 30);
  }
}

/** An input of fewer than `leastBytes` is a reason to try the plan's next choice. */
export async function drawLarge(
  runner: SearchRunner,
  inputs: GrammarInputs,
  { reason, choices }: LargePlan,
  mostBytes: number,
  leastBytes = 0,
): Promise<LargeInput | undefined> {
  let made: LargeInput | undefined;
  for (const choice of choices) {
    const [next] = await inputs.make(runner, [{ args: toArguments(choice.pins), seed: choice.seed, mostBytes }]);
    if (next && next.input.size > 2 * (made?.input.size ?? 0)) made = { ...next, choice };
    const fellShort = next?.call?.isLoosened && next.call.heldTo !== undefined;
    if (next && next.input.size >= (fellShort ? LEAST_SHARE * mostBytes : leastBytes)) break;
  }
  const told = made?.call?.isLoosened ? `${reason}, as far as the grammar allows` : reason;
  return made && { ...made, reason: told, origin: `${made.origin} (${told})` };
}
