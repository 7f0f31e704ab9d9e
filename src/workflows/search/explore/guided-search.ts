import type { Validator } from "../../../judge/jury/validator.ts";
import { bySize, type Candidate, type InputContext } from "../candidate.ts";
import { bytesOf, HeldContent } from "../held-content.ts";
import { type InputMaker, type Scale, SMALL_BYTES } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import { Boundaries } from "./boundaries.ts";
import { Explorer } from "./explorer.ts";
import { GrammarInputs } from "./grammar-inputs.ts";
import type { Guide } from "./guide.ts";
import { LargeInputs } from "./large-inputs.ts";

const MOST_STARTS = 30;
/** Boundaries are sought after one batch in so many. They take hundreds of runs. */
const BOUNDARIES_EVERY = 4;
/** One batch in so many has inputs of any size, which take longer. */
const ANY_SIZE_EVERY = 3;

export interface ChosenGuide {
  guide: Guide;
  isSuspect: boolean;
  /** How many inputs the guide tries for each that the suspect gets. */
  tries: number;
}

export interface OpenSearch extends ChosenGuide {
  explorer: Explorer;
  boundaries: Boundaries;
  large: LargeInputs;
}

interface Start {
  scale: Scale;
  /** Undefined where there is none to be had. */
  openGuide(): Promise<ChosenGuide | undefined>;
  stored: Candidate[];
  seed: number;
}

/** Small and medium inputs that follow a guide's branches and work. */
export class GuidedSearch implements InputMaker {
  readonly scale: Scale;
  readonly isValidated = true;
  readonly compiles = true;
  /** Set once it is open. */
  ready: OpenSearch | undefined;
  readonly #open: () => Promise<OpenSearch | undefined>;
  #batches = 0;

  constructor(runner: SearchRunner, grammar: Validator, context: InputContext, start: Start) {
    this.scale = start.scale;
    this.#open = () => open(runner.fork(), grammar, context, start);
  }

  /** Compiles the guide once, and only when it is needed: most faults show before that. */
  async open(): Promise<void> {
    this.ready ??= await this.#open();
  }

  async next(runner: SearchRunner, wanted: number): Promise<Candidate[]> {
    if (!this.ready) return [];
    const { explorer, boundaries, guide, tries } = this.ready;
    // Where every input is tried, brief ones give the most tries for the time.
    const isBrief = ++this.#batches % ANY_SIZE_EVERY !== 1 && guide.isQuick && tries === 1;
    const explored = await (isBrief
      ? explorer.nextBrief(runner, wanted)
      : explorer.next(runner, wanted * (guide.isQuick ? tries : 1)));
    const isDue = this.#batches % BOUNDARIES_EVERY === 0 && guide.isQuick;
    const tight = isDue ? await boundaries.near(runner, explored) : [];
    for (const one of tight) explorer.learn(one);
    // One side of a boundary may come from an earlier batch, whose files are gone.
    const held = tight.map(({ candidate }) => ({
      ...candidate,
      input: new HeldContent(runner.services.cache.blobs, bytesOf(candidate.input)),
    }));
    const newFirst = explored.toSorted((a, b) => Number(b.isNew ?? false) - Number(a.isNew ?? false));
    return [...newFirst.slice(0, wanted).map(({ candidate }) => candidate), ...held.slice(0, wanted)].sort(bySize);
  }
}

async function open(
  runner: SearchRunner,
  grammar: Validator,
  context: InputContext,
  { openGuide, stored, seed }: Start,
): Promise<OpenSearch | undefined> {
  const chosen = await openGuide();
  if (!chosen) return undefined;
  const { guide } = chosen;
  const inputs = await GrammarInputs.open(runner, grammar, context, guide.dictionary);
  const explorer = new Explorer(inputs, guide, seed);
  const starts = startingPoints(stored);
  const behaviours = await guide.observeAll(runner, starts);
  for (const [place, candidate] of starts.entries()) {
    const behaviour = behaviours[place];
    if (behaviour) explorer.learn({ candidate, behaviour });
  }
  const [boundaries, large] = [new Boundaries(inputs, guide, seed), new LargeInputs(inputs, guide, seed)];
  return { ...chosen, explorer, boundaries, large };
}

/** The stored tests that a search starts from, samples first. */
export function startingPoints<One extends Candidate>(stored: One[]): One[] {
  return stored.filter(({ input }) => input.size <= SMALL_BYTES).slice(0, MOST_STARTS);
}
