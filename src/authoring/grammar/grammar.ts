import type { Constants, InputDefinition } from "../definitions.ts";
import { checkCondition, checkOptions, GRAPH_OPTIONS, TREE_OPTIONS } from "../options.ts";
import { type Edge, whyImpossible } from "../random/graph-rules.ts";
import { parseAlphabet } from "../text/alphabet.ts";
import { formatScaled, scaleBounds } from "../text/decimals.ts";
import { GraphCheck } from "./graph-check.ts";
import type { ArrayRules, EdgeRules, Input, Range, Sum } from "./input.ts";
import type { Integer } from "./integers.ts";
import { nodeName, type Plan, type ValueSource } from "./source.ts";

/** A definition with the constants of one group. */
export interface Grammar {
  definition: InputDefinition;
  constants: Constants;
}

/** Runs the author's function against a source. The same rules are checked whatever the source is. */
export function runGrammar({ definition, constants }: Grammar, source: ValueSource): void {
  const result: unknown = definition.run(inputOver(source), constants);
  if (result instanceof Promise) throw new Error("an input grammar must not be async");
  source.finishLine();
}

/** Closures, so that an author may destructure them. */
function inputOver(source: ValueSource): Input {
  let isInToken = false;
  const input: Input = {
    int: (name, low, high) => source.integer(name, lowest(name, low), highest(name, high)),
    bigint: (name, low, high) => source.integer(name, big(name, low), big(name, high)),
    decimal(name, low, high, places) {
      const range = ends(`the places of ${name}`, places);
      const scaled = source.decimal(name, ...scaleBounds(low, high, range[1]), range);
      return Number(formatScaled(scaled, range[1]));
    },
    string: (name, length, alphabet) =>
      source.string(name, ...ends(`the length of ${name}`, length), parseAlphabet(alphabet)),
    oneOf(name, words) {
      const shape = isInToken ? /^\S*$/ : /^\S+$/;
      if (!words.every((word) => shape.test(word))) throw new Error(`each word of ${name} must be one token`);
      return words[source.word(name, words)] as (typeof words)[number];
    },
    ints: (name, count, low, high, rules) => array(source, name, count, lowest(name, low), highest(name, high), rules),
    bigints: (name, count, low, high, rules) => array(source, name, count, big(name, low), big(name, high), rules),
    permutation(name, n, options) {
      checkOptions(name, options, ["from"]);
      const from = options?.from ?? 1;
      const seen = new Uint8Array(counted(name, n));
      const values: number[] = [];
      const element = (i: number, plan: Plan): void => {
        const value = source.label(name, from, from + n - 1, plan?.[i]);
        if (seen[value - from]) source.reject(`${name} must be a permutation, but ${value} is repeated`);
        seen[value - from] = 1;
        values.push(value);
      };
      source.span(n, element, { kind: "permutation", name, from });
      return values;
    },
    parents(name, n, options) {
      checkOptions(name, options, ["from", "shape"]);
      const from = options?.from ?? 1;
      const values: number[] = [];
      const element = (i: number, plan: Plan): number => values.push(source.label(name, from, from + i, plan?.[i]));
      source.span(counted(name, n - 1), element, { kind: "parents", name, from });
      return values;
    },
    grid: (name, rows, columns, alphabet) => lines(rows, () => input.string(name, columns, alphabet)),
    matrix(name, rows, columns, low, high, ...extra: unknown[]) {
      if (extra.length > 0) throw new Error(`the matrix ${name} takes no rules; check them with require`);
      return lines(rows, () => input.ints(name, columns, low, high));
    },
    tree(name, n, rules) {
      checkOptions(name, rules, TREE_OPTIONS);
      return graph(source, "tree", name, n, n - 1, { ...rules, connected: true });
    },
    graph(name, n, m, rules = {}) {
      checkOptions(name, rules, GRAPH_OPTIONS);
      return graph(source, "graph", name, n, m, rules);
    },
    token(body) {
      if (isInToken) return body();
      isInToken = true;
      source.beginCompound();
      try {
        return body();
      } finally {
        isInToken = false;
        source.endCompound();
      }
    },
    repeat: (count, body) => collect(body, (element) => source.span(counted("repeat", count), element)),
    repeatToEnd: (name, low, high, body) =>
      collect(body, (element) => source.spanToEnd(name, counted(name, low), counted(name, high), element)),
    sum(name, limit): Sum {
      const sum = source.sum(name, highest(name, limit));
      return { int: (part, low, high) => sum.int(part, lowest(part, low), highest(part, high)) };
    },
    require(condition, message) {
      checkCondition(condition, message);
      source.require(condition, message);
    },
    endLine: () => source.endLine(),
  };
  function lines<T>(count: number, line: () => T): T[] {
    source.finishLine();
    return input.repeat(count, () => {
      const value = line();
      source.endLine();
      return value;
    });
  }
  return input;
}

