import { uniform } from "../draw/draw-options.ts";
import { anyMagnitude } from "../families/family.ts";
import { gap, plus } from "../grammar/integers.ts";
import { isSpan, type Sequence, type Value } from "../grammar/record.ts";
import { Random } from "../random/random.ts";
import { mapValues } from "../shrink/edit.ts";

/** That copies add to one list. */
export const MOST_ROWS = 200_000;

/** What to copy of the `size` things that a count counts. Things count from 0. */
interface Order {
  size: number;
  /** In ascending order. */
  originals: number[];
  /** Of each original. */
  copies: number;
  /** The rows must fit with this many copies. */
  roomFor: number;
  /** Copies differ in nothing but their numbers. */
  isExact: boolean;
  /** The names of the values that refer to a thing. */
  references: Set<string>;
}

/** One original's copies. */
interface Block {
  /** The numbers that the original, and the thing after its copies, had before. */
  from: number;
  before: number;
  /** The numbers that the original and its first copy have now. */
  original: number;
  first: number;
}

export function valuesOf(sequence: Sequence): Value[] {
  return sequence.filter((entry): entry is Value => !isSpan(entry));
}

/** Gives the lists and graphs of an input their rows for the copies. */
export class Copier {
  readonly #random: Random;
  readonly #order: Order;
  readonly #blocks: Block[];

  constructor(random: Random, order: Order) {
    const { size, originals, copies, references } = order;
    this.#random = random;
    this.#order = order;
    // The first and the last node are often the start and the goal, so they stay the first and the last.
    const shift = random.pick([-size, 0, 1, size]);
    const places = originals.map((from) => ({
      from,
      before: references.size > 0 ? Math.max(1, Math.min(from + shift, size - 1)) : from + 1,
    }));
    this.#blocks = places.map(({ from, before }, index) => ({
      from,
      before,
      original: from + copies * places.filter((place) => place.before <= from).length,
      first: before + copies * index,
    }));
  }

  /** Makes room for the copies among the numbers of the things. */
  renumber(row: Sequence): Sequence {
    return mapValues(row, (entry) => {
      const thing = this.#thingOf(entry) ?? -1;
      const passed = this.#blocks.filter(({ before }) => before <= thing).length;
      return passed > 0 ? plus(entry.value, passed * this.#order.copies) : undefined;
    });
  }

  /** For a list that has a row for each thing, or for all but the first. */
  list(rows: Sequence[]): Sequence[] {
    const offset = Math.max(0, this.#order.size - rows.length);
    return this.#blocks.reduceRight((grown, { from, before }) => {
      const [model, place] = [rows[Math.max(0, from - offset)], Math.max(0, before - offset)];
      return model ? grown.slice(0, place).concat(this.#repeat(model), grown.slice(place)) : grown;
    }, rows);
  }

  /** For edges or queries, repeats rows that mention an original. `room` is for more rows; each copy gets one anyway. */
  mentions(rows: Sequence[], isGraph: boolean, room: number): Sequence[] {
    const random = this.#random;
    const share = isGraph ? 1 : random.pick([0, 0, 0.5, 1, 1]);
    const blocks = this.#blocks.filter(() => random.chance(share));
    const isPath = isGraph && random.chance(blocks.length > 1 ? 0.15 : 0.35);
    const fitting = Math.min(room, MOST_ROWS) / (this.#order.roomFor * blocks.length);
    const most = Math.max(1, Math.min(isPath ? 1 : random.pick([1, 2, Infinity, Infinity]), fitting));
    const isTogether = blocks.length > 1 && most > 2 && random.chance(0.5);
    const kept = [...rows];
    const added = (isTogether ? [blocks] : blocks.map((block) => [block])).flatMap((group) => {
      const found = rows.filter((row) => valuesOf(row).some((entry) => this.#blockOf(entry, group)));
      const models = forked(random)
        .shuffle(found)
        .slice(0, most * group.length);
      // A path either ends nowhere, or takes the place of the edge.
      if (isPath && random.chance(0.5))
        for (const model of models) kept[rows.indexOf(model)] = this.#closing(model, group);
      return models.flatMap((model) => this.#linked(model, group, isPath));
    });
    const place = random.pick([0, random.int(0, rows.length), rows.length]);
    return kept.slice(0, place).concat(added, kept.slice(place));
  }

  /** A row for each copy, with that copy in place of each original of the group. On a path, it meets the copy before it. */
  #linked(model: Sequence, group: Block[], isPath: boolean): Sequence[] {
    const blocks = model.map((entry) => this.#blockOf(entry, group));
    const first = group[0]?.first ?? 0;
    return this.#repeat(model).map((row, copy) =>
      row.map((entry, place) => {
        const block = blocks[place];
        if (block) return this.#pointing(entry, block.first + copy);
        return isPath && copy > 0 ? this.#pointing(entry, first + copy - 1) : entry;
      }),
    );
  }

  /** The edge from the original to the last of its copies. */
  #closing(model: Sequence, group: Block[]): Sequence {
    const last = (group[0]?.first ?? 0) + this.#order.copies - 1;
    return model.map((entry) => (this.#blockOf(entry, group) ? entry : this.#pointing(entry, last)));
  }

  /** Equal rows, or rows that differ in one name, since a grammar may want them distinct. */
  #repeat(model: Sequence): Sequence[] {
    const [random, { copies, isExact, references }] = [this.#random, this.#order];
    const free = valuesOf(model).filter(({ name, low, high }) => !references.has(name) && low < high);
    if (free.length === 0 || isExact) return random.array(copies, () => model);
    const varied = random.pick(free);
    const end = random.pick([varied.low, varied.high, varied.high]);
    const room = gap(varied.value, end) / copies;
    const step = Math.sign(room) * random.pick([1, anyMagnitude(forked(random), Math.min(Math.abs(room), 2 ** 30))]);
    const values = random.chance(0.35) && forked(random);
    return random.array(copies, (copy) =>
      mapValues(model, ({ name, value, low, high }) => {
        if (name !== varied.name) return undefined;
        return values ? uniform(values, low, high) : plus(value, step * (copy + 1));
      }),
    );
  }

  #blockOf(entry: Sequence[number], group: Block[]): Block | undefined {
    const thing = this.#thingOf(entry);
    return group.find(({ original }) => original === thing);
  }

  /** An entry that refers to no thing stays as it is. */
  #pointing(entry: Sequence[number], thing: number): Sequence[number] {
    const old = this.#thingOf(entry);
    return old === undefined || isSpan(entry) ? entry : { ...entry, value: plus(entry.value, thing - old) };
  }

  #thingOf(entry: Sequence[number]): number | undefined {
    if (isSpan(entry) || !this.#order.references.has(entry.name)) return undefined;
    return Number(entry.value) - Math.min(1, Number(entry.low));
  }
}

/** For draws whose number depends on the copies, so that they do not change the later choices. */
function forked(random: Random): Random {
  return new Random(random.int(0, 2 ** 30));
}
