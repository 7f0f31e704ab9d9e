import type { Grammar } from "../grammar/grammar.ts";
import { ascending, gap } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import { isSpan, Recorder, type Sequence, type Span, type Value } from "../grammar/record.ts";
import { nodeName } from "../grammar/source.ts";
import type { Random } from "../random/random.ts";
import { type Path, pathsToSpans, sequenceAt, spanLabel, withSequence } from "../shrink/edit.ts";
import { type Influence, nudge } from "../shrink/influence.ts";
import { replay } from "../shrink/replay.ts";
import { Copier, MOST_ROWS, valuesOf } from "./copier.ts";

export interface Amount {
  /** Of each element. */
  copies: number;
  /** It copies only as many elements as the bounds would allow with this many copies of each. */
  roomFor?: number;
}

/** By a value's name. */
type Influences = Map<string, Influence>;

/** The later tries are for a grammar that wants its rows distinct: one thing is copied, and its copies differ. */
const TRIES = { all: 6, free: 2 };
const FEW = 12;
const MOST_VALUES = 5 * MOST_ROWS;
/** For each round, the share of the things that it copies; one thing at least. */
const ROUNDS = [[0], [0], [0], [0, 0], [0, 0], [0.25], [0.5], [0.5], [0.75], [1]];

/**
 * Adds many copies of one or several elements of a small input: values, rows, test cases, or nodes with their edges. The
 * rest stays, so what made the small input special is now hidden in a large one, which random draws never do. A seed
 * copies the same elements, whatever the number of copies, if `roomFor` is the same.
 */
export function copyElement(grammar: Grammar, input: Buffer, amount: Amount, random: Random): Buffer | undefined {
  const recorder = new Recorder();
  if (!validate(grammar, input, recorder).valid) return undefined;
  const paths = [...pathsToSpans(() => recorder.root)].filter((path) =>
    valuesOf(sequenceAt(recorder.root, path) ?? []).some(hasRoom),
  );
  if (paths.length === 0) return undefined;
  // There is one outermost sequence, and there may be many inside it.
  const path = random.chance(0.5) ? (paths[0] as Path) : random.pick(paths);
  const small = sequenceAt(recorder.root, path) ?? [];
  const influences: Influences = new Map(
    valuesOf(small.slice(0, small.findLastIndex(isSpan) + 1)).map((value) => [
      value.name,
      nudge(grammar, recorder, value),
    ]),
  );
  for (let tries = 0; tries < TRIES.all; tries++) {
    let sequence = small;
    const isFree = tries < TRIES.free;
    const isExact = isFree && random.chance(0.6);
    for (const share of isFree ? random.pick(ROUNDS) : [0])
      sequence = withCopies(random, sequence, influences, { ...amount, share, isExact });
    if (sequence === small) return undefined;
    const { bytes, complete } = replay(grammar, withSequence(recorder.root, path, sequence), MOST_VALUES);
    if (complete && bytes.length > input.length) return bytes;
  }
  return undefined;
}

function hasRoom({ value, high }: Value): boolean {
  return value > 0 && gap(value, high) >= FEW;
}

/** One at least, in ascending order. */
function chooseOriginals(random: Random, size: number, most: number): number[] {
  if (most >= 2)
    return random
      .shuffle([...Array(size).keys()])
      .slice(0, most)
      .sort(ascending);
  // After an earlier round, nearly all but the things at the two ends are copies.
  const fromEnd = random.int(0, Math.min(size, FEW) - 1);
  return [random.pick([fromEnd, size - 1 - fromEnd, random.int(0, size - 1)])];
}

function withCopies(
  random: Random,
  sequence: Sequence,
  influences: Influences,
  { copies, roomFor = copies, share, isExact }: Amount & { share: number; isExact: boolean },
): Sequence {
  const influenceOf = ({ name }: Value): Influence | undefined => influences.get(name);
  const counts = valuesOf(sequence).filter((one) => influenceOf(one)?.resized && hasRoom(one));
  if (counts.length === 0) return sequence;
  // The first count is usually that of the nodes, on which the others depend.
  const count = counts[random.skewed(0, counts.length - 1, -1)] as Value;
  const { spans, graphs, references } = influenceOf(count) as Influence;
  const size = Number(count.value);
  const names = new Set(references);
  for (const span of sequence.filter(isSpan))
    if (span.structure && graphs.has(spanLabel(span))) names.add(nodeName(span.structure.name));
  const room = Math.min(gap(size, count.high), MOST_ROWS);
  const originals = chooseOriginals(random, size, Math.min(share * size, room / roomFor));
  const each = Math.min(copies, room);
  const copier = new Copier(random, { size, originals, copies: each, roomFor, isExact, references: names });
  const lengths = new Map<Value, number>([[count, size + each * originals.length]]);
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
    const elements = own || isGraph ? copier.mentions(rows, isGraph, own ? gap(own.value, own.high) : 0) : rows;
    if (own) lengths.set(own, elements.length);
    return { ...entry, elements };
  });
  return changed.map((entry, place) => {
    const value = lengths.get(sequence[place] as Value);
    return value === undefined ? entry : { ...entry, value };
  });
}
