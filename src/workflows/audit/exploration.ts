import type { Quantity } from "../../authoring/explore/quantity.ts";
import { sum } from "../../model/sum.ts";
import { type Candidate, type InputContext, isWidest, type KnownInputs } from "../search/candidate.ts";
import { type Explored, FAILED } from "../search/explore/explorer.ts";
import { GrammarInputs } from "../search/explore/grammar-inputs.ts";
import type { Guide } from "../search/explore/guide.ts";
import { startingPoints } from "../search/explore/guided-search.ts";
import { drawLarge, LargeInputs } from "../search/explore/large-inputs.ts";
import type { Theme } from "../search/explore/themes.ts";
import type { Scale } from "../search/input-maker.ts";
import { InputSource } from "../search/input-source.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Budget, isAddedByAudit } from "./budget.ts";
import type { MutantRunner, Probe } from "./mutant-runner.ts";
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
/** The large inputs' shares of a suite's tests and bytes, and the first and each next input's share of what is left. */
const LARGE_SHARE = { tests: 0.45, bytes: 0.97, first: 0.4, next: 1 / 9 };
const DRAWS_A_ROUND = 5;
/** Without `--fix`, only this many large inputs are drawn, to try the mutants on. */
export const LARGE_PROBES = 5;
/** If the reference needs more than this share of its time limit on a test, its verdict there depends on luck. */
const MOST_TIME_SHARE = 0.8;

/** What was found for one context. */
export interface Findings extends SmallFindings {
  context: InputContext;
  /** A suite is made for it. */
  isStrengthened: boolean;
  quantities: Quantity[];
  /** The most telling first. The reference has answered each in time. */
  large: (Explored & { probe: Probe })[];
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
    const large = new LargeInputs(inputs, guide, plan.seed, strong?.models);
    used += SHARES.large / strengthened.length;
    await until(used, (own) =>
      gatherLarge(own, runner, { guide, inputs, large }, large.themes(small.explorer.parents), findings, plan),
    );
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

async function gatherLarge(
  own: SearchRunner,
  runner: MutantRunner,
  { guide, inputs, large }: { guide: Guide; inputs: GrammarInputs; large: LargeInputs },
  themes: Theme[],
  findings: Findings,
  { budget, fix }: ExplorationPlan,
): Promise<void> {
  const wanted = themes.slice(0, Math.max(LARGE_PROBES, fix ? Math.floor(budget.tests * LARGE_SHARE.tests) : 0));
  const found: Findings["large"] = [];
  let bytesLeft = budget.bytes * LARGE_SHARE.bytes;
  const draw = async (place: number, mostBytes: number): Promise<number> => {
    const plan = await large.plan(own, wanted[place] as Theme, place);
    const candidate = plan && (await drawLarge(own, inputs, plan, mostBytes));
    if (!candidate) return 0;
    const probe = runner.toProbe(candidate);
    const answered = await probe.answered();
    own.clock.check();
    if (!answered || answered.cpuMs > MOST_TIME_SHARE * runner.referenceTimeMs) return 0;
    found[place] = { candidate, probe, behaviour: guide.describe(answered) };
    findings.large = found.filter(Boolean);
    return candidate.input.size;
  };
  bytesLeft -= await draw(0, bytesLeft * LARGE_SHARE.first);
  // Draws of one round run side by side. What they leave unused goes to the next round.
  for (let first = 1; first < wanted.length; first += DRAWS_A_ROUND) {
    const shares = wanted.slice(first).map((_, place) => (1 - LARGE_SHARE.next) ** place);
    const total = fix ? sum(shares) : 1 / LARGE_SHARE.next;
    const sizes = await own.services.sandbox.each([...shares.slice(0, DRAWS_A_ROUND).entries()], ([place, share]) =>
      draw(first + place, Math.floor((bytesLeft * share) / total)),
    );
    bytesLeft -= sum(sizes);
  }
}
