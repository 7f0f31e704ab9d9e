// The build does not check an author's types. These checks catch the mistakes that would silently weaken a test or a check.

const TREE_SHAPING = ["shape", "shuffle"];
const GRAPH_RULES = ["connected", "directed", "acyclic", "bipartite", "loops", "multi", "ordered"];
const FLAGS = [...GRAPH_RULES, "shuffle", "distinct", "sorted"];

/** One object may serve both `random` and the grammar, so a tree or graph takes the options of both. */
export const GRAPH_OPTIONS = [...GRAPH_RULES, "from", "each", ...TREE_SHAPING];
export const TREE_OPTIONS = ["connected", "ordered", "from", "each", ...TREE_SHAPING];

export function checkOptions(name: string, options: unknown, known: string[]): void {
  if (options === undefined) return;
  if (typeof options !== "object") throw new Error(`${name} takes options as { ${known[0]}: … }, not ${options}`);
  for (const key in options) {
    const value = options[key as keyof object] as unknown;
    if (!known.includes(key))
      throw new Error(`${name} has the unknown rule "${key}"; the rules are ${known.join(", ")}`);
    if (key === "from" && value !== undefined && !Number.isSafeInteger(value)) {
      throw new Error(`"from" of ${name} must be an integer, not the ${typeof value} ${value}`);
    }
    // A generator's arguments are strings, and "false" counts as true.
    if (typeof value === "string" && FLAGS.includes(key)) {
      throw new Error(`"${key}" of ${name} must be true or false, not "${value}"`);
    }
  }
}

/** A function, or a message in the condition's place, would count as true. */
export function checkCondition(condition: unknown, message: unknown): void {
  if (typeof condition === "function" || typeof message === "boolean") {
    throw new Error('require takes a condition and then a message, as in require(a < b, "a must be less than b")');
  }
}
