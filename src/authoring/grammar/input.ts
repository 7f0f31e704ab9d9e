import type { Edge, GraphRules } from "../random/graph-rules.ts";

/** Exactly so many, or from the first to the second. */
export type Range = number | readonly [low: number, high: number];

export interface ArrayRules {
  distinct?: boolean;
  /** Never decreasing. With `distinct`, increasing. */
  sorted?: boolean;
}

export interface EdgeRules extends GraphRules {
  /** Describes the rest of an edge's line, such as a weight. */
  each?: (u: number, v: number) => void;
}

/** A limit on the total of some values, such as n over all test cases. */
export interface Sum {
  /** As `Input.int`, and adds the value to the total. */
  int(name: string, low: number, high: number): number;
}

/**
 * The input, value by value. Values on a line are one space apart, and bounds are inclusive.
 * `grid`, `matrix`, `tree` and `graph` take whole lines; after anything else, call `endLine`.
 */
export interface Input {
  int(name: string, low: number, high: number): number;
  bigint(name: string, low: number | bigint, high: number | bigint): bigint;
  /** `places` is the number of digits after the point. */
  decimal(name: string, low: number, high: number, places: Range): number;
  /** `alphabet` lists ASCII characters and ranges: "a-z0-9_". */
  string(name: string, length: Range, alphabet: string): string;
  oneOf<const Word extends string>(name: string, words: readonly Word[]): Word;
  ints(name: string, count: number, low: number, high: number, rules?: ArrayRules): number[];
  bigints(name: string, count: number, low: number | bigint, high: number | bigint, rules?: ArrayRules): bigint[];
  /** Each of `from` (default 1) to `from + n - 1` once. */
  permutation(name: string, n: number, options?: { from?: number }): number[];
  /** The parents of nodes 2 to n, each lower than its child. */
  parents(name: string, n: number, options?: { from?: number }): number[];
  /** A line of characters for each row. */
  grid(name: string, rows: number, columns: number, alphabet: string): string[];
  /** A line of integers for each row. */
  matrix(name: string, rows: number, columns: number, low: number, high: number): number[][];
  /** n − 1 lines "u v". */
  tree(name: string, n: number, rules?: Pick<EdgeRules, "from" | "ordered" | "each">): Edge[];
  /** m lines "u v": a simple undirected graph, unless the rules say otherwise. */
  graph(name: string, n: number, m: number, rules?: EdgeRules): Edge[];
  /** The values that `body` describes stand together with no space, as in "C#4" or "12:30". */
  token<T>(body: () => T): T;
  /** Prefer this to a loop: it tells the shrinker what it may delete. */
  repeat<T>(count: number, body: (index: number) => T): T[];
  /** Repeats to the end of the file, from `low` to `high` times. */
  repeatToEnd<T>(name: string, low: number, high: number, body: (index: number) => T): T[];
  sum(name: string, limit: number): Sum;
  /** Any other condition. A generator draws the enclosing repetition again until it holds. */
  require(condition: boolean, message: string): void;
  endLine(): void;
}
