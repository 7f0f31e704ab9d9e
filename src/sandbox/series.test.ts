import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.ts";
import { useMachines } from "./testing/machine.ts";

class AlwaysInSeries extends Scheduler {
  seriesLength = () => 16;
}

const { act, spec, ...machines } = useMachines();
const open = () => machines.open({}, { scheduler: new AlwaysInSeries(2) });

test("each brief run gets its own result, whichever of them last, print much or are cancelled", async () => {
  const sandbox = open();
  const run = fc.record({
    prelude: fc.constantFrom("", "", "", "sleep 9 ", "sleep 25 ", "print 20000 "),
    cancelAfterMs: fc.option(fc.nat(30), { freq: 2 }),
  });
  const property = fc.asyncProperty(fc.array(run, { minLength: 2, maxLength: 40, size: "max" }), async (runs) => {
    const measured = await Promise.all(
      runs.map(({ prelude, cancelAfterMs }, place) => {
        const signal = cancelAfterMs === null ? undefined : AbortSignal.timeout(cancelAfterMs);
        return sandbox.run(act(`${prelude}exit ${place}`), { signal });
      }),
    );
    for (const [place, { exitCode, killedFor }] of measured.entries()) {
      if (killedFor === "cancelled") expect(runs[place]?.cancelAfterMs).not.toBeNull();
      else expect({ exitCode, killedFor }).toEqual({ exitCode: place, killedFor: null });
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 20 });
});

test("one that lasts holds up neither those before it nor those behind, and can be cancelled", async () => {
  const sandbox = open();
  const controller = new AbortController();
  const endless = { limits: { wallMs: Infinity } };
  const before = sandbox.run(act("exit 1"));
  const lasting = sandbox.run(act("sleep 600000", endless), { signal: controller.signal });
  const behind = [2, 3].map((code) => sandbox.run(act(`exit ${code}`)));
  expect(await Promise.all([before, ...behind])).toMatchObject([{ exitCode: 1 }, { exitCode: 2 }, { exitCode: 3 }]);
  controller.abort();
  expect(await lasting).toMatchObject({ killedFor: "cancelled", signal: "SIGKILL" });
});

test("a fault of the set-up fails only its own run", async () => {
  const sandbox = open();
  const specs = [act("exit 1"), spec(["/missing"]), act("exit 3")];
  expect(await Promise.allSettled(specs.map((one) => sandbox.run(one)))).toMatchObject([
    { value: { exitCode: 1 } },
    { reason: { message: expect.stringContaining("cannot start /missing") } },
    { value: { exitCode: 3 } },
  ]);
});

test("none sees what the one before it left", async () => {
  const sandbox = open();
  const runs = [act("empty-files 2"), spec(["/bin/ls", "-A"])].map((one) => sandbox.run(one));
  expect(await Promise.all(runs)).toMatchObject([{ exitCode: 0 }, { exitCode: 0, stderr: "" }]);
});

test("closing one call does not wait for the slots that another call holds", async () => {
  const scheduler = new AlwaysInSeries(1);
  const sandbox = machines.open({}, { scheduler });
  const freeSlot = await scheduler.takeSlot({});
  const waiting = sandbox.run(act("exit 0")).catch((cause) => cause.message);
  const closed = sandbox.close().then(() => waiting);
  const outcome = await Promise.race([closed, setTimeout(5000, "still waiting", { ref: false })]);
  freeSlot?.();
  expect(outcome).toBe("The sandbox is closed.");
});
