import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { checkOptions, GRAPH_OPTIONS, TREE_OPTIONS } from "../options.ts";
import { parseAlphabet } from "../text/alphabet.ts";
import { formatScaled, scaleBounds } from "../text/decimals.ts";
import { Printer } from "../text/printer.ts";
import { type Edge, type GraphRules, whyImpossible } from "./graph-rules.ts";
import { growGraph } from "./graphs.ts";
import { growTree, type TreeShape } from "./trees.ts";

export interface TreeOptions {
  shape?: TreeShape;
  /** The lowest node's number. Default 1. */
  from?: number;
  /** Default true: relabels the nodes, and shuffles the edges and their ends. */
  shuffle?: boolean;
  /** Each edge has its lower node first. */
  ordered?: boolean;
}

/** The most that one call makes, which is also what a JavaScript `Set` or `Map` holds. */
export const MAX_ITEMS = 2 ** 24;

/**
 * Seeded random values. Users' stored tests depend on every draw made here and on its order, so no method may change
 * what it returns. Only exact arithmetic decides a result: `Math.pow` and `Math.log` differ between machines.
 */
export class Random {
  private readonly stream: Parameters<typeof uniformInt>[0];

  constructor(seed: number) {
    // pure-rand's own seeding starts neighbouring seeds on nearly the same values.
    this.stream = xoroshiro128plusFromState([1, 2, 3, 4].map((word) => scramble(seed + Math.imul(word, 0x9e3779b9))));
  }

  int(low: number, high: number): number {
    if (!(Number.isSafeInteger(low) && Number.isSafeInteger(high) && low <= high)) {
      throw new Error(`cannot draw an integer from ${low} to ${high}${high >= 2 ** 53 ? ": use bigint" : ""}`);
    }
    if (high - low < 2 ** 31 - 1) return low + this.below(high - low + 1);
    if (high - low > Number.MAX_SAFE_INTEGER) return Number(this.bigint(low, high));
    return uniformInt(this.stream, low, high);
  }

  bigint(low: number | bigint, high: number | bigint): bigint {
    if (!(low <= high)) throw new Error(`cannot draw an integer from ${low} to ${high}`);
    return uniformBigInt(this.stream, BigInt(low), BigInt(high));
  }

  /** From `low` up to, but without, `high`. */
  real(...bounds: [low?: number, high?: number]): number {
    if (!bounds.every(Number.isFinite))
      throw new Error(`cannot draw a number between ${bounds.map(describe).join(" and ")}`);
    const [low = 0, high = 1] = bounds;
    return low + uniformFloat64(this.stream) * (high - low);
  }

  /** Text with exactly `places` digits after the point. */
  decimal(low: number, high: number, places: number): string {
    return formatScaled(this.bigint(...scaleBounds(low, high, places)), places);
  }

  chance(probability: number): boolean {
    if (Number.isNaN(Number(probability))) throw new Error(`a probability is a number, not ${describe(probability)}`);
    return uniformFloat64(this.stream) < probability;
  }

  /** The highest of `bias` + 1 draws or, for a negative bias, the lowest of 1 − `bias`. */
  skewed(low: number, high: number, bias: number): number {
    const draws = this.ints(Math.abs(bias) + 1, low, high);
    return draws.reduce((a, b) => (bias > 0 ? Math.max(a, b) : Math.min(a, b)));
  }

  pick<T>(items: ArrayLike<T>): T {
    if (items.length === 0) throw new Error("cannot pick from an empty list");
    return items[this.int(0, items.length - 1)] as T;
  }

  weighted<T>(choices: readonly (readonly [item: T, weight: number])[]): T {
    const total = choices.reduce((sum, [, weight]) => sum + (weight >= 0 ? weight : Number.NaN), 0);
    if (!(total > 0 && Number.isFinite(total))) throw new Error("weights must be finite, not negative and not all 0");
    const target = this.real(0, total);
    let passed = 0;
    for (const [item, weight] of choices) {
      passed += weight;
      if (target < passed) return item;
    }
    return this.weighted(choices);
  }

