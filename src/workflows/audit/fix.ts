import type { StageResult } from "../../model/diagnostic.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { type InputContext, isWidest, type KnownInputs } from "../search/candidate.ts";
import { askGrammar } from "../search/from-grammar.ts";
import type { SearchRunner } from "../search/runner.ts";
import { type Addition, addTests } from "../search/save.ts";

/** Adds the inputs that close the holes, and the grammar's extremes. Gives the new tests' names. */
export async function fixTests(
  opened: OpenPackage,
  search: SearchRunner,
  data: TestData,
  knownInputs: KnownInputs,
  closing: Addition[],
): Promise<Required<StageResult<string[]>>> {
  const { contexts } = knownInputs;
  const extremes: Addition[] = [];
  for (const context of contexts.filter((one) => isWidest(one, contexts)))
    extremes.push(...(await missingExtremes(search, data, context)));
  const whole = await addTests(opened, knownInputs, [...extremes, ...closing]);
  // An oracle may be too slow for the largest input, and that must not keep the holes open.
  const isRefused = whole.value.length === 0 && whole.diagnostics.length > 0 && extremes.length > 0;
  return isRefused ? addTests(opened, knownInputs, closing) : whole;
}

/** The smallest input, and the largest unless a test already reaches every highest value that it does. */
async function missingExtremes(search: SearchRunner, data: TestData, context: InputContext): Promise<Addition[]> {
  const { grammar } = search;
  if (!grammar) return [];
  const [smallest] = await askGrammar(search, grammar, context, (worker, constants) => worker.smallest(constants));
  const [largest] = await askGrammar(search, grammar, context, (worker, constants) => worker.largest(constants));
  const missing: Addition[] = [];
  if (smallest && (await search.isValid(smallest)))
    missing.push({ ...smallest, stem: "smallest", description: "the smallest input" });
  if (!largest || !(await search.isValid(largest))) return missing;

  const examined = await search.validators.validate(largest.input, context.rules[0]);
  const highs = examined.kind === "valid" ? examined.bounds.filter(({ reachedHigh }) => reachedHigh) : [];
  const isMatched = (data.bounds.get(context.group) ?? []).some((bounds) =>
    highs.every(({ name, high }) => bounds.some((one) => one.name === name && one.high === high && one.reachedHigh)),
  );
  return isMatched ? missing : [...missing, { ...largest, stem: "largest", description: "the largest input" }];
}
