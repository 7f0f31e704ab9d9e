import { expect, test } from "vitest";
import { Random } from "../../authoring/random/random.ts";
import { PinSearch } from "./pin-search.ts";

const quantity = (name, kind, width, follows = false) => ({ name, kind, low: 1, width, follows });
const QUANTITIES = [
  quantity("n", "count", 200_000),
  quantity("a", "numbers", 1e9),
  quantity("b", "numbers", 1e9),
  quantity("l", "numbers", 40, true),
];

/** The pins that it asks to draw large, within so many inputs of size 1,000. */
function drawnLarge(seed, costOf, inputs = 300) {
  const search = new PinSearch(QUANTITIES, new Random(seed), 1000, { noise: 5, leastGain: 1.3, inputsForLarge: 20 });
  const drawn = Array.from({ length: inputs }, (_, place) => {
    const wish = search.next();
    search.learn(wish, costOf(wish.pins, place));
    return search.takeBest()?.choices[0].pins ?? [];
  });
  return { drawn: drawn.flat(), isStale: search.isStale };
}

test.each([1, 2, 3, 4, 5])("climbs to three pins that each raise the cost, with seed %i", (seed) => {
  const costOf = ({ a, b, l }) => 10 * (a === "descending" ? 4 : 1) * (b === "max" ? 4 : 1) * (l === "min" ? 4 : 1);
  expect(drawnLarge(seed, costOf, 1000).drawn).toContainEqual(
    expect.objectContaining({ a: "descending", b: "max", l: "min" }),
  );
});

test("also draws a pattern that costs less than the best", () => {
  const costOf = ({ a, b }) => (a === "min..min+2" ? 200 : b === "descending" ? 100 : 10);
  const { drawn } = drawnLarge(1, costOf, 600);
  expect(drawn[0].a).toBe("min..min+2");
  expect(drawn.filter(({ a, b }) => a !== "min..min+2" && b === "descending")).not.toEqual([]);
});

test("draws nothing large, and gives up, where the costs differ only by noise", () => {
  expect(drawnLarge(1, (_, place) => 10 + (place % 7))).toEqual({ drawn: [], isStale: true });
});

test("a range that goes with the size grows with it, and a count's does not", () => {
  const costOf = ({ a, n }) => (a === "min..min+1000" ? 100 : 10) * (n === "min+300..min+700" ? 3 : 1);
  expect(drawnLarge(1, costOf, 900).drawn).toContainEqual(
    expect.objectContaining({ a: "min..min+200000", n: "min+300..min+700" }),
  );
});