  array<T>(count: number, make: (index: number) => T): T[] {
    const items = new Array<T>(checkCount(count));
    for (let i = 0; i < count; i++) items[i] = make(i);
    return items;
  }

  ints(count: number, low: number, high: number): number[] {
    return this.array(count, () => this.int(low, high));
  }

  /** In random order. */
  distinct(count: number, low: number, high: number): number[] {
    if (!(count <= high - low + 1)) throw new Error(`there are no ${count} distinct integers from ${low} to ${high}`);
    // A shuffle of the whole range that stores only the places it has touched.
    const moved = new Map<number, number>();
    return this.array(count, (i) => {
      const place = this.int(low + i, high);
      const value = moved.get(place) ?? place;
      moved.set(place, moved.get(low + i) ?? low + i);
      return value;
    });
  }

  /** A shuffled copy. */
  shuffle<T>(items: Iterable<T>): T[] {
    const list = [...items];
    return this.permutation(list.length, { from: 0 }).map((place) => list[place] as T);
  }

  sample<T>(items: ArrayLike<T>, count: number): T[] {
    if (count > items.length) throw new Error(`cannot sample ${count} of ${items.length} items`);
    return this.distinct(count, 0, items.length - 1).map((place) => items[place] as T);
  }

  permutation(n: number, options: { from?: number } = {}): number[] {
    checkOptions("random.permutation", options, ["from"]);
    const { from = 1 } = options;
    const order = this.order(n);
    return this.array(n, (i) => (order[i] as number) + from);
  }

  /** `parts` integers of at least `least` that add up to `total`; every such list is equally likely. */
  partition(total: number, parts: number, least = 1): number[] {
    if (!Number.isInteger(least)) throw new Error(`the least part must be an integer, not ${describe(least)}`);
    const spare = total - parts * least;
    if (!(spare >= 0 && parts >= 1)) throw new Error(`cannot split ${total} into ${parts} parts of at least ${least}`);
    const cuts = Float64Array.from([0, ...this.distinct(parts - 1, 1, spare + parts - 1), spare + parts]).sort();
    return this.array(parts, (i) => (cuts[i + 1] as number) - (cuts[i] as number) - 1 + least);
  }

  string(length: number, alphabet = "a-z"): string {
    const { codes } = parseAlphabet(alphabet);
    return Buffer.from(this.array(length, () => this.pick(codes))).toString("latin1");
  }

  tree(n: number, options: TreeOptions = {}): Edge[] {
    checkOptions("random.tree", options, TREE_OPTIONS);
    return this.pairs(this.treeEnds(n, options), options);
  }

  /** The same tree as text, a line for each edge. Making an array of each edge takes most of `tree`'s time. */
  treeText(n: number, options: TreeOptions = {}): string {
    checkOptions("random.treeText", options, TREE_OPTIONS);
    const ends = this.treeEnds(n, options);
    const printer = new Printer();
    printer.pairs(ends, options.from ?? 1);
    return printer.bytes().toString("latin1");
  }

  /** The parents of nodes 2 to n, each lower than its child. */
  parents(n: number, options: Pick<TreeOptions, "shape" | "from"> = {}): number[] {
    checkOptions("random.parents", options, ["shape", "from"]);
    const { shape = "random", from = 1 } = options;
    return Array.from(growTree(this, checkNodes(n), shape).subarray(1), (parent) => parent + from);
  }

  /** Simple and undirected unless the rules say otherwise. `shape` is that of a connected graph's spanning tree. */
  graph(n: number, m: number, options: GraphRules & TreeOptions = {}): Edge[] {
    checkOptions("random.graph", options, GRAPH_OPTIONS);
    if (options.shape && options.connected === undefined)
      throw new Error('a graph with a "shape" needs "connected: true"');
    return this.pairs(this.graphEnds(n, m, options), options);
  }

