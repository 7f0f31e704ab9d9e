import type { GraphStructure } from "../grammar/source.ts";
import { EdgeSet } from "../random/edge-set.ts";
import { hasBothDirections } from "../random/graph-rules.ts";
import type { Random } from "../random/random.ts";

/** A weight counts from the lowest that is allowed, or from 1 if that is lower. Without one, it is drawn as usual. */
type WeightedEdge = [u: number, v: number, weight?: number];

interface GraphFamily {
  /** Nodes count from 0. The first n − 1 edges connect them. Edges past m are not used. */
  edges(n: number, m: number, random: Random): Iterable<WeightedEdge>;
  /** The order of the edges is part of the family. */
  keepsOrder?: boolean;
  isDisconnected?: boolean;
}

const LATTICE_WIDTH = 10;

/** Node 0 is the lowest node, where searches usually start. */
export const GRAPH_FAMILIES = {
  line: { keepsOrder: true, edges: (n) => path(0, n) },
  cycle: {
    *edges(n) {
      yield* path(0, n);
      yield [n - 1, 0];
    },
  },
  broom: { edges: (n) => tree(n, (node) => Math.min(node - 1, n >> 1)) },
  spider: { edges: (n) => tree(n, (node) => Math.max(0, node - Math.ceil(Math.sqrt(n)))) },
  // A queue of improved nodes moves along the path a few steps a round, and improves all the rest in each.
  shortcuts: {
    *edges(n) {
      yield* path(0, n, 0);
      for (let node = 2; node < n; node++) yield [0, node, 3 * node];
    },
  },
  // The hub is improved once for each middle node, and has an edge to every other node.
  hub: {
    *edges(n, m) {
      const middles = Math.max(1, Math.min(n - 2, m - n + 2));
      const hub = middles + 1;
      for (let node = 1; node < hub; node++) yield [0, node, node];
      for (let node = hub + 1; node < n; node++) yield [hub, node, 0];
      for (let node = 1; node < hub; node++) yield [node, hub, 2 * (hub - node)];
    },
  },
  lattice: {
    *edges(n, _, random) {
      const width = Math.min(LATTICE_WIDTH, Math.ceil(Math.sqrt(n)));
      const along = (node: number): WeightedEdge => [node - width, node, random.int(0, 100_000)];
      for (let node = 1; node < n; node++) yield node % width ? [node - 1, node, 0] : along(node);
      for (let node = width; node < n; node++) if (node % width) yield along(node);
    },
  },
  // Whichever root a plain union-find puts under the other, one of the two halves becomes a path.
  chains: {
    keepsOrder: true,
    *edges(n) {
      const half = n >> 1;
      for (let node = 1; node < half; node++) yield [0, node];
      for (let node = n - 2; node >= half; node--) yield [node, n - 1];
      yield [0, n - 1];
    },
  },
  // Each diamond doubles the number of shortest paths.
  diamonds: {
    *edges(n) {
      for (let node = 1; node < n; node++) yield [node - (node % 3 || 1), node, 0];
      for (let node = 3; node < n; node += 3) yield [node - 2, node, 0];
    },
  },
  clique: {
    *edges(n) {
      yield* path(0, n);
      for (let v = 2; v < n; v++) for (let u = 0; u < v - 1; u++) yield [u, v];
    },
  },
  "two-sided": {
    *edges(n, m, random) {
      const otherSide = (node: number): number => node - 1 - 2 * random.int(0, (node - 1) >> 1);
      yield* tree(n, otherSide);
      for (let tries = 0; tries < 4 * m && n > 1; tries++) {
        const node = random.int(1, n - 1);
        yield [otherSide(node), node];
      }
    },
  },
  pieces: {
    isDisconnected: true,
    *edges(n, m, random) {
      const size = Math.max(2, Math.ceil((2 * m) / n) + 1) + random.pick([0, 1, 3, Math.floor(Math.sqrt(n))]);
      for (let step = 1; step < size; step++) {
        for (let node = step; node < n; node++) if (node % size >= step) yield [node - step, node];
      }
    },
  },
} satisfies Record<string, GraphFamily>;

export type GraphFamilyName = keyof typeof GRAPH_FAMILIES;

export function isGraphFamily(name: string | undefined): name is GraphFamilyName {
  return name !== undefined && Object.hasOwn(GRAPH_FAMILIES, name);
}

/** Exactly m edges, where a graph of that many exists. Those that the family lacks join near nodes, and are heavy. */
export function drawGraphFamily(
  random: Random,
  name: GraphFamilyName,
  { n, from, rules }: GraphStructure,
  m: number,
): { ends: number[]; weights: (number | undefined)[] } {
  const family: GraphFamily = GRAPH_FAMILIES[name];
  const taken = new EdgeSet(n, m, rules);
  const edges: WeightedEdge[] = [];
  const take = (offered: Iterable<WeightedEdge>): void => {
    for (const [first, second, weight] of offered) {
      if (edges.length >= m) return;
      const [u, v] = first < second || hasBothDirections(rules) ? [first, second] : [second, first];
      const fits = u !== v && Math.max(u, v) < n && (!rules.bipartite || (u + v) % 2 === 1);
      if (fits && taken.add(u, v)) edges.push([u, v, weight]);
    }
  };
  if (rules.connected && family.isDisconnected) take(path(0, n));
  take(family.edges(n, m, random));
  const heavy = edges.some(([, , weight]) => weight !== undefined) ? Number.MAX_SAFE_INTEGER : undefined;
  // Odd steps first, since they keep a bipartite graph bipartite.
  for (const first of [1, 2]) {
    for (let step = first; step < n && edges.length < m; step += 2) take(nearEdges(n, step, heavy));
  }
  const distinct = edges.length;
  for (let i = 0; edges.length < m; i++) edges.push(edges[i % distinct] ?? [0, 0]);
  const listed = family.keepsOrder ? edges : random.shuffle(edges);
  return {
    ends: random.array(2 * m, (i) => from + ((listed[i >> 1] as WeightedEdge)[i % 2] as number)),
    weights: listed.map(([, , weight]) => weight),
  };
}

function* nearEdges(n: number, step: number, weight: number | undefined): Iterable<WeightedEdge> {
  for (let node = step; node < n; node++) yield [node - step, node, weight];
  for (let node = step; node < n; node++) yield [node, node - step, weight];
}

function* path(first: number, end: number, weight?: number): Iterable<WeightedEdge> {
  for (let node = first + 1; node < end; node++) yield [node - 1, node, weight];
}

function* tree(n: number, parentOf: (node: number) => number): Iterable<WeightedEdge> {
  for (let node = 1; node < n; node++) yield [parentOf(node), node];
}
