import { type ColumnPair, findPairs } from "../../../authoring/explore/columns.ts";
import type { Quantity } from "../../../authoring/explore/quantity.ts";
import { anyMagnitude } from "../../../authoring/families/family.ts";
import { GRAPH_FAMILIES } from "../../../authoring/families/graphs.ts";
import { NUMBERS } from "../../../authoring/families/numbers.ts";
import { ORDERS } from "../../../authoring/families/orders.ts";
import { LINKS, POINTS } from "../../../authoring/families/pairs.ts";
import { REPEATS } from "../../../authoring/families/repeats.ts";
import type { Random } from "../../../authoring/random/random.ts";
import { TREE_SHAPES } from "../../../authoring/random/trees.ts";

/** These tie a value to those of other names, which few other families do, so they get more turns. */
const RELATED = {
  numbers: { echo: REPEATS.echo, near: REPEATS.near },
  characters: { piece: REPEATS.piece, copy: REPEATS.copy },
};

/** A range that follows an earlier value and is narrower than this on small inputs is one of places, such as nodes. */
const LEAST_WIDE = 100;

/** By a quantity's name, its pin. An empty pin leaves it uniform. */
export type PinTable = Record<string, string>;

/** Pins at a size: one kind of input. */
export interface Recipe {
  pins: PinTable;
  size: number;
  /** Made by `ordinaryRecipe`. */
  isOrdinary?: true;
  /** Made by `cornerRecipe`. */
  isCorner?: true;
}

export function toArguments(pins: PinTable): string[] {
  return ["--loose", ...Object.entries(pins).flatMap(([name, pin]) => (pin ? `${name}=${pin}` : []))];
}

export function pinAll(quantities: Quantity[], pin: string): PinTable {
  return Object.fromEntries(quantities.map(({ name }) => [name, pin]));
}

export function isCount({ kind }: Quantity): boolean {
  return kind === "count" || kind === "cases";
}

/**
 * Each quantity's range and family are chosen separately, but often with the same width, so that equal values occur.
 */
export function randomRecipe(random: Random, quantities: Quantity[], size: number): Recipe {
  const shared = randomWidth(random, size);
  const plainness = random.pick([0.2, 0.6, 0.9]);
  const pinOf = (quantity: Quantity): string =>
    randomPin(random, quantity, size, plainness, random.chance(0.6) ? shared : undefined);
  const pins = Object.fromEntries(quantities.map((quantity) => [quantity.name, pinOf(quantity)]));
  for (const pair of findPairs(quantities)) {
    const needs = quantities.find(({ name }) => name === pair.names[0])?.needs ?? "";
    const isNeeded = needs in LINKS || needs in POINTS;
    if (random.chance(isNeeded ? 0.9 : pair.areNodes ? 0.35 : 0.15))
      Object.assign(pins, pairPins(random, pair, pins, isNeeded && needs));
  }
  return { pins, size };
}

/** Uniform values with no pattern, from so few that they tie in every way. Most wrong solutions fail on these. */
export function ordinaryRecipe(random: Random, quantities: Quantity[], size: number): Recipe {
  const width = Math.ceil(random.pick([2, 3, Math.sqrt(size) + 1, size / 2 + 1, size, 3 * size]));
  const pinOf = (quantity: Quantity): string => {
    const { kind, needs, low, follows } = quantity;
    if (needs) return needs === "steps" ? `min..min+${random.int(1, 3)}` : needs;
    if (kind === "count") return follows ? "" : "50%..max";
    if (kind === "characters") return `min..min+${Math.min(width, random.int(1, 3))}`;
    if (kind !== "numbers") return randomPin(random, quantity, size, 1, width * random.pick([1, size]));
    if (low < -width) return `-${Math.ceil(width / 2)}..${Math.ceil(width / 2)}`;
    return follows && quantity.width < LEAST_WIDE ? "" : `min..min+${width}`;
  };
  const pins = Object.fromEntries(quantities.map((quantity) => [quantity.name, pinOf(quantity)]));
  return { pins, size, isOrdinary: true };
}

/** The lowest counts or nearly so, and each other value at or next to an end of its range. */
export function cornerRecipe(random: Random, quantities: Quantity[]): Recipe {
  const pinOf = (quantity: Quantity): string => {
    if (isCount(quantity)) return random.pick(["min", "min", "min+1"]);
    const hasEnds = ["single", "numbers", "characters"].includes(quantity.kind);
    return hasEnds ? random.pick(["max", "max", "max", "min", "min+1", "max-1"]) : "";
  };
  const pins = Object.fromEntries(quantities.map((quantity) => [quantity.name, pinOf(quantity)]));
  return { pins, size: 2, isCorner: true };
}

/** One family for both columns. Points keep their ranges. */
function pairPins(random: Random, { names, areNodes }: ColumnPair, pins: PinTable, needs: string | false): PinTable {
  const isLinked = needs ? needs in LINKS : areNodes && random.chance(0.8);
  const family =
    needs && random.chance(isLinked ? 0.5 : 0.8) ? needs : random.pick(Object.keys(isLinked ? LINKS : POINTS));
  const rangeOf = (name: string): string =>
    isLinked || (needs && random.chance(0.7)) ? "" : (/^.*\.\.[^:]*/.exec(pins[name] ?? "")?.[0] ?? "");
  return Object.fromEntries(names.map((name) => [name, joinPin(rangeOf(name), family)]));
}

