export type Edge = [u: number, v: number];

export interface GraphRules {
  /** The lowest node's number. Default 1. */
  from?: number;
  /** When directions are ignored. */
  connected?: boolean;
  /** "u v" and "v u" are different edges. */
  directed?: boolean;
  /** Directed, and without a cycle. */
  acyclic?: boolean;
  bipartite?: boolean;
  /** Each edge has its lower node first. */
  ordered?: boolean;
  /** Allows an edge from a node to itself. */
  loops?: boolean;
  /** Allows an edge to be repeated. */
  multi?: boolean;
}

/** The fewest and the most edges that the rules allow on n nodes. */
export function edgeLimits(n: number, rules: GraphRules): [number, number] {
  const pairs = countPairs(n, rules);
  return [rules.connected ? Math.max(0, n - 1) : 0, rules.multi && pairs > 0 ? Number.POSITIVE_INFINITY : pairs];
}

/** How many different edges there can be. */
export function countPairs(n: number, rules: GraphRules): number {
  const pairs = rules.bipartite ? Math.floor(n / 2) * Math.ceil(n / 2) : (n * (n - 1)) / 2;
  return Math.abs(pairs) * (hasBothDirections(rules) ? 2 : 1) + (hasLoops(rules) ? n : 0);
}

export function hasBothDirections(rules: GraphRules): boolean {
  return Boolean(rules.directed && !rules.acyclic && !rules.ordered);
}

export function hasLoops(rules: GraphRules): boolean {
  return Boolean(rules.loops && !rules.acyclic && !rules.bipartite);
}

/** Why no such graph exists, if none does. */
export function whyImpossible(n: number, m: number, rules: GraphRules): string | undefined {
  const [fewest, most] = edgeLimits(n, rules);
  if (m < fewest) return `a connected graph of ${n} nodes needs at least ${fewest} edges, not ${m}`;
  if (m <= most) return undefined;
  const kinds = (["bipartite", "directed", "acyclic"] as const).filter((kind) => rules[kind]);
  const kind = [...(rules.loops || rules.multi ? [] : ["simple"]), ...kinds, "graph"].join(" ");
  return `a ${kind} of ${n} nodes has at most ${most} edges, not ${m}`;
}
