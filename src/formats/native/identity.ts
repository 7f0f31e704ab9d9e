import { hash } from "node:crypto";
import { shortName, stemOf } from "../names.ts";
import type { PlanEntry } from "./schema.ts";
import { MAX_SEED, parseSeed } from "./seeds.ts";

// Names and seeds are a stored format: a change here renames or rewrites every user's tests.

/** Names a group's entries, in their order. `fixed` holds every `seed` of the plan. */
export function entryNamer(group: string, fixed: ReadonlySet<string | undefined>): (entry: PlanEntry) => string {
  const copies = new Map<string, number>();
  return (entry) => {
    if (entry.name !== undefined) return entry.name;
    const seed = parseSeed(entry.seed ?? "");
    if ("name" in seed && seed.name) return seed.name;
    const first = hashedName(entry, 0);
    for (let copy = copies.get(first) ?? 0; ; copy++) {
      copies.set(first, copy + 1);
      const name = copy === 0 ? first : hashedName(entry, copy);
      // An identical entry may already use this name for its seeds, through its `seed` setting.
      if (!fixed.has(`${group}/${name}`)) return name;
    }
  };
}

/** A readable stem and a hash of what the entry says. `copy` tells identical entries apart. */
function hashedName(entry: PlanEntry, copy: number): string {
  const stem = entry.generate ? shortName(stemOf(entry.generate[0] ?? "")) : "input";
  return `${stem}-${digest([entry.generate ?? entry.input, copy]).slice(0, 8)}`;
}

export function testName(group: string, name: string): string {
  return group === "sample" || group === "secret" ? `${group}/${name}` : `secret/${group}-${name}`;
}

/** A 31-bit seed. The command is unexpanded, so that a constant's value plays no part; `repeat` counts from 1. */
export function seedOf(group: string, name: string, entry: PlanEntry, repeat: number): number {
  const seed = entry.seed === undefined ? { group, name } : parseSeed(entry.seed);
  if ("first" in seed) return (seed.first + repeat - 1) % (MAX_SEED + 1);
  return Number.parseInt(digest([seed.group, seed.name, entry.generate, repeat]).slice(0, 8), 16) >>> 1;
}

function digest(parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts));
}
