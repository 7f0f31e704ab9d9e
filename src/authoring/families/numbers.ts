import { checkPrimeSync } from "node:crypto";
import { clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";
import { anyMagnitude, anywhere, type Family, type Place, perCount } from "./family.ts";

/** The sizes that libstdc++'s hash tables grow through. */
const TABLE_SIZES = [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697];
const SMALL_PRIMES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n, 43n, 47n];
/** Numbers that are slow to find are searched for only this many times. After that, they are repeated. */
const MOST_FOUND = 1000;

/** Families of numbers that are special in themselves. */
export const NUMBERS = {
  magnitudes: (random) => (place) => {
    const zero = clamp(0, place.from, place.to);
    const end = zero > place.from && (zero === place.to || random.chance(0.5)) ? place.from : place.to;
    const distance = gap(zero, end);
    return plus(zero, Math.sign(distance) * (anyMagnitude(random, Math.abs(distance) + 1) - 1));
  },
  powers: special((random, start) => {
    const base = random.pick([2n, 2n, 2n, 10n]);
    const exponent = start.toString(Number(base)).length - 1;
    return base ** BigInt(random.chance(0.5) ? exponent : random.int(0, exponent)) + random.bigint(-1, 1);
  }),
  "few-bits": special((random, start) => {
    const top = start.toString(2).length - 1;
    return (1n << BigInt(top)) | (1n << random.bigint(0, top)) | random.bigint(0, 1);
  }),
  squares: special((_, start) => squareRoot(start) ** 2n),
  "below-squares": special((_, start) => squareRoot(start) ** 2n - 1n),
  primes: special((_, start) => primeUpTo(start)),
  semiprimes: special((_, start) => {
    const factor = primeUpTo(squareRoot(start));
    return factor * primeUpTo(start / factor);
  }),
  "many-divisors": special((random, start) => {
    let product = 1n;
    // Small primes are repeated between the larger ones, which gives the most divisors.
    for (const [place, prime] of SMALL_PRIMES.entries()) {
      for (const factor of [prime, ...(place % 2 ? [random.pick([2n, 2n, 3n, 3n, 5n])] : [])]) {
        if (product * factor <= start) product *= factor;
      }
    }
    return product * (start / product);
  }),
  multiples: (random) => {
    let factor: number | undefined;
    return (place) => {
      factor ??= 1 + anyMagnitude(random, Math.sqrt(gap(place.from, place.to)));
      const value = BigInt(anywhere(random, place));
      const multiple = value - (value % BigInt(factor));
      return multiple < place.from ? multiple + BigInt(factor) : multiple;
    };
  },
  "hash-collisions": () => {
    const table = perCount(collidingKeys);
    return (place) => {
      const { step, keys } = table(place);
      return plus(clamp(0, place.from, place.to), step * (place.drawn % keys));
    };
  },
} satisfies Record<string, Family>;

/** Enough keys, one table size apart, for the table to grow to that size and no further. */
function collidingKeys({ from, to, count, rows }: Place): { step: number; keys: number } {
  const width = gap(clamp(0, from, to), to);
  const most = (size: number): number => Math.floor(Math.min(0.7 * count * rows, width / size));
  const step = TABLE_SIZES.findLast((size) => most(size) > size / 2) ?? 1;
  return { step, keys: Math.max(1, Math.min(step, most(step))) };
}

/** `near` gives such a number at or below a positive start, which is drawn from the range. */
function special(near: (random: Random, start: bigint) => bigint): Family {
  return (random) => {
    const found: Integer[] = [];
    return (place) => {
      if (found.length >= MOST_FOUND) return random.pick(found);
      const start = BigInt(anywhere(random, place));
      const value = start > 1n && start < 2n ** 256n ? near(random, start) : start;
      found.push(value);
      return value;
    };
  };
}

function squareRoot(value: bigint): bigint {
  let root = 1n << BigInt(Math.ceil(value.toString(2).length / 2));
  while (root * root > value) root = (root + value / root) / 2n;
  return root;
}

function primeUpTo(start: bigint): bigint {
  let value = start;
  const hasSmallFactor = (): boolean => SMALL_PRIMES.some((prime) => prime < value && value % prime === 0n);
  while (value > 2n && (hasSmallFactor() || (value > 47n * 47n && !checkPrimeSync(value)))) value--;
  return value;
}
