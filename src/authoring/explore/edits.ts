import { uniform } from "../draw/draw-options.ts";
import { anyMagnitude } from "../families/family.ts";
import type { Grammar } from "../grammar/grammar.ts";
import { gap, type Integer, plus } from "../grammar/integers.ts";
import { validate } from "../grammar/reader.ts";
import { isSpan, Recorder, type Sequence, type Span, type Value } from "../grammar/record.ts";
import type { Random } from "../random/random.ts";
import { replay } from "../shrink/replay.ts";
import type { Quantity } from "./quantity.ts";

/** Words and numbers that may matter to a problem. */
export interface Dictionary {
  words: string[];
  numbers: bigint[];
}

interface Editing {
  random: Random;
  root: Sequence;
  values: Value[];
  spans: Span[];
  dictionary: Dictionary;
  quantities: Quantity[];
}

const TRIES = 6;
const MOST_VALUES = 20_000;

/** A valid input that differs a little from a valid one, if a few tries find one. */
export function editInput(
  grammar: Grammar,
  input: Buffer,
  helps: Pick<Editing, "random" | "dictionary" | "quantities">,
): Buffer | undefined {
  const { random } = helps;
  for (let tries = 0; tries < TRIES; tries++) {
    const recorder = new Recorder();
    if (!validate(grammar, input, recorder).valid || recorder.values.length === 0) return undefined;
    const { root, values } = recorder;
    const editing = { ...helps, root, values, spans: spansOf(root) };
    for (let edits = random.pick([1, 1, 1, 2, 3, 6]); edits > 0; edits--) {
      const hasLists = editing.spans.length > 0;
      random.pick(
        hasLists
          ? [changeValue, changeValue, changeValue, changeName, reorder, resize, resize, plantWord]
          : [changeValue, changeValue, changeValue, changeName],
      )(editing);
    }
    const { bytes, complete } = replay(grammar, root, Math.min(MOST_VALUES, 4 * values.length + 200));
    if (complete && !bytes.equals(input)) return bytes;
  }
  return undefined;
}

function spansOf(sequence: Sequence): Span[] {
  const spans = sequence.filter(isSpan).filter(({ elements }) => elements.length > 0);
  return spans.flatMap((span) => [span, ...span.elements.flatMap(spansOf)]);
}

/**
 * The values of one name. All names are equally likely, so that a single limit changes as often as a long list does.
 */
function pickNamed({ random, values }: Editing): Value[] {
  const name = random.pick([...new Set(values.map((value) => value.name))]);
  return values.filter((value) => value.name === name);
}

function changeValue(editing: Editing): void {
  const { random, values, dictionary } = editing;
  const named = pickNamed(editing);
  const target = random.pick(named);
  const { value, low, high } = target;
  const nudged = (start: Integer): Integer => plus(start, random.pick([-1, 0, 0, 1]));
  const choices: (() => Integer)[] = [
    () => plus(value, random.pick([-1, 1])),
    () => plus(value, random.pick([-1, 1]) * anyMagnitude(random, Math.abs(Number(value)) + 2)),
    () => BigInt(value) ^ (1n << random.bigint(0, BigInt(high).toString(2).length - 1)),
    () => BigInt(value) << random.bigint(1, BigInt(high).toString(2).length),
    () => uniform(random, low, high),
    () => random.pick([low, high, 0, plus(low, 1), plus(high, -1), plus(low, anyMagnitude(random, gap(low, high)))]),
    () => random.pick(named).value,
    () => nudged(random.pick(values).value),
    () => nudged(random.pick([...dictionary.numbers, 0n])),
    () => nudged(combine(random, BigInt(random.pick(values).value), BigInt(random.pick(values).value))),
    // A capacity is tight when it is the total of something.
    () => nudged(pickNamed(editing).reduce((total, part) => total + BigInt(part.value), 0n)),
  ];
  target.value = random.pick(choices)();
}

function combine(random: Random, a: bigint, b: bigint): bigint {
  return random.pick([a + b, a - b, a * b, a * 2n, a / 2n, -a, b ? a / b : a, a * random.bigint(2, 12)]);
}

/** Changes a stretch of one name's values together. */
function changeName(editing: Editing): void {
  const { random } = editing;
  const named = pickNamed(editing);
  const stretch = random.chance(0.5) ? named : named.slice(...pickStretch(random, named.length));
  const { value: model, high } = random.pick(stretch);
  const largest = stretch.reduce((most, { value }) => (value > most ? BigInt(value) : most), 1n);
  const change = random.pick<(value: bigint) => Integer>([
    () => model,
    (value) => value + BigInt(high) - largest,
    (value) => value * (BigInt(high) / largest),
    (value) => value * 2n,
    (value) => value / 2n,
    (value) => largest - value,
  ]);
  for (const entry of stretch) entry.value = change(BigInt(entry.value));
}

function pickStretch(random: Random, length: number): [start: number, end: number] {
  const start = random.int(0, length - 1);
  return [start, start + anyMagnitude(random, length - start)];
}

function reorder({ random, spans }: Editing): void {
  const { elements } = random.pick(spans);
  const [start, end] = pickStretch(random, elements.length);
  const stretch = elements.splice(start, end - start);
  if (random.chance(0.5)) elements.splice(start, 0, ...stretch.reverse());
  else elements.splice(random.int(0, elements.length), 0, ...stretch);
}

/** Repeats or drops a stretch of a list, and of all lists of its length, and corrects their count. */
function resize({ random, spans, values }: Editing): void {
  const { length } = random.pick(spans).elements;
  const [start, end] = pickStretch(random, length);
  const grows = random.chance(0.6) || end - start === length;
  const counts = values.filter(({ value }) => value === length || value === length + 1);
  if (counts.length === 0) return;
  const count = counts.find(({ value }) => value === length) ?? random.pick(counts);
  count.value = plus(count.value, grows ? end - start : start - end);
  const place = random.pick([end, length, random.int(0, length)]);
  for (const { elements } of spans.filter((span) => span.elements.length === length)) {
    if (grows) elements.splice(place, 0, ...elements.slice(start, end));
    else elements.splice(start, end - start);
  }
}

/** Writes a word of the dictionary, or most of it, over a part of a string. */
function plantWord(editing: Editing): void {
  const { random, spans, dictionary, quantities, values } = editing;
  const { elements } = random.pick(spans);
  const name = (elements[0]?.[0] as Value | undefined)?.name;
  const { alphabet } = quantities.find((one) => name?.endsWith(` of ${one.name.slice(0, -2)}`) && one.alphabet) ?? {};
  const fitting = dictionary.words
    .flatMap((word) => [word, word.toLowerCase(), word.toUpperCase()])
    .filter((word) => [...word].every((letter) => alphabet?.includes(letter)));
  if (!alphabet || fitting.length === 0) {
    changeValue(editing);
    return;
  }
  // The words that matter most come first.
  const whole = fitting[anyMagnitude(random, fitting.length) - 1] as string;
  const word = random.pick([whole, whole, whole, whole.slice(1), whole.slice(0, -1)]);
  const start = random.pick([0, Math.max(0, elements.length - word.length), random.int(0, elements.length)]);
  const letters = [...word].map((letter) => [
    { name: name as string, low: 0, high: 0, value: alphabet.indexOf(letter) },
  ]);
  const length = values.find(({ value, name }) => value === elements.length && name.startsWith("length of"));
  elements.splice(start, length && random.chance(0.3) ? elements.length : word.length, ...letters);
  if (length) length.value = elements.length;
}
