import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SlotQueue } from "./queue.ts";

test("starts by priority, then by arrival, within its slots, and alone where asked", async () => {
  const turns = fc.array(fc.record({ priority: fc.integer({ min: -3, max: 3 }), alone: fc.boolean() }), {
    size: "medium",
  });
  const property = fc.asyncProperty(turns, fc.integer({ min: 1, max: 4 }), async (asked, slots) => {
    const queue = new SlotQueue(slots);
    const openGate = await queue.take({ alone: true });
    const started: number[] = [];
    const running = new Set<(typeof asked)[number]>();
    const done = asked.map(async (turn, index) => {
      const handBack = await queue.take(turn);
      started.push(index);
      running.add(turn);
      expect(running.size).toBeLessThanOrEqual([...running].some(({ alone }) => alone) ? 1 : slots);
      await setImmediate();
      running.delete(turn);
      handBack?.();
    });
    openGate?.();
    await Promise.all(done);
    const ranked = [...asked.entries()].sort(([, a], [, b]) => b.priority - a.priority);
    expect(started).toEqual(ranked.map(([index]) => index));
  });
  await fc.assert(property, { seed: 7 });
});

test("withdraws 50,000 waiters that share a signal, and lets in whoever they held up", async () => {
  const queue = new SlotQueue(2);
  const controller = new AbortController();
  await queue.take({});
  const waiting = Array.from({ length: 50_000 }, (_, priority) =>
    queue.take({ priority, alone: true }, controller.signal),
  );
  const heldUp = queue.take({ priority: -1 });
  controller.abort();
  expect(new Set(await Promise.all(waiting))).toEqual(new Set([undefined]));
  expect(await heldUp).toBeTypeOf("function");
});

test("a slot is free only while nothing waits for it", async () => {
  const queue = new SlotQueue(2);
  const handBack = await queue.take({});
  expect(queue.hasFreeSlot).toBe(true);
  const alone = queue.take({ alone: true });
  expect(queue.hasFreeSlot).toBe(false);
  handBack?.();
  expect(queue.hasFreeSlot).toBe(false);
  (await alone)?.();
  expect(queue.hasFreeSlot).toBe(true);
});
