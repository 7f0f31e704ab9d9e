import type { Family } from "./family.ts";
import { NUMBERS } from "./numbers.ts";
import { ORDERS } from "./orders.ts";
import { LINKS, POINTS } from "./pairs.ts";
import { REPEATS } from "./repeats.ts";

export type FamilyName = keyof (typeof ORDERS & typeof REPEATS & typeof NUMBERS & typeof POINTS & typeof LINKS);

/** The families of numbers, characters and words. */
export function valueFamilies(): Record<FamilyName, Family> {
  return { ...ORDERS, ...REPEATS, ...NUMBERS, ...POINTS, ...LINKS };
}

/** Splits "1..100:ascending". Either part may be missing. */
export function splitPin(pin: string): { range?: string; family?: Family } {
  const families = valueFamilies();
  const colon = pin.lastIndexOf(":");
  const name = pin.slice(colon + 1);
  if (!Object.hasOwn(families, name)) return { range: pin };
  return { range: colon > 0 ? pin.slice(0, colon) : undefined, family: families[name as FamilyName] };
}
