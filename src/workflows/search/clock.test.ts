import { expect, test } from "vitest";
import { Clock } from "./clock.ts";

test("work under a longer fork is given up without an error when the first clock ends", async () => {
  const clock = new Clock();
  const work = async () => {
    await Promise.resolve();
    clock.check();
    return "done";
  };
  const result = clock.fork(60_000).within(work);
  clock.end();
  expect(await result).toBeUndefined();
});

test("a shorter fork ends alone", async () => {
  const clock = new Clock();
  const fork = clock.fork(0);
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect([fork.expired, clock.expired]).toEqual([true, false]);
});
