import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Reached } from "../../model/documents.ts";
import type { KnownInputs } from "../search/candidate.ts";
import type { Explored } from "../search/explore/explorer.ts";
import { isCount } from "../search/explore/recipes.ts";
import { SMALL_BYTES } from "../search/input-maker.ts";
import type { Findings } from "./exploration.ts";

const MOST_KINDS = 8;

/** How far the new inputs went. */
export function describeReach(all: Findings[]): Reached {
  const explored: Explored[] = all.flatMap(({ small, large }) => [...small, ...large]);
  const answered = explored.filter(({ behaviour }) => behaviour.work < Infinity);
  const kinds = new Map<string, number>();
  for (const { behaviour } of answered) kinds.set(behaviour.kind, (kinds.get(behaviour.kind) ?? 0) + 1);
  const branches = new Set(answered.flatMap(({ behaviour }) => behaviour.branches));
  return {
    inputs: answered.length,
    largestBytes: answered.reduce((most, { candidate }) => Math.max(most, candidate.input.size), 0),
    branches: branches.size || undefined,
    answers: [...kinds]
      .map(([kind, inputs]) => ({ kind, inputs }))
      .sort((a, b) => b.inputs - a.inputs)
      .slice(0, MOST_KINDS),
  };
}

/** Why finding no hole would mean little, if it would. */
export function findDoubt(
  { inputs, largestBytes }: Reached,
  all: Findings[],
  { stored }: KnownInputs,
  advice: string,
): Diagnostic[] {
  if (inputs === 0) return [error("nothing-tried", `the audit tried no new input; ${advice}`)];
  const counts = all.flatMap(({ quantities }) => quantities.filter(isCount).map(({ width }) => width));
  const possible = stored.reduce((most, { input }) => Math.max(most, input.size), Math.max(0, ...counts));
  if (largestBytes > SMALL_BYTES || 10 * largestBytes >= possible) return [];
  return [
    error(
      "only-tiny-inputs",
      `the audit tried no input of more than ${largestBytes} bytes, though far larger ones are valid; ${advice}`,
    ),
  ];
}