/** Stores nothing for a body that returns nothing. */
function collect<T>(body: (index: number) => T, repeat: (element: (index: number) => void) => void): T[] {
  const results: T[] = [];
  repeat((index) => {
    const result = body(index);
    if (result !== undefined) results[index] = result;
  });
  return results;
}

function array<T extends Integer>(
  source: ValueSource,
  name: string,
  count: number,
  low: T,
  high: T,
  rules?: ArrayRules,
): T[] {
  checkOptions(name, rules, ["distinct", "sorted"]);
  const { distinct, sorted } = rules ?? {};
  const values: T[] = [];
  const seen = distinct && !sorted ? new Set<T>() : undefined;
  const element = (i: number, plan: Plan): void => {
    const value = source.integer(name, low, high, plan?.[i]);
    if (sorted && i > 0) {
      const previous = values[i - 1] as T;
      if (value < previous) source.reject(`${name} must be sorted, but ${value} follows ${previous}`);
    }
    if (distinct && (seen ? seen.has(value) : value === values[i - 1])) {
      source.reject(`${name} must be distinct, but ${value} is repeated`);
    }
    seen?.add(value);
    values.push(value);
  };
  const structure = { kind: "array", name, low, high, distinct, sorted } as const;
  source.span(counted(name, count), element, distinct || sorted ? structure : undefined);
  return values;
}

function graph(
  source: ValueSource,
  declared: "tree" | "graph",
  name: string,
  n: number,
  m: number,
  { each, ...rules }: EdgeRules,
): Edge[] {
  const { from = 1 } = rules;
  const node = nodeName(name);
  const edges: Edge[] = [];
  const check = new GraphCheck(counted(name, n), counted(name, m), rules, declared);
  const reject = (why: string | undefined): void => source.require(!why, why ? `${name}: ${why}` : "");
  const element = (i: number, plan: Plan): void => {
    const u = source.label(node, from, from + n - 1, plan?.[2 * i]);
    const v = source.label(node, from, from + n - 1, plan?.[2 * i + 1]);
    // A generator that runs the element again, for a condition in `each`, keeps the edge.
    if (edges.length === i) {
      const fault = check.add(u - from, v - from);
      if (fault) reject(`the edge ${u} ${v} ${fault}`);
      edges.push([u, v]);
    }
    each?.(u, v);
    source.endLine();
  };
  source.finishLine();
  source.span(m, element, { kind: "graph", name, n, from, rules });
  reject(whyImpossible(n, m, rules) ?? check.finish());
  return edges;
}

function lowest(name: string, bound: number): number {
  return Number.isSafeInteger(bound) ? bound : Math.ceil(fractional(name, bound));
}

function highest(name: string, bound: number): number {
  return Number.isSafeInteger(bound) ? bound : Math.floor(fractional(name, bound));
}

function fractional(name: string, bound: Integer): number {
  if (typeof bound === "number" && Math.abs(bound) < 2 ** 53) return bound;
  const exact = big(name, bound);
  if (Number.isSafeInteger(Number(exact))) return Number(exact);
  throw new Error(`a bound of ${name} is ${exact}, which is beyond 2^53: use bigint`);
}

function big(name: string, bound: Integer): bigint {
  if (typeof bound === "bigint" || Number.isInteger(bound)) return BigInt(bound);
  if (typeof name !== "string") throw new Error(`a value takes a name first, as in int("n", 1, 10), not ${name}`);
  const hint = bound === undefined ? ": is the constant in problem.yaml?" : ", not an integer";
  throw new Error(`a bound of ${name} is ${typeof bound === "string" ? `"${bound}"` : bound}${hint}`);
}

function counted(name: string, count: number): number {
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw new Error(`${name} needs a count of 0 or more, not ${count}`);
}

function ends(name: string, range: Range): [number, number] {
  const [low, high] = typeof range === "object" ? range : [range, range];
  return [counted(name, low), counted(name, high)];
}
