import { uniform } from "../draw/draw-options.ts";
import { anyMagnitude } from "../families/family.ts";
import type { Grammar } from "../grammar/grammar.ts";
import { gap, plus } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import { isSpan, Recorder, type Sequence, type Span, type Value } from "../grammar/record.ts";
import { nodeName } from "../grammar/source.ts";
import { Random } from "../random/random.ts";
import { mapValues, pathsToSpans, sequenceAt, spanLabel, withSequence } from "../shrink/edit.ts";
import { type Influence, nudge } from "../shrink/influence.ts";
import { replay } from "../shrink/replay.ts";

/** By a value's name. */
type Influences = Map<string, Influence>;

const TRIES = 4;
const MOST_VALUES = 300_000;
const TWICE_SHARE = 0.4;
const FEW = 12;

/**
 * Adds many copies of one element of a small input: a value, a row, a test case, or a node with its edges. The rest
 * stays, so what made the small input special is now hidden in a large one, which random draws never do. A seed
 * copies the same element, whatever the number of copies.
 */
export function copyElement(grammar: Grammar, input: Buffer, copies: number, random: Random): Buffer | undefined {
  const recorder = new Recorder();
  if (!validate(grammar, input, recorder).valid) return undefined;
  const path = random.pick([...pathsToSpans(() => recorder.root)]);
  const small = sequenceAt(recorder.root, path) ?? [];
  const influences: Influences = new Map(
    valuesOf(small.slice(0, small.findLastIndex(isSpan) + 1)).map((value) => [
      value.name,
      nudge(grammar, recorder, value),
    ]),
  );
  for (let tries = 0; tries < TRIES; tries++) {
    let sequence = small;
    for (let rounds = random.chance(TWICE_SHARE) ? 2 : 1; rounds > 0; rounds--)
      sequence = withCopies(random, sequence, influences, copies);
    if (sequence === small) return undefined;
    const { bytes, complete } = replay(grammar, withSequence(recorder.root, path, sequence), MOST_VALUES);
    if (complete && bytes.length > input.length) return bytes;
  }
  return undefined;
}

function withCopies(random: Random, sequence: Sequence, influences: Influences, wanted: number): Sequence {
  const influenceOf = ({ name }: Value): Influence | undefined => influences.get(name);
  const hasRoom = ({ value, high }: Value): boolean => value > 0 && gap(value, high) >= FEW;
  const counts = valuesOf(sequence).filter((one) => influenceOf(one)?.resized && hasRoom(one));
  if (counts.length === 0) return sequence;
  // The first count is usually that of the nodes, on which the others depend.
  const count = counts[random.skewed(0, counts.length - 1, -1)] as Value;
  const { spans, graphs, references } = influenceOf(count) as Influence;
  const size = Number(count.value);
  const names = new Set(references);
  for (const span of sequence.filter(isSpan))
    if (span.structure && graphs.has(spanLabel(span))) names.add(nodeName(span.structure.name));
  const copier = new Copier(random, size, Math.min(wanted, Number(count.high) - size), names);
  const lengths = new Map<Value, number>([[count, size + copier.copies]]);
  const countOf = (span: Span): Value | undefined =>
    valuesOf(sequence).find(
      (one) => one !== count && one.value === span.elements.length && influenceOf(one)?.spans.has(spanLabel(span)),
    );
  const start = sequence.indexOf(count);
  const changed = sequence.map((entry, place) => {
    if (place <= start) return entry;
    if (!isSpan(entry)) return copier.renumber([entry])[0] as Value;
    const rows = entry.elements.map((row) => copier.renumber(row));
    if (spans.has(spanLabel(entry))) return { ...entry, elements: copier.list(rows) };
    const own = countOf(entry);
    const isGraph = graphs.has(spanLabel(entry));
    const elements = own || isGraph ? copier.mentions(rows, isGraph, !own) : rows;
    if (own) lengths.set(own, elements.length);
    return { ...entry, elements };
  });
  return changed.map((entry, place) => {
    const value = lengths.get(sequence[place] as Value);
    return value === undefined ? entry : { ...entry, value };
  });
}

/** For draws whose number depends on the copies, so that they do not change the later choices. */
function forked(random: Random): Random {
  return new Random(random.int(0, 2 ** 30));
}

function valuesOf(sequence: Sequence): Value[] {
  return sequence.filter((entry): entry is Value => !isSpan(entry));
}

