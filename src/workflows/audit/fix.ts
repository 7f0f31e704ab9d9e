import type { Data } from "../data/prepare.ts";
import { askGrammar, grammarOf } from "../search/drawn.ts";
import type { Lab } from "../search/lab.ts";
import { type Addition, addTests } from "../search/save.ts";
import { type Collection, isWidest, type Setting } from "../search/specimen.ts";
import type { Workshop } from "../workshop.ts";

/** Adds the inputs that close the holes, and the grammar's extremes. Gives the new tests' names. */
export async function fixTests(
  workshop: Workshop,
  lab: Lab,
  data: Data,
  collection: Collection,
  closing: Addition[],
): Promise<string[]> {
  const { settings } = collection;
  const extremes: Addition[] = [];
  for (const setting of settings.filter((one) => isWidest(one, settings)))
    extremes.push(...(await missingExtremes(lab, data, setting)));
  const whole = await addTests(workshop, collection, [...extremes, ...closing]);
  // An oracle may be too slow for the largest input, and that must not keep the holes open.
  const isRefused = whole.added.length === 0 && whole.faults.length > 0 && extremes.length > 0;
  const { added, faults } = isRefused ? await addTests(workshop, collection, closing) : whole;
  workshop.diagnostics.push(...faults);
  return added;
}

/** The smallest input, and the largest unless a test already reaches every highest value that it does. */
async function missingExtremes(lab: Lab, data: Data, setting: Setting): Promise<Addition[]> {
  const grammar = grammarOf(lab);
  if (!grammar) return [];
  const [smallest] = await askGrammar(lab, grammar, setting, (worker, constants) => worker.smallest(constants));
  const [largest] = await askGrammar(lab, grammar, setting, (worker, constants) => worker.largest(constants));
  const missing: Addition[] = [];
  if (smallest && (await lab.isValid(smallest)))
    missing.push({ ...smallest, stem: "smallest", description: "the smallest input" });
  if (!largest || !(await lab.isValid(largest))) return missing;

  const examined = await lab.gate.examine(largest.input, setting.rules[0]);
  const highs = examined.kind === "valid" ? examined.bounds.filter(({ reachedHigh }) => reachedHigh) : [];
  const isMatched = (data.bounds.get(setting.group) ?? []).some((bounds) =>
    highs.every(({ name, high }) => bounds.some((one) => one.name === name && one.high === high && one.reachedHigh)),
  );
  return isMatched ? missing : [...missing, { ...largest, stem: "largest", description: "the largest input" }];
}
