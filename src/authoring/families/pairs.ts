import { gap, type Integer, plus } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";
import { anyMagnitude, anywhere, at, type Family, type Place } from "./family.ts";

/** Gives a row's first value, and how to find its second. */
type Row = (place: Place) => [first: Integer, second: (place: Place) => Integer];

const REMEMBERED_ROWS = 1000;

/** Families of two columns that are points, ranges, or a cost and a worth. */
export const POINTS = {
  correlated: together((random) => alongSlope(random, (share) => share)),
  opposed: together((random) => alongSlope(random, (share) => 1 - share)),
  circle: together(() => (place) => around(place, 1)),
  polygon: together((random) => (place) => around(place, random.real(0.2, 1))),
  collinear: together((random) => {
    const lines = random.array(random.pick([1, 1, 2, 3, 4]), () => ({
      through: [random.real(0.4, 0.6), random.real(0.4, 0.6)],
      step: [random.int(1, 3), random.int(-3, 3)],
    }));
    return (place) => {
      const { through, step } = random.pick(lines);
      const steps = Math.round(random.real(-1, 1) * Math.max(2, gap(place.from, place.to) / 8));
      const along = (axis: number, range: Place): Integer =>
        plus(at(range, through[axis] as number), steps * (step[axis] as number));
      return [along(0, place), (second) => along(1, second)];
    };
  }),
  "repeated-rows": together((random) => {
    const rows: Integer[][] = [];
    return (place) => {
      const earlier = rows.length > 0 && random.chance(0.5) ? random.pick(rows) : [];
      const row = random.chance(0.3) ? earlier.toReversed() : [...earlier];
      row[0] ??= anywhere(random, place);
      rows[place.index % REMEMBERED_ROWS] = row;
      return [row[0], (second) => (row[1] ??= anywhere(random, second))];
    };
  }),
} satisfies Record<string, Family>;

/** Families of two columns that are the ends of edges. The first rows make a tree, and the others are random. */
export const LINKS = {
  "linked-path": links((_, child) => child - 1),
  "shuffled-tree": links((random, child) => random.int(0, child - 1), true),
  "linked-star": links(() => 0),
  "linked-deep": links((random, child) => child - random.int(1, Math.min(child, 4))),
  "shuffled-path": links((_, child) => child - 1, true),
  "linked-tree": links((random, child) => random.int(0, child - 1)),
} satisfies Record<string, Family>;

/** The first value that is drawn for a place in a list starts a row, and the next one for that place ends it. */
function together(start: (random: Random) => Row): Family {
  const family: Family = (random) => {
    const row = start(random);
    const begun = new Map<number, ReturnType<Row>[1]>();
    return (place) => {
      const end = begun.get(place.index);
      if (end && begun.delete(place.index)) return end(place);
      const [first, second] = row(place);
      begun.set(place.index, second);
      return first;
    };
  };
  return Object.assign(family, { isShared: true });
}

function alongSlope(random: Random, slope: (share: number) => number): Row {
  const noise = random.pick([0, 1 / anyMagnitude(random, 1000) / 4]);
  return (place) => {
    const share = random.real();
    return [at(place, share), (second) => at(second, slope(share) * (1 - noise) + random.real() * noise)];
  };
}

/** The list goes once around the middle of the ranges, against the clock. */
function around(place: Place, radius: number): ReturnType<Row> {
  const quarters = (4 * place.index) / place.count;
  const part = quarters % 1;
  const length = Math.sqrt(part * part + (1 - part) * (1 - part));
  let [x, y] = [(1 - part) / length, part / length];
  for (let turns = Math.floor(quarters); turns > 0; turns--) [x, y] = [-y, x];
  return [aroundMiddle(place, radius * x), (second) => aroundMiddle(second, radius * y)];
}

/** `share` runs from −1 to 1. It rounds towards the middle, since many inputs allow no point outside the circle. */
function aroundMiddle({ from, to }: Place, share: number): Integer {
  const half = gap(from, to) / 2;
  return plus(from, (share < 0 ? Math.ceil : Math.floor)(half * (1 + share)));
}

function links(parentOf: (random: Random, child: number) => number, isShuffled = false): Family {
  return together((random) => {
    let labels: number[] = [];
    return (place) => {
      const child = place.index + 1;
      const nodes = gap(place.from, place.to) + 1;
      if (child > nodes) return [anywhere(random, place), (second) => anywhere(random, second)];
      if (isShuffled && child === 1) labels = random.permutation(Math.min(nodes, place.count + 1), { from: 0 });
      const ends = [parentOf(random, child), child].map((node) => plus(place.from, labels[node] ?? node));
      const [u, v] = (isShuffled && child < nodes ? random.shuffle(ends) : ends) as [Integer, Integer];
      return [u, (second) => (v > second.to ? anywhere(random, second) : v)];
    };
  });
}
