import { type Magnification, magnificationsFor } from "../../../authoring/explore/magnify.ts";
import type { Variation } from "../../../authoring/explore/vary.ts";
import { Random } from "../../../authoring/random/random.ts";
import type { Candidate } from "../candidate.ts";
import { bytesOf } from "../held-content.ts";
import { LARGEST_SEED, SMALL_BYTES } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import { SeenInputs } from "../seen-inputs.ts";
import type { GrammarInputs } from "./grammar-inputs.ts";
import type { Behaviour, Feature, Guide } from "./guide.ts";
import { changeRecipe, cornerRecipe, ordinaryRecipe, type Recipe, randomRecipe, toArguments } from "./recipes.ts";
import { WorkForecast } from "./work-forecast.ts";

/** An input, and what the guide did on it. */
export interface Explored {
  candidate: Candidate;
  behaviour: Behaviour;
  recipe?: Recipe;
  /** Set if one small change made this input from an input with another kind of answer. It holds that other kind. */
  nearMissOf?: string;
  /** Set if it is a smaller input with its values made large. */
  magnified?: Magnification;
  /** It showed something that no earlier input had. */
  isNew?: boolean;
}

/** What is kept of an input to start from. Its file may be gone. */
export interface Parent extends Pick<Explored, "behaviour" | "recipe"> {
  bytes: number;
  text?: string;
}

interface Wish {
  variation: Variation;
  recipe?: Recipe;
  /** The input that it is made from, or whose recipe it changes. */
  parent?: Parent;
}

/** Runs take about the same time up to here. */
export const MEDIUM_BYTES = 16 * SMALL_BYTES;
/** The explorer learns only between batches, so they must not be too large. */
const BATCH = { least: 32, most: 256 };
const SIZES = [2, 3, 4, 5, 6, 8, 10, 10, 14, 20, 20, 30, 50, 100, 200, 500, 1000];
/** One batch in so many is of the setter's examples, where the grammar has them. */
const EXAMPLES_EVERY = 5;
const MOST_SIZE = 2000;
/** Inputs up to this size and these bytes run several times as fast as the usual mix. */
const BRIEF = { size: 14, bytes: 300 };
/** Of the changes to earlier inputs. */
const MAGNIFIED_SHARE = 0.2;
/** How often it looks for an input that is cheap enough. */
const TRIES_FOR_CHEAP = 20;
/** For each kind of answer and class of size, this many inputs are kept even if they show nothing new. */
const KEPT_ANYWAY = 4;

/** Tiny, small or medium: 0, 1 or 2. Large inputs are 3. */
export function sizeClass(bytes: number): number {
  return [60, 600, MEDIUM_BYTES].filter((most) => bytes > most).length;
}

/** Searches small and medium inputs. It keeps those that show something new, and makes more like them. */
export class Explorer {
  /** By kind of answer. */
  readonly parents = new Map<string, Parent[]>();
  /** Those that some input has taken. */
  readonly branches = new Set<number>();
  /** The most work on one input, roughly. */
  hardest = 0;
  readonly #inputs: GrammarInputs;
  readonly #guide: Guide;
  readonly #random: Random;
  readonly #magnifications: Magnification[];
  readonly #features = new Set<Feature>();
  readonly #seen = new SeenInputs();
  readonly #forecast = new WorkForecast();
  /** By class of size: the most work for a byte. */
  readonly #mostWork: number[] = [];
  #batches = 0;
  #hasExamples = true;

  constructor(inputs: GrammarInputs, guide: Guide, seed: number) {
    this.#inputs = inputs;
    this.#guide = guide;
    this.#random = new Random(seed);
    this.#magnifications = magnificationsFor(inputs.quantities);
  }

  /** Another search, which starts from the inputs that this one has kept. */
  fork(seed: number): Explorer {
    const fork = new Explorer(this.#inputs, this.#guide, seed);
    for (const [kind, parents] of this.parents) fork.parents.set(kind, parents);
    for (const feature of this.#features) fork.#features.add(feature);
    return fork;
  }

  /** Takes an input that came from elsewhere as a place to start. */
  learn(explored: Explored): Explored {
    const { candidate, behaviour, nearMissOf } = explored;
    const { size: bytes } = candidate.input;
    const { kind } = behaviour;
    const work = this.#guide.extraWork(behaviour);
    const size = sizeClass(bytes);
    const before = this.#features.size;
    this.#seen.add(candidate.input);
    for (const feature of [...behaviour.features, `${kind} ${size} ${nearMissOf}`]) this.#features.add(feature);
    for (const branch of behaviour.branches) this.branches.add(branch);
    const density = work / (bytes + 20);
    const isHardest = work < Infinity && work > 1.1 * this.hardest;
    if (isHardest) this.hardest = work;
    const isNew = this.#features.size > before || isHardest || density > 1.1 * (this.#mostWork[size] ?? 0);
    if (isNew && work < Infinity) this.#mostWork[size] = Math.max(density, this.#mostWork[size] ?? 0);
    const parents = this.parents.get(kind) ?? [];
    const isRare = (): boolean => parents.filter((parent) => sizeClass(parent.bytes) === size).length < KEPT_ANYWAY;
    if (work < Infinity && (isNew || isRare())) this.parents.set(kind, [...parents, toParent(explored)]);
    return { ...explored, isNew };
  }

  /**
   * A batch of valid inputs that it has not given before. They follow from the seed and from what it has learnt. An input
   * that is likely to cost more than `usualWork` is tried that much less often.
   */
  async next(runner: SearchRunner, wanted = 0, usualWork = Infinity): Promise<Explored[]> {
    const wishes = this.#batches++ % EXAMPLES_EVERY === 0 && this.#hasExamples ? this.#examples() : undefined;
    if (!wishes)
      return this.#try(
        runner,
        this.#random.array(Math.min(Math.max(BATCH.least, wanted), BATCH.most), () => this.#cheapWish(usualWork)),
      );
    const examples = await this.#try(runner, wishes);
    this.#hasExamples = examples.length > 0;
    return this.#hasExamples ? examples : this.next(runner, wanted, usualWork);
  }

  /** As `next`, with only the shortest inputs, of which many more can be tried. */
  nextBrief(runner: SearchRunner, count: number): Promise<Explored[]> {
    const kinds = [...this.parents.values()].map((parents) => parents.filter(({ bytes }) => bytes <= BRIEF.bytes));
    const sizes = SIZES.filter((size) => size <= BRIEF.size);
    const usable = kinds.filter(({ length }) => length > 0);
    return this.#try(
      runner,
      this.#random.array(count, () => this.#wish(usable, sizes, BRIEF.size)),
    );
  }

