import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { PinTable } from "./recipes.ts";
import type { Theme } from "./themes.ts";

/** By what a list needs: the pins that meet that need with values close together, the closest first. */
export const DENSE: Record<string, string[]> = {
  steps: ["min", "min..min+1", "min..min+9"],
  ascending: ["consecutive", "min", "min..min+100:ascending"],
  descending: ["max", "min..min+100:descending"],
  distinct: ["consecutive", "ascending", "descending"],
};
/** A list of no more different numbers than this may hold the kinds of the queries. */
const MOST_KINDS = 5;
/** So many lists are each held at one value. */
const HELD_LISTS = 2;

/** A list such as the ends of queries. A pattern in it often makes each query trivial. */
export function isPlaces({ kind, follows }: Quantity): boolean {
  return kind === "numbers" && follows;
}

export function hasShape({ kind }: Quantity): boolean {
  return kind === "parents" || kind === "graph";
}

/**
 * A solution that walks from each value to its neighbours is slow only where the values leave no gap. A fast reference
 * shows no sign of that, so no search finds these.
 */
export function listDenseThemes(quantities: Quantity[]): Theme[] {
  const lists = quantities.filter(({ kind, isWeight }) => kind === "numbers" && !isWeight);
  const places = lists.filter((one) => isPlaces(one) && !one.needs);
  const free = lists.filter((one) => !isPlaces(one) && !one.needs);
  const values = free.filter(({ width }) => width >= MOST_KINDS);
  const kinds = [...quantities.filter(({ kind }) => kind === "words"), ...free.filter((one) => !values.includes(one))];
  const ordered = lists.filter(({ needs = "" }) => needs in DENSE);
  if (values.length + ordered.length === 0) return [];

  const all = (some: Quantity[], pin: string): PinTable => Object.fromEntries(some.map(({ name }) => [name, pin]));
  const gapless = {
    ...all(quantities.filter(hasShape), "path"),
    ...all([...places, ...kinds], ""),
    ...all(values, "consecutive"),
    ...Object.fromEntries(ordered.map(({ name, needs = "" }) => [name, DENSE[needs]?.[0] ?? needs])),
  };
  const theme = (suits: boolean, change: PinTable, how: string): Theme[] =>
    suits ? [{ reason: `${how}, against scans of neighbouring values`, pins: { ...gapless, ...change } }] : [];
  const isAsked = places.length > 0 || (ordered.length > 0 && values.length > 0);
  return [
    ...theme(true, {}, "values with no gaps"),
    ...theme(kinds.length > 0, all(kinds, "min"), "values with no gaps, and only the first kind of query"),
    ...theme(isAsked, all(places.length > 0 ? places : values, "min"), "values with no gaps, and queries at the first"),
    ...theme(kinds.length > 0, { ...all(values, "min"), ...all(kinds, "ends") }, "one value, in two kinds of query"),
    ...theme(
      places.length > 0,
      all(places, "descending"),
      "values with no gaps, and queries from the last to the first",
    ),
    ...(values.length > 1 ? values.slice(0, HELD_LISTS) : []).flatMap(({ name }) =>
      theme(
        true,
        { ...all(values, "ascending"), [name]: "min" },
        `one ${name} throughout, while the other values rise`,
      ),
    ),
  ];
}
