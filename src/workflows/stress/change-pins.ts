import type { Quantity } from "../../authoring/explore/quantity.ts";
import type { Random } from "../../authoring/random/random.ts";
import { isCount, type PinTable, randomPin } from "../search/explore/recipes.ts";
import { listThemes } from "../search/explore/themes.ts";
import { hardPin } from "./hard-pins.ts";

/** The pins of an input of this size, with one drawn again or with those of a theme; now and then more than once. */
export function changePins(random: Random, quantities: Quantity[], pins: PinTable, size: number): PinTable {
  if (quantities.length === 0) return pins;
  const quantity = random.pick(quantities);
  const anyPin = (): string =>
    isCount(quantity)
      ? random.pick(["max", `min+${Math.round(Math.min(size, quantity.width) ** random.real())}`])
      : randomPin(random, quantity, size);
  const pin = random.chance(0.6) ? hardPin(random, quantity, size) : anyPin();
  const change = random.chance(0.2) ? random.pick(listThemes(quantities)).pins : { [quantity.name]: pin };
  return random.chance(0.3) ? changePins(random, quantities, { ...pins, ...change }, size) : { ...pins, ...change };
}
