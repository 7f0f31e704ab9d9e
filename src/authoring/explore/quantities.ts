import { Drawer } from "../draw/drawer.ts";
import type { Inputs } from "../draw/inputs.ts";
import { LooseChooser } from "../draw/loose-chooser.ts";
import { gap, type Integer } from "../grammar/integers.ts";
import { characterName, lengthName, type Plan, type Structure } from "../grammar/source.ts";
import type { Meaning } from "../grammar/writer.ts";
import { Random } from "../random/random.ts";

import { withNeeds } from "./needs.ts";
import type { Quantity } from "./quantity.ts";

const SIZES = [3, 5, 8, 8, 12, 12, 20, 20, 40];
/** A bound that comes from one of those sizes is no higher than this. */
const HIGHEST_OF_SIZE = 4 * Math.max(...SIZES);
/** A span of no more values than this may be the fields of one line. */
const LONGEST_RECORD = 8;
/** A row with a string no longer than this is no test case. */
const LONGEST_NAME = 50;
/** A number in a list with no more values than this may be the kind of a query. */
const MOST_KINDS = 10;
const MOST_BYTES = 2 ** 20;

/** Learns a grammar's quantities from a few small inputs, in the order in which they are drawn. */
export function findQuantities(inputs: Inputs): Quantity[] {
  const { counts, loops } = inputs.looseValueNames;
  const seen = new Map<string, Sightings>();
  for (const [seed, size] of SIZES.entries()) {
    const options = { lean: "even", size, pins: new Map(), counts, loops, mostBytes: MOST_BYTES } as const;
    try {
      new Observer(new LooseChooser(new Random(seed), options), seen).run(inputs.grammar);
    } catch {
      // What was seen before the failure still counts.
    }
  }
  // A number such as a query's kind decides which values follow, and not how many.
  const lengths = new Set([...loops.values(), ...[...seen].flatMap(([name, { isLength }]) => (isLength ? name : []))]);
  const cases = new Set<string>();
  for (const [name, one] of seen) {
    const isFew = one.highs.size === 1 && one.width < MOST_KINDS;
    one.isKind = isFew && counts.has(name) && !one.isAtTop && !loops.has(name) && !lengths.has(name);
    if (!one.isKind) for (const count of one.countedBy) cases.add(count);
  }
  for (const [name, count] of loops) if (counts.has(name) && !seen.get(name)?.words) cases.add(count);
  // The count of test cases comes first, and the cases hold all the rest of the input. Any other list of rows with
  // their own lengths is a plain list.
  const [first] = seen.keys();
  for (const name of cases)
    if (name !== first || [...seen.values()].filter(({ isAtTop }) => isAtTop).length > 1) cases.delete(name);
  return withNeeds(
    inputs,
    [...seen].map(([name, sightings]) => describe(name, sightings, counts.has(name), cases)),
  );
}

interface Sightings {
  structure?: "permutation" | "parents" | "graph";
  words?: readonly string[];
  low: number;
  width: number;
  highs: Set<Integer>;
  /** The counts of the spans around it. */
  around: (string | undefined)[];
  isWeight: boolean;
  /** It stands outside every span and loop. */
  isAtTop?: boolean;
  /** It has been the length of a span. */
  isLength?: boolean;
  isKind?: boolean;
  /** For a count inside one span: that span's count. */
  countedBy: Set<string>;
  last?: Integer;
  /** How often it appeared in a nested span of more than a few values. */
  longRows: number;
  /** How many times it stood on each line that had it. */
  perLine: Set<number>;
  next?: string;
  rises: number;
  falls: number;
}

