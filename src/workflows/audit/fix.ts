import { type StageResult, warning } from "../../model/diagnostic.ts";
import type { OpenPackage } from "../open-package.ts";
import { type Candidate, distinct, type KnownInputs } from "../search/candidate.ts";
import { MEDIUM_BYTES } from "../search/explore/explorer.ts";
import { interleave } from "../search/explore/themes.ts";
import { askGrammar } from "../search/from-grammar.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Addition, addTests, wasSaveRefused } from "../search/save.ts";
import { type Budget, isAddedByAudit } from "./budget.ts";
import type { Findings } from "./exploration.ts";
import type { MutantRunner } from "./mutant-runner.ts";
import { chooseSmall } from "./suite.ts";

const TINY_BYTES = 100;

export type NewTest = Addition & Candidate;

export interface Proposal {
  suite: NewTest[];
  budget: Budget;
  /** These close the holes, and so do the smaller `shrunk`. */
  closing: NewTest[];
  shrunk: NewTest[];
}

/** A varied suite of `size` tests for each context, the most telling first. */
export async function proposeTests(
  search: SearchRunner,
  all: Findings[],
  size: number,
  killRates: number[] = [],
): Promise<NewTest[]> {
  const suites: NewTest[][] = [];
  for (const findings of all.filter(({ isStrengthened }) => isStrengthened)) {
    const large = findings.large.map(({ candidate }, place) => {
      return { ...candidate, stem: place === 0 ? "largest" : "audit", description: candidate.reason ?? "" };
    });
    const taken = new Set([...findings.large, ...findings.stored].map(({ candidate }) => candidate.input.hash));
    // Of equal inputs the last is kept, which may be known as a boundary.
    const pool = findings.small
      .toReversed()
      .filter(({ candidate: { input } }) => taken.size < taken.add(input.hash).size)
      .reverse();
    const small = chooseSmall(pool, findings.stored, size, killRates).map(({ explored, reason }) => {
      return { ...explored.candidate, stem: "audit", description: reason };
    });
    const suite = [
      ...(await smallestOf(search, findings)),
      ...interleave([large, small]).toSpliced(2, 0, ...hardestOf(findings)),
    ];
    suites.push(distinct(suite, ({ input }) => input.hash).slice(0, size));
  }
  return interleave(suites);
}

/** Where the largest inputs are short, a search finds harder ones than any theme does. */
function hardestOf({ small, large }: Findings): NewTest[] {
  const traced = small.filter(({ behaviour }) => behaviour.branches.length > 0);
  const largest = Math.max(0, ...large.map(({ candidate }) => candidate.input.size));
  const hardest = largest > MEDIUM_BYTES ? [] : traced.sort((a, b) => b.behaviour.work - a.behaviour.work).slice(0, 2);
  const description = "of the inputs tried, one on which the reference works most";
  return hardest.map(({ candidate }) => ({ ...candidate, stem: "audit", description }));
}

async function smallestOf(search: SearchRunner, { context }: Findings): Promise<NewTest[]> {
  const { grammar } = search;
  const [smallest] = grammar
    ? await askGrammar(search, grammar, context, (worker, constants) => worker.smallest(constants))
    : [];
  return smallest && (await search.isValid(smallest))
    ? [{ ...smallest, stem: "smallest", description: "the smallest input" }]
    : [];
}

/** Adds the tests that close holes, and as many of the suite as the budget has room for. Gives the new tests' names. */
export async function fixTests(
  opened: OpenPackage,
  runner: MutantRunner,
  knownInputs: KnownInputs,
  { closing, shrunk, suite, budget }: Proposal,
): Promise<Required<StageResult<string[]>>> {
  const taken = new Map(knownInputs.stored.filter(isAddedByAudit).map(({ input }) => [input.hash, input.size]));
  for (const { input } of closing) taken.set(input.hash, input.size);
  const known = new Set(knownInputs.stored.map(({ input }) => input.hash));
  const usable = await opened.services.sandbox.map(
    suite,
    async (test) => !known.has(test.input.hash) && isUsable(runner, test),
  );
  const fitting = suite.filter(({ input }, place) => {
    if (taken.has(input.hash)) return true;
    const bytes = [...taken.values()].reduce((sum, size) => sum + size, input.size);
    return usable[place] && taken.size < budget.tests && bytes <= budget.bytes && taken.set(input.hash, input.size);
  });
  const whole = await addTests(opened, knownInputs, [...fitting, ...closing]);
  const [fault] = whole.diagnostics;
  if (whole.value.length > 0 || !fault || wasSaveRefused(whole.diagnostics)) return whole;
  // An oracle may be too slow for the larger inputs, and that must not keep the holes open.
  for (const mostBytes of [MEDIUM_BYTES, TINY_BYTES, 0]) {
    const kept = fitting.filter(({ input }) => input.size <= mostBytes);
    if (kept.length === fitting.length) continue;
    const { value, diagnostics } = await addTests(opened, knownInputs, [...kept, ...shrunk]);
    const leftOut = warning(
      "tests-left-out",
      `new tests of more than ${mostBytes} bytes were left out: ${fault.message}`,
    );
    if (value.length > 0) return { value, diagnostics: [...diagnostics, leftOut] };
  }
  return whole;
}

/**
 * The reference itself must answer the test if only its traced copy has done so. Large inputs come with their answers.
 */
async function isUsable(runner: MutantRunner, test: NewTest): Promise<boolean> {
  if (test.reason) return true;
  const answered = await runner.toProbe(test).answered();
  return answered !== undefined && runner.search.acceptsOwnAnswer(answered.test);
}
