import type { Integer } from "../grammar/integers.ts";
import { isSpan, type RecordEntry, type Sequence, type Span, type Value } from "../grammar/record.ts";

/** Leads to a sequence: the place of a span, then of one of its elements, and so on. */
export type Path = readonly number[];

export function sequenceAt(root: Sequence, path: Path): Sequence | undefined {
  let sequence: Sequence | undefined = root;
  for (let depth = 0; sequence && depth < path.length; depth += 2) {
    const entry: RecordEntry | undefined = sequence[path[depth] as number];
    sequence = entry && isSpan(entry) ? entry.elements[path[depth + 1] as number] : undefined;
  }
  return sequence;
}

export function withSequence(root: Sequence, path: Path, sequence: Sequence): Sequence {
  const [place, index, ...rest] = path;
  if (place === undefined || index === undefined) return sequence;
  const span = root[place] as Span;
  const element = withSequence(span.elements[index] as Sequence, rest, sequence);
  return root.with(place, { ...span, elements: span.elements.with(index, element) });
}

/** `change` sees the values in the order of the text, and gives a new number for those that it changes. */
export function mapValues(sequence: Sequence, change: (value: Value) => Integer | undefined): Sequence {
  return mapSharing(sequence, (entry) => {
    if (isSpan(entry)) {
      const elements = mapSharing(entry.elements, (element) => mapValues(element, change));
      return elements === entry.elements ? entry : { ...entry, elements };
    }
    const value = change(entry);
    return value === undefined ? entry : { name: entry.name, low: entry.low, high: entry.high, value };
  });
}

/** Gives the array itself where nothing changes, which spares a large record's garbage. */
export function mapSharing<T>(items: T[], change: (item: T) => T): T[] {
  let result = items;
  for (let i = 0; i < items.length; i++) {
    const item = change(items[i] as T);
    if (item === items[i]) continue;
    if (result === items) result = items.slice();
    result[i] = item;
  }
  return result;
}

/** The path of each sequence that holds a span, outermost first. `root` is asked anew, since it shrinks meanwhile. */
export function* pathsToSpans(root: () => Sequence, path: Path = []): Generator<Path> {
  yield path;
  for (let place = 0; place < (sequenceAt(root(), path)?.length ?? 0); place++) {
    for (let index = 0; ; index++) {
      const inner = [...path, place, index];
      const element = sequenceAt(root(), inner);
      if (!element) break;
      if (element.some(isSpan)) yield* pathsToSpans(root, inner);
    }
  }
}

/** Tells a grammar's spans apart, by the first value in each. */
export function spanLabel(span: Span): string {
  const first = span.elements[0]?.[0];
  return `[${first && isSpan(first) ? spanLabel(first) : first?.name}`;
}