  /** @internal Each edge's two ends side by side, counting from 0. */
  treeEnds(n: number, options: TreeOptions): Int32Array {
    const parents = growTree(this, checkNodes(n), options.shape ?? "random");
    const ends = new Int32Array(2 * (n - 1));
    for (let node = 1; node < n; node++) {
      ends[2 * node - 2] = parents[node] as number;
      ends[2 * node - 1] = node;
    }
    return this.disguise(ends, n, options, true);
  }

  /** @internal */
  graphEnds(n: number, m: number, options: GraphRules & TreeOptions): Int32Array {
    const impossible = whyImpossible(checkCount(n), checkCount(m), options);
    if (impossible) throw new Error(impossible);
    const { directed, acyclic, ordered } = options;
    return this.disguise(growGraph(this, n, m, options), n, options, ordered || !(directed || acyclic));
  }

  /** Stays within 31 bits, where pure-rand's `uniformInt` divides doubles at several times the cost. */
  private below(count: number): number {
    for (;;) {
      const bits = this.stream.next() >>> 1;
      const value = (bits | 0) % (count | 0);
      if (bits - value <= 2 ** 31 - count) return value;
    }
  }

  /**
   * Where a shuffle sends each of n items in turn. They are drawn first, so that the processor can overlap the
   * scattered memory accesses.
   */
  private moves(n: number): Int32Array {
    const moves = new Int32Array(checkCount(n));
    for (let i = 1; i < n; i++) moves[i] = this.below(i + 1);
    return moves;
  }

  /** 0 to n − 1, shuffled. */
  private order(n: number): Int32Array {
    const order = this.moves(n);
    for (let i = 1; i < n; i++) {
      const j = order[i] as number;
      order[i] = order[j] as number;
      order[j] = i;
    }
    return order;
  }

  /** In place: relabels the nodes, shuffles the edges and, where they may be, turns them round. */
  private disguise(ends: Int32Array, n: number, { shuffle = true, ordered }: TreeOptions, turns: boolean): Int32Array {
    if (!shuffle) return ends;
    relabel(ends, this.order(n));
    moveEdges(ends, this.moves(ends.length / 2));
    if (turns) this.turnEdges(ends, ordered);
    return ends;
  }

  private turnEdges(ends: Int32Array, ordered = false): void {
    for (let i = 0; i < ends.length; i += 2) {
      const u = ends[i] as number;
      const v = ends[i + 1] as number;
      const turn = ordered ? (v - u) >>> 31 : this.stream.next() >>> 31;
      ends[i + turn] = u;
      ends[i + 1 - turn] = v;
    }
  }

  private pairs(ends: Int32Array, { from = 1 }: TreeOptions): Edge[] {
    return this.array(ends.length / 2, (i) => [(ends[2 * i] as number) + from, (ends[2 * i + 1] as number) + from]);
  }
}

function relabel(ends: Int32Array, labels: Int32Array): void {
  for (let i = 0; i < ends.length; i++) ends[i] = labels[ends[i] as number] as number;
}

function moveEdges(ends: Int32Array, moves: Int32Array): void {
  const edges = new BigInt64Array(ends.buffer);
  for (let i = 1; i < moves.length; i++) {
    const j = moves[i] as number;
    const edge = edges[i] as bigint;
    edges[i] = edges[j] as bigint;
    edges[j] = edge;
  }
}

/** MurmurHash3's finaliser: a bijection, so the four words of a state are never all zero. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function describe(value: unknown): string {
  return typeof value === "string" ? `the string "${value}"` : String(value);
}

function checkCount(count: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_ITEMS) return count;
  throw new Error(`a count is an integer from 0 to ${MAX_ITEMS}, not ${count}`);
}

function checkNodes(n: number): number {
  if (n < 1) throw new Error(`a tree has at least 1 node, not ${n}`);
  return checkCount(n);
}