/** The same recipe with one pin changed, or at another size, or unchanged for use with another seed. */
export function changeRecipe(random: Random, quantities: Quantity[], recipe: Recipe, mostSize: number): Recipe {
  const { pins, size } = recipe;
  if (random.chance(0.4)) {
    const grown = Math.min(mostSize, Math.ceil(size * random.pick([1, 1.5, 2, 4])));
    return { pins: random.chance(0.5) ? widen(recipe, grown) : pins, size: grown };
  }
  const quantity = random.pick(quantities);
  return { pins: { ...pins, [quantity.name]: randomPin(random, quantity, size) }, size };
}

/** For another size: the ranges that go with the size grow with it, and narrow ones stay. */
export function widen({ pins, size }: Recipe, newSize: number): PinTable {
  const scale = (digits: string): string =>
    Number(digits) > size / 2 ? String(Math.min(1e14, Math.round((Number(digits) * newSize) / size))) : digits;
  return Object.fromEntries(
    Object.entries(pins).map(([name, pin]) => [name, pin.replace(/(?<=min\+|max-)\d+/g, scale)]),
  );
}

/** `plainness` is the chance that a list has no family. */
export function randomPin(
  random: Random,
  quantity: Quantity,
  size: number,
  plainness = 0.4,
  width = randomWidth(random, size),
): string {
  const family = (...groups: object[]): string =>
    random.chance(plainness) ? "" : random.pick(Object.keys(random.pick(groups)));
  if (quantity.needs && random.chance(size > 10 ? 0.7 : 0.2)) return quantity.needs;
  switch (quantity.kind) {
    case "count":
      return random.pick(["max", "max", "max", "50%..max", "50%..max", "", "", "5%..50%", "min..min+2"]);
    case "cases":
      return random.pick(["min", "", "max", size <= 20 ? "min+50..min+200" : "min..min+3"]);
    case "single":
      return random.chance(0.5) ? narrowRange(random, quantity, width) : singlePin(random);
    case "numbers": {
      if (quantity.needs === "steps") return random.pick(["steps", `min..min+${anyMagnitude(random, 20) - 1}`]);
      const range = random.chance(0.65)
        ? narrowRange(random, quantity, width)
        : random.pick(["", "", "", "90%..max", "max", "min"]);
      return joinPin(range, family(ORDERS, ORDERS, REPEATS, REPEATS, NUMBERS, RELATED.numbers));
    }
    case "characters":
      return joinPin(letterRange(random, quantity), family(REPEATS, REPEATS, REPEATS, ORDERS, RELATED.characters));
    case "words":
      return random.chance(plainness)
        ? ""
        : random.pick([
            "runs",
            "ascending",
            "descending",
            "mostly-low",
            "mostly-high",
            "few",
            "periodic",
            "noisy-ascending",
          ]);
    case "permutation":
      return family(ORDERS);
    case "marks":
      return quantity.needs ?? "";
    case "parents":
      return random.pick(TREE_SHAPES);
    case "graph":
      return random.chance(plainness) ? "" : random.pick([...TREE_SHAPES, ...Object.keys(GRAPH_FAMILIES)]);
  }
}

export function joinPin(range: string, family: string): string {
  return range && family ? `${range}:${family}` : range + family;
}

/** Mostly near the size, where values are sometimes equal and sometimes not. */
function randomWidth(random: Random, size: number): number {
  return random.pick([
    random.int(1, 3),
    anyMagnitude(random, size),
    size,
    anyMagnitude(random, 10 * size),
    anyMagnitude(random, size * size * 10),
  ]);
}

function narrowRange(random: Random, { low }: Quantity, width: number): string {
  if (random.chance(0.12)) return `max-${width}..max`;
  return low < -width && random.chance(0.8) ? `-${width}..${width}` : `min..min+${width}`;
}

function singlePin(random: Random): string {
  return random.pick([
    "",
    "",
    "",
    "max",
    "max",
    "min",
    "magnitudes",
    "magnitudes",
    "near",
    "90%..max",
    random.pick(Object.keys(NUMBERS)),
  ]);
}

/** All of the alphabet, a few neighbours in it, or one class such as the small letters. */
function letterRange(random: Random, { alphabet = "" }: Quantity): string {
  const classes = [...alphabet.matchAll(/[a-z]+|[A-Z]+|\d+/g)].map(({ index, 0: run }) => [index, run.length]);
  const [start = 0, length = 1] = random.pick([[0, alphabet.length], ...classes]);
  const few = Math.min(length, random.pick([length, length, length, 2, 2, 3, 5]));
  const first = start + (random.chance(0.5) ? 0 : random.int(0, length - few));
  if (few === alphabet.length) return "";
  const spell = (place: number): string =>
    /[A-Za-z\d]/.test(alphabet.charAt(place)) ? alphabet.charAt(place) : `min+${place}`;
  return `${spell(first)}..${spell(first + few - 1)}`;
}
