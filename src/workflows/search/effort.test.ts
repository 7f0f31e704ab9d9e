import { expect, test } from "vitest";
import { Effort } from "./effort.ts";

function afterBatch(stage, ms) {
  const effort = new Effort("small");
  effort.add(Array(64).fill(20));
  effort.addTime(stage, ms, 64, "quick");
  return { rank: effort.rank("quick"), next: effort.nextBatch("quick", 0), wasSlow: effort.wasSlow };
}

test("usual times change nothing, so a seed fixes the order", () => {
  expect(afterBatch("making", 1500)).toEqual(afterBatch("trying", 1));
  expect(afterBatch("making", 1500)).toMatchObject({ next: 64, wasSlow: false });
});

test("a very slow batch makes the next one short, and lets the other makers go first", () => {
  const [made, tried] = [afterBatch("making", 12_800), afterBatch("trying", 12_800)];
  expect(made).toMatchObject({ next: 4, wasSlow: true });
  expect(tried.rank).toBeGreaterThan(new Effort("guided").rank("quick"));
  expect(made.rank).toBeGreaterThan(tried.rank);
});

test("a first batch is short where another maker has been slow", () => {
  expect([0, 400].map((othersMs) => new Effort("medium").nextBatch("quick", othersMs))).toEqual([16, 2]);
});
