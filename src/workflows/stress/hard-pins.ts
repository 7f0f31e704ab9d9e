import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import { type PinTable, randomPin } from "../search/explore/recipes.ts";
import { completePins, type Theme } from "../search/explore/themes.ts";

/** A pin, and how often it is chosen. */
type Odds = [pin: string, weight: number][];

const COUNTS: Odds = [
  ["max", 14],
  ["25%..50%", 3],
  ["min+300..min+700", 1],
  ["min..min+9", 1],
];
const SINGLES: Odds = [
  ["max", 3],
  ["25%..50%", 3],
  ["", 2],
  ["min..min+2", 1],
  ["min", 1],
];
/** What makes a scan long: values that are equal, close together, in order, or all beyond those of another list. */
const NUMBERS: Odds = [
  ["min", 4],
  ["min..min+2", 4],
  ["min..min+100", 2],
  ["min..5%", 2],
  ["max", 3],
  ["90%..max", 2],
  ["ascending", 2],
  ["descending", 2],
  ["consecutive", 3],
  ["mostly-low", 2],
  ["mostly-high", 1],
  ["few", 1],
  ["near", 1],
  ["alternating", 1],
];
/** By what a list needs: the pins that meet that need with values close together. */
const DENSE: Record<string, string[]> = {
  steps: ["min", "min..min+1", "min..min+9"],
  ascending: ["consecutive", "min", "min..min+100:ascending"],
  descending: ["max", "min..min+100:descending"],
  distinct: ["consecutive", "ascending", "descending"],
};
/** Of the lists' pins, the share that comes from all that `randomPin` knows. */
const OTHER_SHARE = 0.2;
/** The chance that a quantity gets a pin of its own, where the theme has one for it and where it has none. */
const OWN_PIN = { themed: 0.2, open: 0.55 };

/** A pin that often makes a simple solution slow. `size` is that of the inputs. */
export function hardPin(random: Random, quantity: Quantity, size: number): string {
  const { kind, needs } = quantity;
  if (needs) return random.pick([needs, ...(DENSE[needs] ?? [])]);
  if (kind === "cases") return random.pick(["min", "min", "max"]);
  if (kind === "count") return random.weighted(COUNTS);
  if (kind === "single") return random.weighted(SINGLES);
  if (kind === "numbers" && !random.chance(OTHER_SHARE)) return random.weighted(NUMBERS);
  return randomPin(random, quantity, size, 0);
}

/** A theme varies one thing. A worst case often needs two: a shape of the data, and queries that aim at it. */
export function combinedPins(random: Random, quantities: Quantity[], theme: Theme, size: number): PinTable {
  const own = quantities
    .filter(({ name }) => random.chance(OWN_PIN[name in theme.pins ? "themed" : "open"]))
    .map((quantity) => [quantity.name, hardPin(random, quantity, size)]);
  return { ...completePins(random, quantities, theme, 0), ...Object.fromEntries(own) };
}
