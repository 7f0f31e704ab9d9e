/** A list's elements have the same bounds, and scaling them takes longer than reading one. */
const recent: { low: number; high: number; places: number; scaled: [bigint, bigint] }[] = [];
const REMEMBERED = 4;

/** Decimals are handled as whole multiples of 10^-places, so that no bound is blurred by rounding. */
export function scaleBounds(low: number, high: number, places: number): [bigint, bigint] {
  if (!Number.isInteger(places) || places < 0 || places > 100) {
    throw new Error(`a decimal has from 0 to 100 places, not ${places}`);
  }
  const known = recent.find((one) => one.low === low && one.high === high && one.places === places);
  if (known) return [...known.scaled];
  const scaled: [bigint, bigint] = [-scaleDown(-low, places), scaleDown(high, places)];
  recent.unshift({ low, high, places, scaled });
  recent.splice(REMEMBERED);
  return [...scaled];
}

/** Drops trailing zeros, down to `fewest` places. */
export function formatScaled(value: bigint, places: number, fewest: number = places): string {
  if (places === 0) return String(value);
  const digits = String(value < 0n ? -value : value).padStart(places + 1, "0");
  const fraction = digits.slice(-places).replace(/0+$/, "").padEnd(fewest, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -places)}${fraction && "."}${fraction}`;
}

/** Works on the digits that the author wrote: the double nearest to 0.1 is a little more than 0.1. */
function scaleDown(value: number, places: number): bigint {
  if (!Number.isFinite(value)) throw new Error(`a decimal's bounds are finite numbers, not ${value}`);
  const [, whole, fraction = "", exponent] = /^(-?\d)\.?(\d*)e(.+)$/.exec(value.toExponential()) ?? [];
  const digits = BigInt(whole + fraction);
  const shift = Number(exponent) - fraction.length + places;
  if (shift >= 0) return digits * 10n ** BigInt(shift);
  const unit = 10n ** BigInt(-shift);
  return digits / unit - (digits % unit < 0n ? 1n : 0n);
}
