import type { Grammar } from "../grammar/grammar.ts";
import { validate } from "../grammar/reader.ts";
import { Recorder, type Value } from "../grammar/record.ts";
import { Random } from "../random/random.ts";
import { nudge } from "../shrink/influence.ts";
import { Chooser } from "./chooser.ts";
import { Drawer } from "./drawer.ts";

export interface ValueNames {
  /** The name of every value met. */
  names: Set<string>;
  /** Those that decide how many values follow. */
  counts: Set<string>;
}

const SIZES = [2, 3, 3, 4, 4, 5];

/** Learns about a grammar from a few tiny inputs, by changing one value at a time and seeing what else changes. */
export function findValueNames(grammar: Grammar): ValueNames {
  const found: ValueNames = { names: new Set(), counts: new Set() };
  for (const [seed, size] of SIZES.entries()) {
    const sample = drawSample(grammar, seed, size);
    if (!sample) break;
    const movable = new Map<string, Value>();
    for (const value of sample.values) {
      found.names.add(value.name);
      if (value.low < value.high && !movable.has(value.name)) movable.set(value.name, value);
    }
    for (const [name, value] of movable) {
      if (found.counts.has(name)) continue;
      const { values, complete, resized } = nudge(grammar, sample, value);
      if (resized || (complete && values.length !== sample.values.length)) found.counts.add(name);
    }
    // One sample must do where even the smallest input is large.
    if (sample.values.length > 10_000) break;
  }
  return found;
}

/** A grammar that no unpinned draw satisfies may still be satisfied with pins, so this fails quietly. */
function drawSample(grammar: Grammar, seed: number, size: number): Recorder | undefined {
  try {
    const bytes = new Drawer(new Chooser(new Random(seed), { lean: "even", size, pins: new Map() })).run(grammar);
    const recorder = new Recorder();
    return validate(grammar, bytes, recorder).valid ? recorder : undefined;
  } catch {
    return undefined;
  }
}
