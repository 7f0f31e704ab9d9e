// How the size of an input is shared among its counts.
import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { Random } from "../../../authoring/random/random.ts";
import { pinAll } from "./recipes.ts";
import type { Theme } from "./themes.ts";

/** If counts multiply, as in a grid, a long and narrow input is as large as a square one, but tests other things. */
export function lopsided(random: Random, quantities: Quantity[], theme: Theme): Theme {
  const counts = quantities.filter(({ kind }) => kind === "count");
  if (counts.length < 2 || !quantities.some(({ isInRows }) => isInRows)) return theme;
  const narrow = { [random.pick(counts).name]: random.pick(["min+1..min+4", "min+5..min+20", "min+20..min+80"]) };
  return { ...theme, pins: { ...narrow, ...theme.pins } };
}

/** Where one count limits another, the highest first count gives a grid of one column, or a sparse graph. */
export function balanced(quantities: Quantity[]): Theme[] {
  const [first, ...others] = quantities.filter(({ kind }) => kind === "count");
  const mayLimit = others.some(({ follows }) => follows) || quantities.some(({ isInRows }) => isInRows);
  if (!first || others.length === 0 || !mayLimit) return [];
  const pins = pinAll(others, "max");
  return [
    { reason: `${first.name} is the square root of its highest`, pins: { ...pins, [first.name]: rootOf(first) } },
  ];
}

/** Where only the product of two counts is limited, the highest first count leaves the second at 1. This evens them. */
export function squared(quantities: Quantity[], theme: Theme): Theme {
  const [first, second] = quantities.filter(({ kind }) => kind === "count");
  if (!first || first.sharesLimit || !second?.sharesLimit || (theme.pins[first.name] ?? "max") !== "max") return theme;
  return { ...theme, pins: { [second.name]: "max", ...theme.pins, [first.name]: rootOf(first) } };
}

function rootOf({ width }: Quantity): string {
  return `min+${Math.floor(Math.sqrt(width))}`;
}
