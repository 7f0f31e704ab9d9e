import { afterEach, expect, test, vi } from "vitest";
import { Pool } from "./pool.ts";

afterEach(() => vi.useRealTimers());

/** How many processes are started for two callers that each ask so many times, for 40 ms each. */
async function startsFor(requests: number): Promise<number> {
  vi.useFakeTimers();
  const start = vi.fn(async () => ({ alive: true, paceMs: () => 40 }));
  const pool = new Pool(start as never, 2);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const caller = async () => {
    for (let asked = 0; asked < requests; asked++) await pool.use(() => pause(40)).then(() => pause(10));
  };
  await Promise.all([caller(), caller(), vi.runAllTimersAsync()]);
  return start.mock.calls.length;
}

test("a few short waits start no second process, but many do", async () => {
  expect([await startsFor(3), await startsFor(50)]).toEqual([1, 2]);
});
