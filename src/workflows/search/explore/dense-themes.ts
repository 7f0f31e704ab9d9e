import type { Quantity } from "../../../authoring/explore/quantity.ts";
import { type PinTable, pinAll } from "./recipes.ts";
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

type Offer = [suits: boolean, pins: PinTable, reason: string];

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
  const words = quantities.filter(({ kind }) => kind === "words");
  const kinds = [...words, ...free.filter((one) => !values.includes(one))];
  const ordered = lists.filter(({ needs = "" }) => needs in DENSE);
  const hasValues = values.length + ordered.length > 0;
  const hasKinds = kinds.length > 0 && (hasValues || places.length > 0);

  const gapless = {
    ...pinAll(quantities.filter(hasShape), "path"),
    ...pinAll([...places, ...kinds], ""),
    ...pinAll(values, "consecutive"),
    ...Object.fromEntries(ordered.map(({ name, needs = "" }) => [name, DENSE[needs]?.[0] ?? needs])),
  };
  const oneKind = (end: string): PinTable => ({ ...gapless, ...pinAll(kinds, end) });
  const queries = places.length > 0 ? places : ordered.length > 0 ? values : [];
  const offers: Offer[] = [
    [hasValues, gapless, "values with no gaps"],
    [hasKinds, oneKind("min"), "only the first kind of query"],
    [hasValues && queries.length > 0, { ...gapless, ...pinAll(queries, "min") }, "no gaps, and queries at the start"],
    [hasValues && hasKinds, { ...oneKind("ends"), ...pinAll(values, "min") }, "one value in two kinds of query"],
    ...["ascending", "descending"].map(
      (order): Offer => [
        hasValues && places.length > 0,
        { ...gapless, ...pinAll(places, order) },
        `no gaps, and ${order} queries`,
      ],
    ),
    ...(values.length > 1 ? values.slice(0, HELD_LISTS) : []).map(
      ({ name }): Offer => [
        true,
        { ...gapless, ...pinAll(values, "ascending"), [name]: "min" },
        `one ${name} throughout, while the other values rise`,
      ],
    ),
    [hasKinds, oneKind("max"), "only the last kind of query"],
  ];
  return offers.flatMap(([suits, pins, reason]) => (suits ? { pins, reason: `${reason}, against long scans` } : []));
}