/** Copies one of the things that a count counts. Things count from 0. */
class Copier {
  private readonly original: number;
  /** The number of the first copy. */
  private readonly first: number;

  /** `references` are the names of the values that refer to a thing. */
  constructor(
    private readonly random: Random,
    private readonly size: number,
    readonly copies: number,
    private readonly references: Set<string>,
  ) {
    // After an earlier round, nearly all but the things at the two ends are copies.
    const fromEnd = random.int(0, Math.min(size, FEW) - 1);
    this.original = random.pick([fromEnd, size - 1 - fromEnd, random.int(0, size - 1)]);
    // The first and the last node are often the start and the goal, so they stay the first and the last.
    const place = random.pick([1, this.original, this.original + 1, size - 1]);
    this.first = references.size > 0 ? Math.max(1, Math.min(place, size - 1)) : this.original + 1;
  }

  /** Makes room for the copies among the numbers of the things. */
  renumber(row: Sequence): Sequence {
    return mapValues(row, (entry) => {
      if (!this.references.has(entry.name)) return undefined;
      return this.thingOf(entry) < this.first ? undefined : plus(entry.value, this.copies);
    });
  }

  /** For a list that has a row for each thing, or for all but the first. */
  list(rows: Sequence[]): Sequence[] {
    const offset = Math.max(0, this.size - rows.length);
    const model = rows[Math.max(0, this.original - offset)];
    const place = Math.max(0, this.first - offset);
    return model ? rows.slice(0, place).concat(this.repeat(model), rows.slice(place)) : rows;
  }

  /** For edges or queries, repeats rows that mention the original. A tree has room for one edge to each copy. */
  mentions(rows: Sequence[], isGraph: boolean, isTree: boolean): Sequence[] {
    const { random, first, copies } = this;
    const original = this.original + (this.original < first ? 0 : copies);
    const isOriginal = (entry: Value): boolean => this.references.has(entry.name) && this.thingOf(entry) === original;
    const found = forked(random).shuffle(rows.filter((row) => valuesOf(row).some(isOriginal)));
    const [one] = found;
    if (!one || (!isGraph && random.chance(0.5))) return rows;
    /** The row with the original, and perhaps its other things, replaced. */
    const linking = (row: Sequence, model: Sequence, thing: number, other?: number): Sequence =>
      row.map((entry, place) => {
        const old = model[place];
        if (!old || isSpan(old) || !this.references.has(old.name)) return entry;
        const wanted = isOriginal(old) ? thing : other;
        return wanted === undefined ? entry : { ...old, value: Number(old.value) - this.thingOf(old) + wanted };
      });
    const isPath = isGraph && random.chance(0.35);
    const most = isPath || isTree ? 1 : Math.min(random.pick([1, 2, found.length]), MOST_VALUES / 4 / copies);
    const added = found
      .slice(0, Math.max(1, most))
      .flatMap((model) =>
        this.repeat(model).map((row, i) => linking(row, model, first + i, isPath && i > 0 ? first + i - 1 : undefined)),
      );
    // The path either ends nowhere, or takes the place of the edge.
    const kept = isPath && random.chance(0.5) ? linking(one, one, original, first + copies - 1) : one;
    const index = rows.indexOf(one);
    const place = random.pick([0, index, rows.length]);
    return rows
      .slice(0, place)
      .concat(added, rows.slice(place))
      .with(index + (index < place ? 0 : added.length), kept);
  }

  /** Equal rows, or rows that differ in one name, since a grammar may want them distinct. */
  private repeat(model: Sequence): Sequence[] {
    const { random } = this;
    const free = valuesOf(model).filter(({ name, low, high }) => !this.references.has(name) && low < high);
    if (free.length === 0 || random.chance(0.3)) return random.array(this.copies, () => model);
    const varied = random.pick(free);
    const end = random.pick([varied.low, varied.high, varied.high]);
    const room = gap(varied.value, end) / this.copies;
    const step = Math.sign(room) * random.pick([1, anyMagnitude(random, Math.min(Math.abs(room), 2 ** 30))]);
    const values = random.chance(0.35) && forked(random);
    return random.array(this.copies, (copy) =>
      mapValues(model, ({ name, value, low, high }) => {
        if (name !== varied.name) return undefined;
        return values ? uniform(values, low, high) : plus(value, step * (copy + 1));
      }),
    );
  }

  private thingOf({ value, low }: Value): number {
    return Number(value) - Math.min(1, Number(low));
  }
}
