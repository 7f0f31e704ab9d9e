import { expect, test } from "vitest";
import { defineInput } from "../../../authoring/definitions.ts";
import { Inputs } from "../../../authoring/draw/inputs.ts";
import { findQuantities } from "../../../authoring/explore/quantities.ts";
import { squared } from "./count-shapes.ts";

function squaredPins(highestWidth, pins) {
  const definition = defineInput((input) => {
    const h = input.int("h", 1, 10_001);
    input.grid("g", h, input.int("w", 1, highestWidth(h)), "ab");
  });
  return squared(findQuantities(new Inputs({ definition, constants: {} })), { reason: "", pins }).pins;
}

test("a grid of limited area becomes a square, unless the theme wants it low", () => {
  const area = (h) => Math.floor(10_001 / h);
  expect(squaredPins(area, { h: "max" })).toEqual({ h: "min+100", w: "max" });
  expect(squaredPins(area, { h: "min" })).toEqual({ h: "min" });
});

test.each([
  ["is fixed", () => 10_000],
  ["grows with the height", (h) => h * h],
])("a grid keeps its height where the limit of its width %s", (_, highestWidth) => {
  expect(squaredPins(highestWidth, { h: "max" })).toEqual({ h: "max" });
});
