import type { Quantity } from "../../../authoring/explore/quantity.ts";
import type { Random } from "../../../authoring/random/random.ts";
import { isCount, type PinTable, randomPin } from "./recipes.ts";
import { listThemes } from "./themes.ts";

/** The pins of a large input, with one drawn again or with those of a theme; now and then more than once. */
export function changePins(random: Random, quantities: Quantity[], pins: PinTable): PinTable {
  if (quantities.length === 0) return pins;
  const quantity = random.pick(quantities);
  const pin = isCount(quantity)
    ? random.pick(["max", "max", "25%..50%", `min+${Math.round(quantity.width ** random.real())}`])
    : randomPin(random, quantity, random.pick([1000, 100_000]));
  const change = random.chance(0.25) ? random.pick(listThemes(quantities)).pins : { [quantity.name]: pin };
  return random.chance(0.3) ? changePins(random, quantities, { ...pins, ...change }) : { ...pins, ...change };
}
