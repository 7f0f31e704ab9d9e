import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import { DENSE, hasShape, isPlaces } from "../search/explore/dense-themes.ts";
import { isCount, type PinTable, pinAll, randomPin } from "../search/explore/recipes.ts";
import { completePins, interleave, listThemes, type Theme } from "../search/explore/themes.ts";

/** A pin, and how often it is chosen. */
type Odds = [pin: string, weight: number][];

const COUNTS: Odds = [
  ["max", 24],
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
/**
 * What makes a scan long: values that are equal, close together, in order, or all beyond those of another list. The most
 * telling come first.
 */
const NUMBERS: Odds = [
  ["min..min+2", 4],
  ["consecutive", 3],
  ["max", 3],
  ["min", 4],
  ["descending", 2],
  ["ascending", 2],
  ["min..min+100", 2],
  ["min..5%", 2],
  ["90%..max", 2],
  ["mostly-low", 2],
  ["mostly-high", 1],
  ["few", 1],
  ["near", 1],
  ["alternating", 1],
];
/** Of the lists' pins, the share that comes from all that `randomPin` knows. */
const OTHER_SHARE = 0.2;
const PATH_SHARE = 0.3;
/** Other patterns may meet a list's need too, and a draw mends those that nearly do. */
const NEED_SHARE = 0.4;
/** The chance that a quantity gets a pin of its own: where the theme has one for it, for places, and for any other. */
const OWN_PIN = { themed: 0.2, places: 0.4, other: 0.65 };

/** The usual themes, and ones that change fewer lists at once. Those that only lower a count come last. */
export function listHardThemes(quantities: Quantity[]): Theme[] {
  const places = quantities.filter(isPlaces);
  const others = quantities.filter((one) => !isPlaces(one));
  const lists = [...others.filter(({ kind, needs }) => kind === "numbers" || needs), ...places];
  // In a random tree every walk is short, whatever the lists hold.
  const deep = pinAll(quantities.filter(hasShape), "path");
  const alone = lists.map(({ name, needs }) =>
    (needs ? (DENSE[needs] ?? []) : NUMBERS.map(([pin]) => pin)).map((pin) => ({
      reason: `only ${name} has a pattern`,
      pins: { ...deep, [name]: pin },
    })),
  );
  const graphs = places.length > 0 ? quantities.filter(({ kind }) => kind === "graph") : [];
  const aimed = graphs.flatMap(({ name }) =>
    places.map((nodes) => ({
      reason: "queries at a node of a high degree",
      pins: { [name]: "chains", [nodes.name]: "min" },
    })),
  );
  const few = [others, quantities].map((some) => ({
    reason: "few different values",
    pins: Object.fromEntries(
      some.flatMap(({ name, kind, needs }) => (kind === "numbers" && !needs ? [[name, "min..min+2"]] : [])),
    ),
  }));
  // The usual themes leave out a list that has a need.
  const freed = listThemes(quantities.flatMap((one) => (one.needs ? { ...one, needs: undefined } : [])));
  const kinds = [listThemes(others), interleave([aimed, ...alone]), listThemes(quantities), freed];
  const themes = [...few, ...interleave(kinds)];
  const counts = new Set(quantities.filter(isCount).map(({ name }) => name));
  const isLowered = ({ pins }: Theme): boolean =>
    Object.keys(pins).length > 0 &&
    Object.entries(pins).every(([name, pin]) => counts.has(name) && pin.startsWith("min"));
  return [...themes.filter((theme) => !isLowered(theme)), ...themes.filter(isLowered)];
}

/** A pin that often makes a simple solution slow. `size` is that of the inputs. */
export function hardPin(random: Random, quantity: Quantity, size: number): string {
  const { kind, needs } = quantity;
  if (needs && random.chance(NEED_SHARE)) return random.pick([needs, ...(DENSE[needs] ?? [])]);
  if (kind === "cases") return random.pick(["min", "min", "max"]);
  if (kind === "count") return random.weighted(COUNTS);
  if (kind === "single") return random.weighted(SINGLES);
  if (hasShape(quantity) && random.chance(PATH_SHARE)) return "path";
  if (kind === "numbers" && !random.chance(OTHER_SHARE)) return random.weighted(NUMBERS);
  return randomPin(random, kind === "marks" ? quantity : { ...quantity, needs: undefined }, size, 0);
}

/** A theme varies one thing. A worst case often needs two: a shape of the data, and queries that aim at it. */
export function combinedPins(random: Random, quantities: Quantity[], theme: Theme, size: number): PinTable {
  const own = quantities
    .filter((one) => random.chance(OWN_PIN[one.name in theme.pins ? "themed" : isPlaces(one) ? "places" : "other"]))
    .map((quantity) => [quantity.name, hardPin(random, quantity, size)]);
  return { ...completePins(random, quantities, theme, 0), ...Object.fromEntries(own) };
}