function describe(name: string, seen: Sightings, isCount: boolean, cases: Set<string>): Quantity {
  const { low, width, isWeight, words, structure, highs, around } = seen;
  const needs = seen.rises > 10 && seen.falls === 0 ? "steps" : undefined;
  // A count with a very high upper bound gets it from a limit, such as on an area, and not from an earlier size.
  const follows = highs.size > 1 && (!isCount || width <= HIGHEST_OF_SIZE);
  const facts = {
    name,
    low: finite(low),
    width: finite(width),
    follows,
    sharesLimit: isCount && highs.size > 1 && [...highs].every((high) => high > HIGHEST_OF_SIZE),
    needs,
    isWeight,
    next: seen.perLine.size === 1 && (seen.perLine.has(2) || seen.perLine.has(4)) ? name : seen.next,
    isInRows: seen.longRows > 0 && around.filter((count) => !cases.has(count ?? "")).length > 1,
  };
  if (structure) return { ...facts, kind: structure };
  if (name.startsWith(characterName(""))) {
    return {
      ...facts,
      name: `${name.slice(characterName("").length)}[]`,
      kind: "characters",
      alphabet: words?.join(""),
    };
  }
  if (words || seen.isKind) return { ...facts, kind: "words" };
  if (!isCount) return { ...facts, kind: around.every((count) => cases.has(count ?? "")) ? "single" : "numbers" };
  return { ...facts, name: name.replace(lengthName(""), ""), kind: cases.has(name) ? "cases" : "count" };
}

/** A graph has no bounds, and a `bigint`'s bounds may be too large for a `number`. */
function finite(bound: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(bound, Number.MAX_VALUE));
}

class Observer extends Drawer {
  private structure: Structure | undefined;
  private line: string[] = [];

  constructor(
    chooser: LooseChooser,
    private readonly seen: Map<string, Sightings>,
  ) {
    super(chooser);
  }

  override span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void {
    const outer = this.structure;
    if (structure && structure.kind !== "array") this.sightingsOf(structure.name).structure = structure.kind;
    this.structure = structure;
    // A length may be one less or more than the number that gives it. The latest such number is the likeliest.
    const [length] = [count, count + 1, count - 1]
      .flatMap((value) => this.chooser.holding(value))
      .sort((a, b) => b.drawnAt - a.drawnAt);
    if (length) this.sightingsOf(length.name).isLength = true;
    try {
      super.span(count, element, structure);
    } finally {
      this.structure = outer;
    }
  }

  override endLine(): void {
    super.endLine();
    for (const name of new Set(this.line))
      this.sightingsOf(name).perLine.add(this.line.filter((one) => one === name).length);
    this.line = [];
  }

  override reject(message: string): never {
    this.line = [];
    return super.reject(message);
  }

  protected override choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const value = super.choose(name, low, high, meaning);
    if (meaning?.planned !== undefined && this.structure?.kind !== "array") return value;
    const { frames } = this.chooser;
    const seen = this.sightingsOf(name);
    const loop = this.chooser.drawOptions.loops?.get(name);
    const before = this.line.at(-1);
    if (before !== undefined && before !== name) this.sightingsOf(before).next = name;
    this.line.push(name);
    seen.isAtTop ||= frames.length === 0 && !loop;
    seen.words = meaning?.words;
    seen.low = Math.min(seen.low, Number(low));
    seen.width = Math.max(seen.width, gap(low, high));
    if (seen.highs.size < 2) seen.highs.add(high);
    seen.isWeight = this.structure?.kind === "graph";
    if (frames.every(({ count }) => count > 1))
      seen.around = [...frames.map((frame) => frame.controllingCount?.name), ...(loop ? [loop] : [])];
    if (seen.last !== undefined && (loop || frames.at(-1)?.index))
      seen[low >= seen.last && low < high ? "rises" : "falls"] += Number(low < high);
    seen.last = value;
    if (frames.length > 1 && (frames.at(-1)?.count ?? 0) > LONGEST_RECORD) seen.longRows++;
    const [outer] = frames;
    const isName = name.startsWith(lengthName("")) && high <= LONGEST_NAME;
    const isInnerCount = frames.length === 1 && this.chooser.slot(name).isCount && !meaning?.words && !isName;
    if (isInnerCount && outer?.controllingCount) seen.countedBy.add(outer.controllingCount.name);
    return value;
  }

  private sightingsOf(name: string): Sightings {
    const fresh = { low: Infinity, width: 0, around: [undefined], isWeight: false, longRows: 0, rises: 0, falls: 0 };
    const seen = this.seen.get(name) ?? { ...fresh, highs: new Set(), perLine: new Set(), countedBy: new Set() };
    this.seen.set(name, seen);
    return seen;
  }
}
