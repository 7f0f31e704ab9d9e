import type { Grammar } from "../grammar/grammar.ts";
import { gap } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import { isSpan, Recorder, type Sequence, type Value } from "../grammar/record.ts";
import { Random } from "../random/random.ts";
import { nudge } from "../shrink/influence.ts";
import { type Recorded, replay } from "../shrink/replay.ts";
import { Chooser } from "./chooser.ts";
import { Drawer } from "./drawer.ts";

export interface ValueNames {
  /** The name of every value met. */
  names: Set<string>;
  /** Those that decide how many values follow. */
  counts: Set<string>;
  /** For each name whose values a plain loop draws, the count that decides how many. */
  loops: Map<string, string>;
}

const SIZES = [2, 3, 3, 4, 4, 5];
const MOST_VALUES = 10_000;
const MOST_NODES = 2_000_000;
const PLAIN_BYTES = 2 ** 16;

/** Learns about a grammar from a few tiny inputs, by changing one value at a time and seeing what else changes. */
export function findValueNames(grammar: Grammar, kind = Chooser): ValueNames {
  const found: ValueNames = { names: new Set(), counts: new Set(), loops: new Map() };
  for (const [seed, size] of SIZES.entries()) {
    const isLoose = kind !== Chooser;
    const chooser = new kind(new Random(seed), { lean: "even", size, pins: new Map() });
    const valid = drawSample(grammar, chooser);
    // The lowest values show the counts too, even if they fail a condition.
    const sample = valid ?? (isLoose ? replay(grammar, [], MOST_VALUES, true) : undefined);
    if (!sample) break;
    const movable = new Map<string, Value>();
    for (const value of sample.values) {
      found.names.add(value.name);
      if (value.low < value.high && !movable.has(value.name)) movable.set(value.name, value);
    }
    for (const [name, value] of isLoose ? [...movable].reverse() : movable) {
      if (found.counts.has(name)) continue;
      const { values, complete, resized, graphs, references } = nudge(grammar, sample, value);
      if (isLoose && countsNodes(value, references, sample.values)) found.counts.add(name);
      const effect = isLoose && graphs.size === 0 ? effectOnCounts(sample.values, values, found.counts) : undefined;
      if (effect === "limits") continue;
      if (effect === "raises" || resized || (complete && values.length !== sample.values.length))
        found.counts.add(name);
    }
    findLoops(grammar, sample, movable, found);
    // One sample must do where even the smallest input is large, or none is valid.
    if (sample.values.length > MOST_VALUES || !valid) break;
  }
  return found;
}

/**
 * Whether a value counts nodes: it is the bound of two columns, as when edges are written as plain integers. Such a
 * value must grow with the number of edges.
 */
function countsNodes({ low, high }: Value, references: Set<string>, values: Value[]): boolean {
  const columns = [...references].filter((name) => times(values, name) > 1);
  return columns.length > 1 && gap(low, high) <= MOST_NODES;
}

function times(values: Value[], name: string): number {
  return values.filter((value) => value.name === name).length;
}

/**
 * Finds the count of each plain loop. Among the counts that change how often a name appears outside a span of its own,
 * that is the last one before the name.
 */
function findLoops(
  grammar: Grammar,
  sample: Recorded,
  movable: Map<string, Value>,
  { counts, loops }: ValueNames,
): void {
  const looped = [...repeatedNames(sample.root)].filter((name) => !loops.has(name));
  for (const [count, value] of looped.length > 0 ? movable : []) {
    if (!counts.has(count)) continue;
    const { values } = nudge(grammar, sample, value);
    const before = new Set(sample.values.slice(0, sample.values.indexOf(value) + 1).map(({ name }) => name));
    for (const name of looped) {
      if (!before.has(name) && times(values, name) !== times(sample.values, name)) loops.set(name, count);
    }
  }
}

/** Those that stand several times in one element of a span, or outside all spans. */
function repeatedNames(sequence: Sequence, found = new Set<string>()): Set<string> {
  const seen = new Set<string>();
  for (const entry of sequence) {
    if (isSpan(entry)) for (const element of entry.elements) repeatedNames(element, found);
    else (seen.has(entry.name) ? found : seen).add(entry.name);
  }
  return found;
}

/**
 * A value that sets a count's lower bound makes inputs long, as a count does. A value that sets only the upper bound
 * does not.
 */
function effectOnCounts(before: Value[], after: Value[], counts: Set<string>): "raises" | "limits" | undefined {
  for (const [place, old] of before.entries()) {
    const now = after[place];
    if (now?.name !== old.name) break;
    if (!counts.has(old.name)) continue;
    if (now.low !== old.low) return "raises";
    if (now.value !== old.value) return "limits";
  }
  return undefined;
}

/** Whether draws without pins find a small valid input. Without the limit on bytes, they take seconds to give up. */
export function hasPlainSample(grammar: Grammar): boolean {
  const options = { lean: "even", size: SIZES[0] as number, pins: new Map(), mostBytes: PLAIN_BYTES } as const;
  return drawSample(grammar, new Chooser(new Random(0), options)) !== undefined;
}

/** A grammar that no unpinned draw satisfies may still be satisfied with pins, so this fails quietly. */
function drawSample(grammar: Grammar, chooser: Chooser): Recorder | undefined {
  try {
    const bytes = new Drawer(chooser).run(grammar);
    const recorder = new Recorder();
    return validate(grammar, bytes, recorder).valid ? recorder : undefined;
  } catch {
    return undefined;
  }
}
