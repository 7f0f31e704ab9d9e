import { isSpan, type Sequence, type Span, type Value } from "../grammar/record.ts";
import { Dimension } from "./dimension.ts";
import { type Path, pathsToSpans, sequenceAt, spanLabel, withSequence } from "./edit.ts";
import type { Search, ShrinkAttempts } from "./search.ts";

/** A second way of removing the same things is tried on inputs of up to this size, times the effort. */
const CHEAP_SIZE = 100;
const SAMPLE = 1000;

/**
 * Tries to halve each count, cutting its things into at most `finest` pieces. Stopping at a half lets all counts fall
 * together, so there are few costly tries on large inputs. `pieces` remembers, by name, the cut that last worked.
 */
export function* removeThings(search: Search, finest: number, pieces: Map<string, number>): ShrinkAttempts {
  for (const path of pathsToSpans(() => search.best.root)) {
    for (let place = 0; ; place++) {
      const sequence = sequenceAt(search.best.root, path) ?? [];
      if (place >= sequence.findLastIndex(isSpan)) break;
      const count = sequence[place] as Value | Span;
      if (isSpan(count) || count.value <= count.low || count.value < 1) continue;
      if (count.value > 2 * search.best.values.length + 2 ** 20 || !search.influenceOf(count).resized) continue;
      pieces.set(count.name, yield* halve(search, path, place, pieces.get(count.name) ?? 2, finest));
    }
  }
}

/** Gives the number of pieces to start with next time. */
function* halve(search: Search, path: Path, place: number, coarsest: number, finest: number): ShrinkAttempts<number> {
  const count = (): Value => sequenceAt(search.best.root, path)?.[place] as Value;
  const size = Number(count().value);
  let dimension: Dimension | undefined;
  function* remove(length: number, end: number): ShrinkAttempts<boolean> {
    const { root } = search.best;
    const sequence = sequenceAt(root, path) ?? [];
    const otherCount = (span: Span): Value | undefined => findCount(search, sequence, span, count());
    dimension ??= new Dimension(sequence, place, search.influenceOf(count()), otherCount);
    const stop = Math.min(end, dimension.size);
    const start = Math.max(0, stop - length, stop - dimension.size + dimension.least);
    for (const edited of start < stop ? dimension.without(start, stop, size <= CHEAP_SIZE * finest) : []) {
      if (!(yield* search.attempt(withSequence(root, path, edited)))) continue;
      dimension = undefined;
      return true;
    }
    return false;
  }
  // Many faults show in any fair sample, and a sample is quick to try.
  if (coarsest === 2 && size > 16 * SAMPLE && (yield* remove(size - SAMPLE, size))) return 2;
  for (let pieces = coarsest; pieces <= finest; pieces *= 2) {
    const length = Math.ceil(size / pieces);
    for (let end = Number(count().value); end > 0; end -= length) {
      if ((yield* remove(length, end)) && count().value <= Math.ceil(size / 2)) return Math.max(2, pieces / 2);
    }
    if (length === 1) break;
  }
  return count().value < size ? 2 : finest;
}

function findCount(search: Search, sequence: Sequence, span: Span, except: Value): Value | undefined {
  const equals = sequence
    .slice(0, sequence.indexOf(span))
    .filter((entry): entry is Value => entry !== except && !isSpan(entry) && entry.value === span.elements.length);
  // If its bounds keep an edge count from moving, the experiment shows no influence for it.
  return (
    equals.find((value) => search.influenceOf(value).spans.has(spanLabel(span))) ??
    equals.find(({ low, high }) => low === high)
  );
}
