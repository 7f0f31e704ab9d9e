import type { Grammar } from "../grammar/grammar.ts";
import { ascending } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import { Recorder, type Value } from "../grammar/record.ts";
import type { Random } from "../random/random.ts";
import { replay } from "../shrink/replay.ts";
import type { Quantity } from "./quantity.ts";

/** A value of a wide range, and the ends of that range over all inputs. */
interface WideValue {
  entry: Value;
  quantity: Quantity;
  value: bigint;
  low: bigint;
  high: bigint;
}

type Point = [x: WideValue, y: WideValue];

/** Narrower ranges give neither overflow nor rounding. */
const LEAST_WIDTH = 10_000;
/** A smaller factor changes too little to be worth an input. */
const LEAST_FACTOR = 30n;
/** Points that lie further apart than this span areas that a double still tells from 0. */
const MOST_REACH = 24n;
/** Rounding errors grow with the distances, so of this many matrices the one that spreads the points most is taken. */
const MATRICES = 40;
/** The product of two multiples of this is 0 in 32 bits. */
const LEAST_DOUBLING = 2n ** 16n;
/** Among more points, three that are nearly on one line seldom decide the answer. */
const MOST_ALIGNED_POINTS = 4;

/**
 * Ways to give an input large values and keep its ties. Random large values never tie, and small values that tie are
 * computed exactly, so neither shows a rounding error.
 */
const WAYS = {
  scaled: (random, values) => random.pick([multiply, multiply, shift])(random, values),
  flattened: (random, values) => flatten(random, pointsOf(values)) || align(random, pointsOf(values)),
  doubled: (_, values) => double(values),
} satisfies Record<string, (random: Random, values: WideValue[]) => boolean>;

export type Magnification = keyof typeof WAYS;

/** The ways that may suit inputs of these quantities, each as often as it should be tried. */
export function magnificationsFor(quantities: Quantity[]): Magnification[] {
  const wide = quantities.filter(isWide);
  if (wide.length === 0) return [];
  return wide.some(({ next }) => wide.some(({ name }) => name === next))
    ? ["scaled", "doubled", "flattened", "flattened"]
    : ["scaled", "scaled", "doubled"];
}

/** Undefined if the input's values are large already, or the result is not valid. */
export function magnify(
  grammar: Grammar,
  input: Buffer,
  way: Magnification,
  { random, quantities }: { random: Random; quantities: Quantity[] },
): Buffer | undefined {
  const recorder = new Recorder();
  if (!validate(grammar, input, recorder).valid) return undefined;
  const wide = new Map(quantities.filter(isWide).map((quantity) => [quantity.name, quantity]));
  const values = recorder.values.flatMap((entry): WideValue[] => {
    const quantity = wide.get(entry.name);
    if (!quantity) return [];
    const low = BigInt(quantity.low);
    return [{ entry, quantity, value: BigInt(entry.value), low, high: low + BigInt(quantity.width) }];
  });
  if (values.length < 2 || !WAYS[way](random, values)) return undefined;
  const changed = new Set(values.flatMap(({ entry, value }) => (BigInt(entry.value) === value ? [] : entry)));
  const replayed = replay(grammar, recorder.root, recorder.values.length);
  // A replay moves a value into its bounds, and that would break its ties.
  const isKept = (entry: Value, place: number): boolean =>
    !changed.has(entry) || String(replayed.values[place]?.value) === String(entry.value);
  return replayed.complete && recorder.values.every(isKept) ? replayed.bytes : undefined;
}

function isWide({ kind, width }: Quantity): boolean {
  return (kind === "numbers" || kind === "single") && width >= LEAST_WIDTH;
}

/** One factor for all names, or for all but one, so that sums and ratios that were equal stay equal. */
function multiply(random: Random, all: WideValue[]): boolean {
  const spared = random.chance(0.3) ? random.pick(all).quantity : undefined;
  const values = all.filter(({ quantity, value }) => quantity !== spared && value !== 0n);
  const most = highestFactor(values);
  if (most < LEAST_FACTOR) return false;
  const factor = random.bigint(most / 2n, most);
  for (const { entry, value } of values) entry.value = value * factor;
  // A near tie, which a comparison with a tolerance takes for a tie.
  const nudged = random.pick(values);
  nudged.entry.value = nudged.value * factor + random.pick([-1n, 0n, 1n]);
  return true;
}

/** By the highest power of 2 that fits. A product that overflows is then 0, and seems to tie with others. */
function double(values: WideValue[]): boolean {
  const most = highestFactor(values.filter(({ value }) => value !== 0n));
  if (most < LEAST_DOUBLING) return false;
  for (const { entry, value } of values) entry.value = value << BigInt(most.toString(2).length - 1);
  return true;
}

