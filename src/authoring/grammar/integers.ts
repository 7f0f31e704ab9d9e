/** `bigint` only where the author asked for it, since it is many times slower. The two kinds compare with each other. */
export type Integer = number | bigint;

export function plus<T extends Integer>(value: T, amount: Integer): T {
  return (typeof value === "bigint" ? value + BigInt(amount) : (value as number) + Number(amount)) as T;
}

/** `high - low`, rounded where it is huge. */
export function gap<T extends Integer>(low: T, high: T): number {
  return Number((high as number) - (low as number));
}

/** The result has the same type as the bounds. */
export function clamp<T extends Integer>(value: Integer, low: T, high: T): T {
  if (value <= low) return low;
  if (value >= high) return high;
  return (typeof low === "bigint" ? BigInt(value) : Number(value)) as T;
}

export function ascending(a: Integer, b: Integer): number {
  return a < b ? -1 : Number(a > b);
}
