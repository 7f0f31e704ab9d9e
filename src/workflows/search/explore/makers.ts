import type { Validator } from "../../../judge/jury/validator.ts";
import { bySize, type Candidate, type InputContext } from "../candidate.ts";
import { bytesOf, HeldContent } from "../held-content.ts";
import { type InputMaker, SMALL_BYTES } from "../input-maker.ts";
import type { SearchRunner } from "../runner.ts";
import { Boundaries } from "./boundaries.ts";
import { Explorer } from "./explorer.ts";
import { GrammarInputs } from "./grammar-inputs.ts";
import type { Guide } from "./guide.ts";
import { LargeInputs, type LargePlan } from "./large-inputs.ts";

const MOST_STARTS = 30;
/** Boundaries are sought after one batch in so many. They take hundreds of runs. */
const BOUNDARIES_EVERY = 4;
const THEMES_A_ROUND = 24;
/** The plans on which the guide works most are drawn at full size, and the others smaller, to try more of them. */
const LARGE_BYTES = { first: 24 * 2 ** 20, rest: 2 * 2 ** 20, firstCount: 2 };

/** A guide that is much quicker than the suspect tries this many inputs for each that the suspect gets. */
const TRIES_FOR_SLOW_SUSPECT = 16;

/** `isStandIn`: it is not the suspect, which is too slow to be a guide. */
export type OpenGuide = () => Promise<{ guide: Guide; isStandIn: boolean }>;

/** Inputs that follow a guide's branches and work. It is opened when the first of them is wanted. */
export function guidedMakers(
  grammar: Validator,
  context: InputContext,
  { openGuide, stored, seed }: { openGuide: OpenGuide; stored: Candidate[]; seed: number },
): InputMaker[] {
  let opened: Promise<{ explorer: Explorer; boundaries: Boundaries; large: LargeInputs }> | undefined;
  const open = async (runner: SearchRunner): Promise<Awaited<NonNullable<typeof opened>>> => {
    const { guide } = await openGuide();
    const inputs = await GrammarInputs.open(runner, grammar, context, guide.dictionary);
    const explorer = new Explorer(inputs, guide, seed);
    const starts = startingPoints(stored);
    const behaviours = await guide.observeAll(runner, starts);
    for (const [place, candidate] of starts.entries()) {
      const behaviour = behaviours[place];
      if (behaviour) explorer.learn({ candidate, behaviour });
    }
    return { explorer, boundaries: new Boundaries(inputs, guide, seed), large: new LargeInputs(inputs, guide, seed) };
  };
  let waiting: LargePlan[] = [];
  let planned = 0;
  let drawn = 0;
  const nextLarge = async (runner: SearchRunner): Promise<Candidate[]> => {
    opened ??= open(runner);
    const { explorer, large } = await opened;
    if (waiting.length === 0) {
      const themes = large.themes(explorer.parents);
      const places = Array.from({ length: Math.min(THEMES_A_ROUND, themes.length) }, () => planned++);
      const plans = await runner.services.sandbox.each(places, (place) =>
        large.plan(runner, themes[place % themes.length] as (typeof themes)[number], place),
      );
      waiting = plans.filter((plan) => plan !== undefined).sort((a, b) => b.work - a.work || 0);
      drawn = 0;
    }
    const plan = waiting.shift();
    const made =
      plan && (await large.draw(runner, plan, drawn++ < LARGE_BYTES.firstCount ? LARGE_BYTES.first : LARGE_BYTES.rest));
    return made ? [made] : [];
  };
  let batches = 0;
  const nextSmall = async (runner: SearchRunner, wanted: number): Promise<Candidate[]> => {
    opened ??= open(runner);
    const { explorer, boundaries } = await opened;
    const { guide, isStandIn } = await openGuide();
    const explored = await explorer.next(runner, wanted * (isStandIn && guide.isQuick ? TRIES_FOR_SLOW_SUSPECT : 1));
    const tight = ++batches % BOUNDARIES_EVERY === 0 && guide.isQuick ? await boundaries.near(runner, explored) : [];
    for (const one of tight) explorer.learn(one);
    // One side of a boundary may come from an earlier batch, whose files are gone.
    const held = tight.map(({ candidate }) => ({
      ...candidate,
      input: new HeldContent(runner.services.cache.blobs, bytesOf(candidate.input)),
    }));
    const newFirst = explored.toSorted((a, b) => Number(b.isNew ?? false) - Number(a.isNew ?? false));
    return [...newFirst.slice(0, wanted).map(({ candidate }) => candidate), ...held.slice(0, wanted)].sort(bySize);
  };
  return [
    { scale: "guided", isValidated: true, next: nextSmall },
    { scale: "themed", isValidated: true, next: nextLarge },
  ];
}

/** The stored tests that a search starts from, samples first. */
export function startingPoints<One extends Candidate>(stored: One[]): One[] {
  return stored.filter(({ input }) => input.size <= SMALL_BYTES).slice(0, MOST_STARTS);
}