function highestFactor(values: WideValue[]): bigint {
  return least(values.map(({ value, low, high }) => (value > 0n ? high : low) / value));
}

function shift(random: Random, values: WideValue[]): boolean {
  const room = least(values.map(({ value, high }) => high - value));
  if (room < LEAST_WIDTH / 2) return false;
  const distance = random.bigint(room - room / 10n, room);
  for (const { entry, value } of values) entry.value = value + distance;
  return true;
}

/** Two wide values that follow each other on a line are taken as a point. */
function pointsOf(values: WideValue[]): Point[] {
  const points: Point[] = [];
  for (let place = 0; place + 1 < values.length; place++) {
    const [x, y] = values.slice(place, place + 2) as Point;
    if (x.quantity.next !== y.quantity.name) continue;
    points.push([x, y]);
    place++;
  }
  return points;
}

/**
 * Maps near points by a matrix with large entries and the determinant 1. Every area stays, so points on a line stay on
 * one, and all others are now as nearly on a line as whole numbers can be.
 */
function flatten(random: Random, points: Point[]): boolean {
  if (points.length < 3) return false;
  const [left = 0n, bottom = 0n] = [0, 1].map((axis) => least(points.map((point) => (point[axis] as WideValue).value)));
  const reach = greatest(points.map(([x, y]) => x.value - left + (y.value - bottom))) || 1n;
  const room = least(points.flat().map(({ low, high }) => high - low));
  if (reach > MOST_REACH || room / reach < LEAST_FACTOR) return false;
  // The first matrix is sure to fit.
  const images = random.array(MATRICES, (turn) => {
    const most = room / (turn === 0 ? reach : random.bigint(1, reach));
    const [a, c, b, d] = unitParallelogram(random.bigint(most / 2n, most), random.bigint(most / 2n, most));
    const xs = fromZero(points.map(([x, y]) => a * x.value + b * y.value));
    const ys = fromZero(points.map(([x, y]) => c * x.value + d * y.value));
    return { xs, ys, width: greatest(xs), height: greatest(ys) };
  });
  const [{ xs, ys }] = images
    .filter(({ width, height }) => width <= room && height <= room)
    .sort((p, q) => ascending(q.width * q.height, p.width * p.height)) as [(typeof images)[number]];
  for (const [place, [x, y]] of points.entries()) {
    x.entry.value = x.low + (xs[place] as bigint);
    y.entry.value = y.low + (ys[place] as bigint);
  }
  return true;
}

function fromZero(values: bigint[]): bigint[] {
  const lowest = least(values);
  return values.map((value) => value - lowest);
}

function greatest(values: bigint[]): bigint {
  return -least(values.map((value) => -value));
}

/** Moves one point between two far others, as near to their line as it can be without lying on it. */
function align(random: Random, points: Point[]): boolean {
  if (points.length < 3 || points.length > MOST_ALIGNED_POINTS) return false;
  const [[x, y], [fromX, fromY], [toX, toY]] = random.shuffle(points) as [Point, Point, Point];
  const [dx, dy] = [toX.value - fromX.value, toY.value - fromY.value];
  const [signX, signY] = [dx < 0n ? -1n : 1n, dy < 0n ? -1n : 1n];
  if (least([dx * signX, dy * signY]) * 10n < x.high - x.low) return false;
  const [a, c, b, d] = unitParallelogram(dx * signX, dy * signY);
  const [stepX, stepY] = random.chance(0.5) ? [b, d] : [a - b, c - d];
  x.entry.value = fromX.value + signX * stepX;
  y.entry.value = fromY.value + signY * stepY;
  return true;
}

/** For a positive direction: its shortest step (a, c), and a smaller step (b, d) with a × d − b × c = 1. */
function unitParallelogram(x: bigint, y: bigint): [a: bigint, c: bigint, b: bigint, d: bigint] {
  // Euclid's algorithm, which keeps `divisor` equal to `factor` × x, modulo y.
  let [divisor, rest, factor, nextFactor] = [x, y, 1n, 0n];
  while (rest > 0n) {
    const times = divisor / rest;
    [divisor, rest, factor, nextFactor] = [rest, divisor - times * rest, nextFactor, factor - times * nextFactor];
  }
  const [a, c] = [x / divisor, y / divisor];
  const d = ((factor % c) + c) % c || c;
  return [a, c, (a * d - 1n) / c, d];
}

function least(values: bigint[]): bigint {
  return values.reduce((best, value) => (ascending(value, best) < 0 ? value : best), values[0] ?? 0n);
}
