import type { Quantity } from "../../authoring/explore/quantity.ts";
import { type Candidate, type InputContext, isWidest, type KnownInputs } from "../search/candidate.ts";
import { type Explored, FAILED } from "../search/explore/explorer.ts";
import { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { Guide } from "../search/explore/guide.ts";
import { startingPoints } from "../search/explore/guided-search.ts";
import { LargeInputs } from "../search/explore/large-inputs.ts";
import type { Scale } from "../search/input-maker.ts";
import { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Budget, isAddedByAudit } from "./budget.ts";
import { type Large, LargeSearch } from "./large-search.ts";
import type { MutantRunner } from "./mutant-runner.ts";
import type { Screen } from "./screen.ts";
import { type SmallFindings, SmallSearch } from "./small-search.ts";
import { StrengthSearch } from "./strength-search.ts";

/** Shares of `--time`. Time that a step leaves unused goes to the later steps, and finally to more small inputs. */
const SHARES = { plain: 0.04, small: 0.13, strength: 0.09, large: 0.53 };
/** Without `--fix` the mutants matter more, so the last small inputs end here. */
const SHARE_WITHOUT_FIX = 0.4;
/** The number of batches of small inputs for each 10 s of `--time`, by what a run costs. */
const BATCHES = { quick: 36, slow: 6 };
/** With `--fix`, there is a round of the search for strong inputs for so many of those batches. */
const BATCHES_A_STRENGTH_ROUND = 12;
const MS_A_ROUND = 10_000;
/** The small inputs are held in memory. */
const MOST_ROUNDS = 15;
/** From the other sources, for each of those batches: how many inputs, and how many bytes in all. */
const PLAIN: [Scale, inputs: number, bytes: number][] = [
  ["small", 4, Infinity],
  ["medium", 0.4, 2 * 2 ** 20],
  ["large", 0.1, 4 * 2 ** 20],
];
const FEWEST_PLAIN = 64;

/** What was found for one context. */
export interface Findings extends SmallFindings {
  context: InputContext;
  /** A suite is made for it. */
  isStrengthened: boolean;
  quantities: Quantity[];
  /** The most telling first. */
  large: Large[];
}

export interface ExplorationPlan {
  seed: number;
  timeMs: number;
  /** For each context that is strengthened. */
  budget: Budget;
  fix: boolean;
}

/**
 * The contexts that get new tests: every subtask. If there are no points, only the widest contexts, since they allow
 * all the others' inputs.
 */
export function strengthenedContexts({ contexts }: KnownInputs, isScored: boolean): InputContext[] {
  return contexts.filter((context) => isScored || isWidest(context, contexts));
}

/**
 * Finds new inputs, small and large, and what the reference does on them. Unless the time runs out, they follow from the
 * seed and the setter's own tests, so a second audit finds the same.
 */
export async function explore(
  runner: MutantRunner,
  { guide, screen }: { guide: Guide; screen: Screen | undefined },
  knownInputs: KnownInputs,
  strengthened: InputContext[],
  plan: ExplorationPlan,
): Promise<Findings[]> {
  const { search } = runner;
  const stored = knownInputs.stored.filter((one) => !isAddedByAudit(one));
  const all = knownInputs.contexts.map((context): Findings => {
    return {
      context,
      isStrengthened: strengthened.includes(context),
      quantities: [],
      stored: [],
      small: [],
      large: [],
    };
  });
  const started = Date.now();
  /** Runs a step until this share of the time is used. */
  const until = (share: number, step: (own: SearchRunner) => Promise<void>): Promise<unknown> => {
    const own = search.fork(search.clock.fork(started + share * plan.timeMs - Date.now()));
    return own.clock.within(() => step(own));
  };
  const { grammar } = search;
  let used = grammar ? SHARES.plain : SHARES.small + SHARES.strength + SHARES.large;
  await until(used, (own) => gatherPlain(own, guide, { ...knownInputs, stored }, all, plan.seed));
  if (!grammar) return all;

  const rounds = plan.timeMs === Infinity ? 1 : Math.min(Math.max(1, plan.timeMs / MS_A_ROUND), MOST_ROUNDS);
  const searches: (SmallSearch | StrengthSearch)[] = [];
  for (const findings of all.filter(({ isStrengthened }) => isStrengthened)) {
    const inputs = await search.clock.within(() =>
      GrammarInputs.open(search, grammar, findings.context, guide.dictionary),
    );
    if (!inputs) break;
    findings.quantities = inputs.quantities;
    const batches = (rounds * batchesFor(guide)) / Math.sqrt(strengthened.length);
    const small = new SmallSearch(inputs, guide, screen, findings, { seed: plan.seed, batches });
    const strengthRounds = batches / BATCHES_A_STRENGTH_ROUND;
    const strong =
      screen && plan.fix ? new StrengthSearch(small.explorer, screen, findings, strengthRounds) : undefined;
    searches.push(...(strong ? [strong, small] : [small]));
    used += SHARES.small / strengthened.length;
    await until(used, (own) => small.goOn(own));
    used += SHARES.strength / strengthened.length;
    await until(used, (own) => (strong ?? small).goOn(own));
    const planner = new LargeInputs(inputs, guide, plan.seed, {
      models: strong?.models,
      mostWork: small.explorer.hardest,
    });
    const large = new LargeSearch({ runner, guide, inputs, planner });
    used += SHARES.large / strengthened.length;
    await until(used, async (own) => {
      await large.drawThemes(own, planner.themes(small.explorer.parents), plan.budget, plan.fix);
      if (plan.fix) await large.varyAnswers(own, plan.budget, plan.seed);
    });
    findings.large = large.found;
  }
  for (const [place, one] of searches.entries()) {
    const now = (Date.now() - started) / plan.timeMs;
    const end = plan.fix ? used : SHARE_WITHOUT_FIX;
    await until(now + (end - now) / (searches.length - place), (own) => one.goOn(own));
  }
  return all;
}

function batchesFor({ isQuick }: Guide): number {
  return isQuick ? BATCHES.quick : BATCHES.slow;
}

/** The stored tests, plain draws, the plan's generators with other seeds, and variations of tests. */
async function gatherPlain(
  runner: SearchRunner,
  guide: Guide,
  known: KnownInputs,
  all: Findings[],
  seed: number,
): Promise<void> {
  const observe = async (candidates: Candidate[]): Promise<Explored[]> => {
    const behaviours = await guide.observeAll(runner, candidates);
    runner.clock.check();
    return candidates.map((candidate, place) => ({ candidate, behaviour: behaviours[place] ?? FAILED }));
  };
  for (const findings of all) {
    const isOwn = ({ context }: Candidate): boolean => ["sample", findings.context.group].includes(context.group);
    findings.stored = await observe(startingPoints(known.stored.filter(isOwn)));
  }
  const source = new InputSource(runner, known, seed);
  for (const [scale, share, mostBytes] of PLAIN) {
    // A grammar's large inputs come from its themes.
    if (scale === "large" && runner.grammar) break;
    const wanted = Math.max(scale === "small" ? FEWEST_PLAIN : 2, share * batchesFor(guide));
    for (let [count, bytes] = [0, 0]; count < wanted && bytes < mostBytes; ) {
      const batch = (await source.next(runner, scale))?.slice(0, wanted - count + 1);
      if (!batch) break;
      for (const explored of await observe(batch)) {
        const { context, input } = explored.candidate;
        (all.find((one) => one.context.group === context.group) ?? all.at(-1))?.small.push(explored);
        bytes += input.size;
        count++;
      }
    }
  }
}
