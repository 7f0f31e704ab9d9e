import { expect, test } from "vitest";
import { shareTime } from "./share-time.ts";

test("activities get time by their weights, however long their steps are", async () => {
  let now = 0;
  const used = { brief: 0, long: 0 };
  const activity = (name, weight, ms) => ({
    weight: () => weight,
    width: 1,
    async step() {
      if (now >= 9000) return false;
      now += ms;
      used[name] += ms;
      return true;
    },
  });
  await shareTime(1, [activity("brief", 1, 10), activity("long", 2, 500)], () => now);
  expect(used).toEqual({ brief: 3000, long: 6000 });
});

test("an activity keeps to its width, and goes on after the others have ended", async () => {
  const activity = (width, steps) => {
    const seen = { running: 0, most: 0, steps: 0 };
    const step = async () => {
      seen.most = Math.max(seen.most, ++seen.running);
      await new Promise(setImmediate);
      seen.running--;
      return ++seen.steps < steps;
    };
    return { weight: () => 1, width, step, seen };
  };
  const [narrow, wide] = [activity(1, 50), activity(3, 3)];
  await shareTime(8, [narrow, wide]);
  expect([narrow.seen.most, narrow.seen.steps, wide.seen.most]).toEqual([1, 50, 3]);
});
