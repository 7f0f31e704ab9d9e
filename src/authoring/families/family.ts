import { clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";

// Users' plans name families, so no family may change what it draws. As in `Random`, only exact arithmetic decides.

/** The value that is wanted next: its range, and where it stands in its list. */
export interface Place {
  from: Integer;
  to: Integer;
  index: number;
  count: number;
  /** In the list around that one, as for a grid's rows. */
  row: number;
  rows: number;
  /** How many values of this name came before. */
  drawn: number;
  /** The value before it, of any name. */
  previous: Integer;
  /** The characters of the string before this one, as places in its alphabet. */
  previousText: readonly number[];
  /** Some of the numbers and strings so far, of any name. */
  earlier: readonly Integer[];
  earlierTexts: readonly number[][];
}

/** Starts on one name's values in one input. A value outside the range is moved to its nearer end. */
export interface Family {
  (random: Random): (place: Place) => Integer;
  /** It starts once, for all the names that have it. */
  isShared?: boolean;
}

/** The value that lies this share of the way through the range. */
export function at({ from, to }: Pick<Place, "from" | "to">, share: number): Integer {
  return clamp(plus(from, Math.floor(share * (gap(from, to) + 1))), from, to);
}

export function anywhere(random: Random, { from, to }: Pick<Place, "from" | "to">): Integer {
  return typeof from === "bigint" ? random.bigint(from, to) : random.int(from, to as number);
}

/** From 1 to `most`. Every number of binary digits is equally likely. */
export function anyMagnitude(random: Random, most: number): number {
  const tops: number[] = [];
  for (let top = 1; top <= Math.max(1, most); top *= 2) tops.push(top);
  const top = random.pick(tops);
  return Math.max(1, Math.floor(Math.min(most, top + top * random.real())));
}

/** Makes something once for each length of list. */
export function perCount<T>(make: (place: Place) => T): (place: Place) => T {
  let made: { count: number; value: T } | undefined;
  return (place) => {
    if (made?.count !== place.count) made = { count: place.count, value: make(place) };
    return made.value;
  };
}
