import { gap, type Integer, plus } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";
import { anyMagnitude, anywhere, at, type Family, type Place, perCount } from "./family.ts";

const cells = ({ count, rows }: Place): number => count * rows;
/** The lowest value, or the highest where `isHigh` says so. */
const twoValued =
  (isHigh: (place: Place) => boolean): Family =>
  () =>
  (place) =>
    isHigh(place) ? place.to : place.from;

/** Families that decide which values repeat, and where. They suit strings and grids as well as numbers. */
export const REPEATS = {
  equal: (random) => fromPool(random, () => 1),
  few: (random) => fromPool(random, () => random.int(2, 5)),
  repeated: (random) => fromPool(random, (place) => 1 + anyMagnitude(random, cells(place) / 2)),
  distinct: (random) => {
    const unused = unusedValues();
    return (place) => unused(anywhere(random, place), place);
  },
  ends: (random) => (place) => at(place, random.int(0, 1)),
  "mostly-low": (random) => mostly(random, "from", (place) => 1 + anyMagnitude(random, Math.sqrt(cells(place)) + 2)),
  "mostly-high": (random) => mostly(random, "to", (place) => 1 + anyMagnitude(random, Math.sqrt(cells(place)) + 2)),
  // Enough exceptions for each letter of an alphabet to come a few times.
  sparse: (random) =>
    mostly(random, "from", (place) => Math.ceil(cells(place) / 4 / Math.min(30, gap(place.from, place.to) + 1)) + 1),
  runs: (random) => {
    const length = perCount(({ count }) => 1 + anyMagnitude(random, count / 3));
    let value: Integer | undefined;
    return (place) => {
      if (value === undefined || random.int(1, length(place)) === 1) value = anywhere(random, place);
      return value;
    };
  },
  periodic: (random) => {
    const length = (place: Place): number => 1 + anyMagnitude(random, Math.sqrt(place.count));
    const period = perCount((place) => random.array(length(place), () => anywhere(random, place)));
    return (place) => period(place)[place.index % period(place).length] as Integer;
  },
  near: (random) => {
    const reach = random.pick([0, 1, 1, 3, 10]);
    return ({ previous }) => plus(previous, random.int(-reach, reach));
  },
  copy: (random) => {
    const plan = perCount(({ previousText }) => ({
      shift: random.chance(0.5) ? 0 : random.int(0, previousText.length),
      changeEvery: random.chance(0.3) ? 2 ** 30 : 2 + anyMagnitude(random, previousText.length),
    }));
    return (place) => {
      const { shift, changeEvery } = plan(place);
      const copied = place.previousText[(place.index + shift) % place.previousText.length];
      return copied === undefined || random.int(1, changeEvery) === 1 ? anywhere(random, place) : copied;
    };
  },
  echo: (random) => (place) => {
    const value = place.earlier.length > 0 && random.chance(0.6) ? random.pick(place.earlier) : undefined;
    return value !== undefined && place.from <= value && value <= place.to ? value : anywhere(random, place);
  },
  piece: (random) => {
    let copied: readonly number[] = [];
    return (place) => {
      if (place.index === 0) {
        const sources = place.earlierTexts.filter(({ length }) => length >= place.count);
        const source = sources.length > 0 && random.chance(0.8) ? random.pick(sources) : [];
        const spare = Math.max(0, source.length - place.count);
        const start = random.pick([0, spare, random.int(0, spare)]);
        copied = source.slice(start, start + place.count);
      }
      return copied[place.index] ?? anywhere(random, place);
    };
  },
  brackets: (random) => {
    let depth = 0;
    const opening = random.pick([0.5, 0.5, 0.3, 0.7]);
    return ({ index, count, from, to }) => {
      if (index === 0) depth = 0;
      const opens = depth === 0 || (depth < count - index && random.chance(opening));
      depth += opens ? 1 : -1;
      return opens ? from : to;
    };
  },
  "last-differs": twoValued(({ index, count, row, rows }) => index === count - 1 && row === rows - 1),
  "thue-morse": twoValued(({ index }) => hasOddBits(index)),
  // The Fibonacci word, as the steps of a line whose slope is the golden ratio's.
  fibonacci: twoValued(({ index }) => Math.floor((index + 2) * GOLDEN) > Math.floor((index + 1) * GOLDEN)),
  checkers: twoValued(({ index, row }) => (index + row) % 2 === 1),
  "snake-low": twoValued(isWall),
  "snake-high": twoValued((place) => !isWall(place)),
} satisfies Record<string, Family>;

const GOLDEN = (3 - Math.sqrt(5)) / 2;

/** Gives the wanted value or, if that is used already, the next unused one. Once all are used, it starts again. */
export function unusedValues(): (wanted: Integer, range: Pick<Place, "from" | "to">) => Integer {
  /** Maps each used value to a higher value. All values between the two are used. */
  const taken = new Map<Integer, Integer>();
  const firstFree = (start: Integer): Integer => {
    let value = start;
    for (let next = taken.get(value); next !== undefined; next = taken.get(value)) {
      const beyond = taken.get(next) ?? next;
      taken.set(value, beyond);
      value = beyond;
    }
    return value;
  };
  return (wanted, { from, to }) => {
    let value = firstFree(wanted);
    if (value > to) value = firstFree(from);
    if (value > to) {
      taken.clear();
      value = wanted;
    }
    taken.set(value, plus(value, 1));
    return value;
  };
}

function fromPool(random: Random, size: (place: Place) => number): ReturnType<Family> {
  let pool: Integer[] | undefined;
  return (place) => {
    pool ??= random.array(Math.min(size(place), 2 ** 20), () => anywhere(random, place));
    return random.pick(pool);
  };
}

/** One end of the range, except for about one value in every `oneIn`. */
function mostly(random: Random, end: "from" | "to", oneIn: (place: Place) => number): ReturnType<Family> {
  const rarity = perCount(oneIn);
  return (place) => (random.int(1, rarity(place)) === 1 ? anywhere(random, place) : place[end]);
}

function hasOddBits(index: number): boolean {
  let isOdd = false;
  for (let rest = index; rest > 0; rest &= rest - 1) isOdd = !isOdd;
  return isOdd;
}

/** Every second row is a wall with a gap at one end, so that the one corridor is as long as can be. */
function isWall({ index, count, row }: Place): boolean {
  return row % 2 === 1 && index !== (row % 4 === 1 ? count - 1 : 0);
}
