import { ascending, gap, type Integer, plus } from "../grammar/integers.ts";
import { isSpan, type Value } from "../grammar/record.ts";
import { mapValues, pathsToSpans, sequenceAt, withSequence } from "./edit.ts";
import type { Search, ShrinkAttempts } from "./search.ts";

/** Below this distance from the lowest, every value is tried: small ranges are seldom monotonic. */
const NARROW = 6;
const MOST_ENUMERATED = 300;

/** Sets all values of a name at once: to their lowest, or to their ranks, which keeps their order and their ties. */
export function* lowerByName(search: Search): ShrinkAttempts {
  for (const name of new Set(search.best.values.map((value) => value.name))) {
    const named = (change: (value: Value) => Integer): ShrinkAttempts<boolean> =>
      search.attempt(mapValues(search.best.root, (value) => (value.name === name ? change(value) : undefined)));
    if (yield* named(({ low }) => low)) continue;
    const seen = new Set(search.best.values.filter((value) => value.name === name).map(({ value }) => value));
    const ranks = new Map([...seen].sort(ascending).map((value, rank) => [value, rank]));
    yield* named(({ low, value }) => plus(low, ranks.get(value) as number));
  }
}

/** Sets whole elements to their lowest, in each span's halves, quarters and so on to `finest` pieces. */
export function* lowerElements(search: Search, finest: number): ShrinkAttempts {
  for (const path of pathsToSpans(() => search.best.root)) {
    for (let place = 0; place < (sequenceAt(search.best.root, path)?.length ?? 0); place++) {
      for (let pieces = 1; pieces <= finest; pieces *= 2) {
        for (let piece = 0; piece < pieces; piece++) {
          const sequence = sequenceAt(search.best.root, path) ?? [];
          const span = sequence[place];
          if (!span || !isSpan(span) || pieces >= 2 * span.elements.length) break;
          const length = Math.ceil(span.elements.length / pieces);
          const elements = span.elements.map((element, i) => (Math.floor(i / length) === piece ? [] : element));
          yield* search.attempt(withSequence(search.best.root, path, sequence.with(place, { ...span, elements })));
        }
      }
    }
  }
}

/**
 * Lowers the first `most` values: each alone, together with equal values, and together with the next value, for faults
 * that depend on a difference.
 */
export function* lowerEach(search: Search, most: number): ShrinkAttempts {
  for (let place = 0; place < Math.min(most, search.best.values.length); place++) {
    yield* lowerTogether(search, [place]);
    const { values } = search.best;
    const equals = [...values.keys()].filter(
      (other) => other >= place && values[other]?.value === values[place]?.value,
    );
    if (equals.length > 1) yield* lowerTogether(search, equals);
    yield* lowerTogether(search, [place, place + 1]);
  }
}

/** Where only a few narrow values are left, tries every simpler choice of them in order, so the result is the least. */
export function* enumerate(search: Search): ShrinkAttempts {
  const { values, root } = search.best;
  if (values.length > 12) return;
  const counts = new Set(values.filter((value) => search.influenceOf(value).resized).map(({ name }) => name));
  if (values.some(({ name, low, high }) => !counts.has(name) && gap(low, high) > 10)) return;
  let edited = mapValues(root, ({ name }) => (counts.has(name) ? undefined : -Infinity));
  for (let tried = 0; tried < MOST_ENUMERATED; tried++) {
    const current = search.replay(edited, true);
    if (!search.isSimpler(current) || (yield* search.attempt(current.root))) return;
    const turning = current.values.findLast(({ name, value, high }) => !counts.has(name) && value < high);
    if (!turning) return;
    const later = new Set(current.values.slice(current.values.indexOf(turning) + 1));
    edited = mapValues(current.root, (value) => {
      if (value === turning) return plus(value.value, 1);
      return later.has(value) && !counts.has(value.name) ? -Infinity : undefined;
    });
  }
}

/** Lowers some values by one amount, the largest that a binary search finds. */
function* lowerTogether(search: Search, places: number[]): ShrinkAttempts {
  const { root, values } = search.best;
  const chosen = new Set(places.flatMap((place) => values[place] ?? []));
  if (chosen.size < places.length) return;
  const room = [...chosen].map(({ low, value }) => BigInt(value) - BigInt(low)).sort(ascending)[0] as bigint;
  const by = (amount: bigint): ShrinkAttempts<boolean> =>
    search.attempt(mapValues(root, (value) => (chosen.has(value) ? plus(value.value, -amount) : undefined)));
  for (let amount = room; amount > 0n && room - amount < (room <= NARROW ? NARROW : 3); amount--) {
    if (yield* by(amount)) return;
  }
  // A value that cannot move a little is taken to be exact, which saves a search of thirty tries.
  if (room <= NARROW || !((yield* by(room / 2n)) || (yield* by(1n)) || (yield* by(2n)))) return;
  const first = values[places[0] as number] as Value;
  let fails = BigInt(first.value) - BigInt(search.best.values[places[0] as number]?.value ?? first.value);
  for (let passes = room; passes - fails > 1n; ) {
    const middle = (fails + passes) / 2n;
    if (yield* by(middle)) fails = middle;
    else passes = middle;
  }
}
