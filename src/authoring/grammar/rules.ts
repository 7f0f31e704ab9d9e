import type { ArrayRules, EdgeRules } from "./input.ts";

export const ARRAY_RULES: (keyof ArrayRules)[] = ["distinct", "sorted"];
export const EDGE_RULES: (keyof EdgeRules)[] = [
  "connected",
  "directed",
  "acyclic",
  "bipartite",
  "loops",
  "multi",
  "ordered",
  "from",
  "each",
];
/** Let through, so that one object may serve `random.graph` and the grammar. */
const DRAWING_OPTIONS = ["shape", "shuffle"];

/** Types are not checked, and a misspelt rule would leave the validator laxer than its author believes. */
export function checkRules(name: string, rules: object | undefined, known: string[]): void {
  for (const rule in rules) {
    if (!known.includes(rule) && !DRAWING_OPTIONS.includes(rule))
      throw new Error(`${name} has the unknown rule "${rule}"; the rules are ${known.join(", ")}`);
  }
}
