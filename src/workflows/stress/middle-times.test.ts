import { expect, test } from "vitest";
import { MiddleTimes } from "./middle-times.ts";

/** The seeds that are called unusual, after four inputs that take 1 ms for each 10 kB. */
function unusual(...inputs: [kB: number, ms: number, canGrow?: boolean][]) {
  const times = new MiddleTimes();
  const usual = [10, 100, 200, 400].map((kB) => [kB, kB / 10]);
  return [...usual, ...inputs].flatMap(([kB, ms, canGrow = true], place) => {
    times.add({ input: { size: kB * 1000 }, choice: { seed: place - usual.length } }, ms, canGrow);
    return times.takeUnusual()?.seed ?? [];
  });
}

test("picks an input that is slow for its size, though others took longer", () => {
  expect(unusual([500, 60], [40, 25])).toEqual([1]);
});

test("then picks only one that is clearly slower for its size", () => {
  expect(unusual([40, 25], [40, 27], [40, 60])).toEqual([0, 2]);
});

test("leaves out a short time, and an input that cannot grow", () => {
  expect(unusual([5, 8], [40, 25, false])).toEqual([]);
});
