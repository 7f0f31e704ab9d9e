const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const INTEGER = /^[-+]?\d+$/;

/** Only decimal and scientific notation count as numbers: `nan`, `inf` and `0x1p3` are words. */
export function withinTolerance(
  got: string,
  wanted: string,
  { absolute = 0, relative = 0, exactIntegers }: { absolute?: number; relative?: number; exactIntegers?: boolean },
): boolean {
  if (!DECIMAL.test(got) || !DECIMAL.test(wanted)) return false;
  if (exactIntegers && INTEGER.test(got) && INTEGER.test(wanted)) return BigInt(got) === BigInt(wanted);
  const actual = Number(got);
  const expected = Number(wanted);
  if (!Number.isFinite(actual) || !Number.isFinite(expected)) return false;
  const magnitude = Math.abs(expected);
  const allowed = Math.max(absolute, relative * magnitude);
  if (magnitude >= 2 ** 50 && INTEGER.test(got) && INTEGER.test(wanted)) {
    return Math.abs(Number(BigInt(got) - BigInt(wanted))) <= allowed;
  }
  // An error of exactly the tolerance is allowed, and reading the two decimals may round it upwards.
  const rounding = Math.min(magnitude * Number.EPSILON, allowed / 1000);
  return Math.abs(actual - expected) <= allowed * (1 + 4 * Number.EPSILON) + rounding;
}

/** The tolerance covers C++'s default of six digits. A difference between two integers is never due to rounding. */
export function differByRounding(got: string, wanted: string): boolean {
  if (got === wanted || (INTEGER.test(got) && INTEGER.test(wanted))) return false;
  return withinTolerance(got, wanted, { absolute: 1e-5, relative: 1e-5 });
}
