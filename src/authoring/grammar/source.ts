import type { GraphRules } from "../random/graph-rules.ts";
import type { Alphabet } from "../text/alphabet.ts";
import type { ArrayRules, Sum } from "./input.ts";
import type { Integer } from "./integers.ts";

/** A rule that binds a span's elements to each other. */
export type Structure = { name: string } & (
  | ({ kind: "array"; low: Integer; high: Integer } & ArrayRules)
  | { kind: "permutation"; from: number }
  | { kind: "parents"; from: number }
  | GraphStructure
);

export interface GraphStructure {
  kind: "graph";
  name: string;
  n: number;
  from: number;
  rules: GraphRules;
}

/** Values that satisfy a structure, in the order in which they will be asked for. */
export type Plan = Integer[] | undefined;

export type Places = readonly [fewest: number, most: number];

/**
 * Where `input` gets its values: a file that is read, a random stream, or a record that is replayed.
 * Every value is one bounded draw whose lowest is its simplest, and every repeated element lies in a span.
 */
export interface ValueSource {
  integer<T extends Integer>(name: string, low: T, high: T, planned?: Integer): T;
  /** An integer that is only a name, such as a node's number. Tests need not reach its bounds. */
  label(name: string, low: number, high: number, planned?: Integer): number;
  /** In units of the last place. */
  decimal(name: string, low: bigint, high: bigint, places: Places): bigint;
  string(name: string, shortest: number, longest: number, alphabet: Alphabet): string;
  /** Its place in `words`. */
  word(name: string, words: readonly string[]): number;
  sum(name: string, limit: number): Sum;
  /** A source that writes values plans the structure in advance. It may run an element again after a rejection. */
  span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void;
  spanToEnd(name: string, low: number, high: number, element: (index: number) => void): void;
  /** Between `beginCompound` and its end, values are not separated by spaces. */
  beginCompound(): void;
  endCompound(): void;
  endLine(): void;
  /** Ends the line if anything stands on it. */
  finishLine(): void;
  require(condition: boolean, message: string): void;
  reject(message: string): never;
}

export function lengthName(name: string): string {
  return `length of ${name}`;
}

export function characterName(name: string): string {
  return `character of ${name}`;
}

export function nodeName(name: string): string {
  return `node of ${name}`;
}
