import { EdgeSet } from "./edge-set.ts";
import { countPairs, type Edge, type GraphRules, hasBothDirections, hasLoops } from "./graph-rules.ts";
import { growTree, type IntegerDraws, type TreeShape } from "./trees.ts";

interface GraphDraws extends IntegerDraws {
  chance(probability: number): boolean;
  shuffle<T>(items: Iterable<T>): T[];
}

/** Each edge's ends, counting from 0, not yet shuffled. Where the graph is bipartite or acyclic, each goes from lower to higher. */
export function growGraph(
  random: GraphDraws,
  n: number,
  m: number,
  rules: GraphRules & { shape?: TreeShape },
): Int32Array {
  const left = Math.floor(n / 2);
  const ends = new Int32Array(2 * m);
  const taken = rules.multi ? undefined : new EdgeSet(n, m, rules);
  let count = 0;
  const add = (u: number, v: number): void => {
    if (taken?.add(u, v) === false) return;
    ends[2 * count] = u;
    ends[2 * count++ + 1] = v;
  };
  const addEitherWay = (u: number, v: number): void =>
    hasBothDirections(rules) && random.chance(0.5)
      ? add(Math.max(u, v), Math.min(u, v))
      : add(Math.min(u, v), Math.max(u, v));

  if (rules.connected && rules.bipartite) spanSides(random, n, left, addEitherWay);
  else if (rules.connected) {
    const parents = growTree(random, n, rules.shape ?? "random");
    for (let node = 1; node < n; node++) addEitherWay(parents[node] as number, node);
  }
  // Guessing would stall on a nearly complete graph.
  if (!rules.multi && m > countPairs(n, rules) / 2) {
    for (const [u, v] of random.shuffle([...allPairs(n, rules)])) if (count < m) add(u, v);
  }
  while (count < m) {
    const u = random.int(0, rules.bipartite ? left - 1 : n - 1);
    const v = random.int(rules.bipartite ? left : 0, n - 1);
    if (u !== v || hasLoops(rules)) addEitherWay(u, v);
  }
  return ends;
}

/** Every edge that a fullest graph has, lowest first. */
export function* allPairs(n: number, rules: GraphRules): Generator<Edge> {
  const left = Math.floor(n / 2);
  for (let u = 0; u < (rules.bipartite ? left : n); u++) {
    if (hasLoops(rules)) yield [u, u];
    for (let v = rules.bipartite ? left : u + 1; v < n; v++) {
      yield [u, v];
      if (hasBothDirections(rules)) yield [v, u];
    }
  }
}

/** Joins nodes from the two sides in turn, each to an earlier one of the other side. */
function spanSides(random: GraphDraws, n: number, left: number, add: (u: number, v: number) => void): void {
  if (n < 2) return;
  for (let i = 0; left + i < n; i++) {
    if (i > 0 && i < left) add(i, left + random.int(0, i - 1));
    add(random.int(0, Math.min(i, left - 1)), left + i);
  }
}
