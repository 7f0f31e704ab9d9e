import { dirname } from "node:path";
import { expect, test, vi } from "vitest";
import { useMachines } from "./testing/machine.ts";

const { open, act, runner } = useMachines();

test("a failure to prepare the runner does not fail later runs", async () => {
  const keep = vi.fn(async () => dirname(runner())).mockRejectedValueOnce(new Error("the disk is full"));
  const sandbox = open({}, { keep });
  await expect(sandbox.run(act("exit 0"))).rejects.toThrow("the disk is full");
  expect(await sandbox.run(act("exit 3"))).toMatchObject({ exitCode: 3 });
});
