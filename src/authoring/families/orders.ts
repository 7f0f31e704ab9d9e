import { gap, plus } from "../grammar/integers.ts";
import { anyMagnitude, anywhere, at, type Family, type Place, perCount } from "./family.ts";

/** From 0 at the first element to 1 at the last. */
const progress = ({ index, count }: Place): number => index / Math.max(1, count - 1);
const fromMiddle = (place: Place): number => Math.abs(2 * progress(place) - 1);
const curve =
  (share: (place: Place) => number): Family =>
  () =>
  (place) =>
    at(place, share(place));

/** Families that decide in which order low and high values come. */
export const ORDERS = {
  ascending: curve(progress),
  descending: curve((place) => 1 - progress(place)),
  hill: curve((place) => 1 - fromMiddle(place)),
  valley: curve(fromMiddle),
  convex: curve((place) => fromMiddle(place) * fromMiddle(place)),
  concave: curve((place) => 1 - fromMiddle(place) * fromMiddle(place)),
  zigzag: curve((place) => (place.drawn % 2 ? 1 - progress(place) / 2 : progress(place) / 2)),
  alternating: curve(({ drawn }) => drawn % 2),
  "nearly-sorted": (random) => (place) => at(place, random.int(1, place.count) <= 3 ? random.real() : progress(place)),
  "noisy-ascending": (random) => {
    const noise = perCount(({ count }) => Math.min(0.5, (2 * anyMagnitude(random, count)) / count));
    return (place) => at(place, progress(place) * (1 - noise(place)) + random.real() * noise(place));
  },
  sawtooth: (random) => {
    const period = perCount(({ count }) => 1 + anyMagnitude(random, count / 2));
    return (place) => at(place, (place.index % period(place)) / (period(place) - 1));
  },
  walk: (random) => {
    let share = random.real();
    return (place) => {
      share = Math.abs(share + random.real(-1, 1) / Math.sqrt(place.count));
      share = Math.min(share, 2 - share);
      return at(place, share);
    };
  },
  // For a value whose lower bound is the value before it. Uniform draws would use up the range at once.
  steps: (random) => (place) => at(place, (2 * random.real()) / (place.count - place.index + 1)),
  consecutive: () => (place) => plus(place.from, place.drawn % (gap(place.from, place.to) + 1)),
  palindrome: (random) => {
    const half = perCount((place) => random.array(place.count, () => anywhere(random, place)));
    return (place) => half(place)[Math.min(place.index, place.count - 1 - place.index)] ?? place.from;
  },
  "anti-quicksort": () => {
    const ranks = perCount(({ count }) => greatestInTheMiddle(count));
    return (place) => at(place, (ranks(place)[place.index] ?? 0) / place.count);
  },
} satisfies Record<string, Family>;

/** Undoes a quicksort whose middle pivot is the greatest value each time, and is swapped to the end. */
function greatestInTheMiddle(count: number): Int32Array {
  const ranks = new Int32Array(count);
  for (let last = 1; last < count; last++) {
    ranks[last] = ranks[last >> 1] as number;
    ranks[last >> 1] = last;
  }
  return ranks;
}