  /** As `next`, with these inputs to start from, the best first. */
  nextLike(runner: SearchRunner, models: Explored[], count: number, usualWork: number): Promise<Explored[]> {
    const kinds = models.length > 0 ? [models.map(toParent).reverse()] : [];
    return this.#try(
      runner,
      this.#random.array(count, () => this.#cheapWish(usualWork, kinds)),
    );
  }

  /** As `next`, with inputs whose values all lie at the ends of their ranges. */
  nextCorners(runner: SearchRunner): Promise<Explored[]> {
    const random = this.#random;
    const draw = (): Wish => wishFor(cornerRecipe(random, this.#inputs.quantities), random.int(0, LARGEST_SEED));
    return this.#try(runner, random.array(BATCH.least, draw));
  }

  #examples(): Wish[] {
    return SIZES.map((exampleSize) => ({ variation: { seed: this.#random.int(0, LARGEST_SEED), exampleSize } }));
  }

  async #try(runner: SearchRunner, wishes: Wish[]): Promise<Explored[]> {
    const isUnseen = ({ input }: Candidate): boolean => this.#seen.add(input);
    const made = await this.#inputs.make(
      runner,
      wishes.map(({ variation }) => variation),
      isUnseen,
    );
    const behaviours = await this.#guide.observeAll(runner, made);
    return wishes.flatMap(({ variation, recipe, parent }, place) => {
      const [candidate, behaviour] = [made[place], behaviours[place]];
      if (!candidate) return [];
      if (!behaviour) return { candidate, behaviour: FAILED };
      if ("magnified" in variation) return this.learn({ candidate, behaviour, magnified: variation.magnified });
      if (recipe) this.#forecast.learn(recipe.size, this.#guide.extraWork(behaviour));
      const before = recipe ? undefined : parent?.behaviour.kind;
      const nearMissOf = before === behaviour.kind ? undefined : before;
      return this.learn({ candidate, behaviour, recipe, nearMissOf });
    });
  }

  #cheapWish(usualWork: number, kinds?: Parent[][]): Wish {
    for (let tries = 1; ; tries++) {
      const wish = this.#wish(kinds);
      const { parent, recipe } = wish;
      const work = Math.max(parent ? this.#guide.extraWork(parent.behaviour) : 0, this.#forecast.at(recipe?.size ?? 0));
      if (work <= usualWork || tries === TRIES_FOR_CHEAP || this.#random.chance(usualWork / work)) return wish;
    }
  }

  #wish(kinds = [...this.parents.values()], sizes = SIZES, mostSize = MOST_SIZE): Wish {
    const random = this.#random;
    const { quantities } = this.#inputs;
    const seed = random.int(0, LARGEST_SEED);
    // Each kind of answer is equally likely, which favours rare kinds. Later finds are favoured too, since they went
    // further.
    const parents = kinds.length > 0 && random.chance(0.65) ? random.pick(kinds) : [];
    const parent = parents.length > 0 ? parents[random.skewed(0, parents.length - 1, 1)] : undefined;
    if (parent?.text !== undefined && this.#magnifications.length > 0 && random.chance(MAGNIFIED_SHARE)) {
      return { variation: { seed, input: parent.text, magnified: random.pick(this.#magnifications) }, parent };
    }
    if (parent?.text !== undefined && (!parent.recipe || random.chance(0.5))) {
      return { variation: { seed, input: parent.text }, parent };
    }
    const recipe =
      parent?.recipe && quantities.length > 0
        ? changeRecipe(random, quantities, parent.recipe, mostSize)
        : random.pick([randomRecipe, randomRecipe, randomRecipe, ordinaryRecipe])(
            random,
            quantities,
            random.pick(sizes),
          );
    return { ...wishFor(recipe, seed), parent: parent?.recipe && parent };
  }
}

function wishFor(recipe: Recipe, seed: number): Wish {
  return { variation: { seed, args: toArguments(recipe.pins), size: recipe.size, mostBytes: MEDIUM_BYTES }, recipe };
}

export function toParent({ candidate: { input }, behaviour, recipe }: Explored): Parent {
  const text = input.size <= SMALL_BYTES ? bytesOf(input).toString("latin1") : undefined;
  return { behaviour, recipe, bytes: input.size, text };
}

/** The behaviour of an input on which the guide failed. As for a time-out, its work is infinite. */
export const FAILED: Behaviour = { kind: "none", features: [], branches: [], work: Infinity };
