import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Sandbox } from "./sandbox.ts";
import { MB, type SpecChanges, useMachines } from "./testing/machine.ts";

const { open, folder, act, spec } = useMachines();
let sandbox: Sandbox;
beforeAll(() => {
  sandbox = open({}, { jobs: 8 });
});
const UNTIL_THE_END = "read 100000000";

describe.concurrent.each(["direct", "transcribed"])("%s", (wiring) => {
  function interact(solution: string, interactor: string, changes: SpecChanges = {}, toolChanges = changes) {
    const turn = wiring === "direct" ? {} : { transcript: join(folder(), "transcript") };
    return sandbox.interact(act(solution, changes), act(interactor, { ...toolChanges, profile: "tool" }), turn);
  }

  test("carries a conversation", async () => {
    expect(await interact("ask 2000", `answer 2000 ${UNTIL_THE_END} exit 42`)).toMatchObject({
      solution: { exitCode: 0, killedFor: null },
      interactor: { exitCode: 42, killedFor: null },
      endedFirst: "solution",
    });
  });

  test("carries more than a pipe holds", async () => {
    expect(await interact("flood 3 read 1 exit 5", `read ${3 * MB} print 1`)).toMatchObject({
      solution: { exitCode: 5 },
      interactor: { exitCode: 0 },
    });
  });

  test("always knows whose ending came first", async () => {
    for (let round = 0; round < 30; round++) {
      expect(await interact("ask 5", "answer 2 exit 1")).toMatchObject({
        solution: { exitCode: 91 },
        endedFirst: "interactor",
      });
      expect(await interact("ask 2 raise 11", "answer 5")).toMatchObject({
        solution: { signal: "SIGSEGV" },
        interactor: { exitCode: 91 },
        endedFirst: "solution",
      });
    }
  });

  test("breaks the pipe under a flood, but not under a last line", async () => {
    expect(await interact("flood 50", "read 10 exit 1")).toMatchObject({
      solution: { signal: "SIGPIPE" },
      endedFirst: "interactor",
    });
    expect((await interact(`${UNTIL_THE_END} print 10`, "exit 0")).solution.exitCode).toBe(0);
  });

  test("lets the interactor write to a solution that is gone", async () => {
    expect((await interact("exit 0", "flood 50 exit 1")).interactor.exitCode).toBe(1);
  });

  test("blames the solution when both wait", async () => {
    expect(await interact("answer 1", "answer 1", { limits: { wallMs: 300 } })).toMatchObject({
      solution: { killedFor: "wall" },
      interactor: { exitCode: 91, killedFor: null },
      endedFirst: "solution",
    });
  });

  // With no wall limit, nothing else could end these.
  test.each([
    ["both read", "answer 1", "answer 1"],
    ["both write", "flood 1", "flood 1"],
    ["a child of the interactor reads", "poll -1", "children 1 answer 1"],
  ])("ends a deadlock in which %s", async (_, solution, interactor) => {
    const ended = await interact(solution, interactor, { limits: { wallMs: Infinity } });
    expect(ended).toMatchObject({ solution: { killedFor: "wall" }, endedFirst: "solution" });
  });

  test.each(["sleep 400 print 1", "spin 250 print 1", "print-aside 400", "print-on-alarm 400", "poll 400 print 1"])(
    "sees no deadlock behind `%s`, on either side",
    async (late) => {
      const finished = { exitCode: 0, killedFor: null };
      const [first, second] = [`${late} read 1`, "read 1 print 1"];
      for (const ended of await Promise.all([interact(first, second), interact(second, first)]))
        expect(ended).toMatchObject({ solution: finished, interactor: finished });
    },
  );

  test.each([
    ["flood 50", "serve-sleeping 10", "wall"],
    ["flood 50", "serve-computing 10", "wall"],
    ["print 4000", "serve-sleeping 10", null],
    ["abort 0", "sleep 20000", null],
  ])("after `%s`, does not wait for an interactor's `%s`", async (solution, interactor, killedFor) => {
    expect(await interact(solution, interactor, { limits: { wallMs: 300 } }, { limits: {} })).toMatchObject({
      solution: { killedFor },
      interactor: { stoppedAs: "abandoned" },
    });
  });

  test("ends an interactor that hangs", async () => {
    const { interactor } = await interact("exit 0", "sleep 20000", { limits: { wallMs: 100 } });
    expect(interactor.killedFor).toBe("wall");
  });
});

test("does not hold the interactor's work against the solution", async () => {
  const { solution } = await sandbox.interact(act("ask 1", { limits: { wallMs: 400 } }), act("spin 600 answer 1"));
  expect(solution).toMatchObject({ exitCode: 0, killedFor: null });
});

test("tells an interactor that queries keep busy from one that loops", async () => {
  const against = (script) => sandbox.interact(act("query 100000"), act(script, { limits: { cpuMs: 600 } }));
  expect(await Promise.all([against("serve-computing 10"), against("read 1 spin 5000")])).toMatchObject([
    { solution: { killedFor: "wall" }, interactor: { stoppedAs: "overworked" } },
    { interactor: { killedFor: "cpu" } },
  ]);
});

test("marks each line of the transcript with its speaker, and caps it", async () => {
  const transcript = join(folder(), "transcript");
  await sandbox.interact(act("ask 3"), act("answer 3"), { transcript });
  expect(readFileSync(transcript, "utf8")).toBe("> 0\n< 0\n> 1\n< -1\n> 2\n< -2\n");
  await sandbox.interact(act("flood 3"), act(UNTIL_THE_END), { transcript });
  expect(statSync(transcript).size).toBeLessThan(MB + 100);
  expect(readFileSync(transcript, "utf8").slice(-24)).toBe("\n[the rest is left out]\n");
});

test("refuses an interactor that cannot start", async () => {
  const missing = join(folder(), "missing");
  await expect(sandbox.interact(act("sleep 20000"), spec([missing]))).rejects.toThrow(`cannot start ${missing}`);
});

test("ends a solution that the interactor has rejected, and no other", async () => {
  const against = (words, sleep) => sandbox.interact(act(`sleep ${sleep}`), { ...act(words), rejectingCodes: [43] });
  expect((await against("exit 43", 20000)).solution.killedFor).toBe("rejected");
  expect((await against("exit 42", 100)).solution).toMatchObject({ killedFor: null, exitCode: 0 });
});

test("keeps both sides to the same processor", async () => {
  const report = spec([
    "/bin/sh",
    "-c",
    "while read -r line; do case $line in Cpus_allowed_list*) echo $line >&2; esac; done </proc/self/status",
  ]);
  const { solution, interactor } = await sandbox.interact(report, report);
  expect([solution.stderr, interactor.stderr]).toEqual([
    expect.stringMatching(/^Cpus_allowed_list: \d+\n$/),
    solution.stderr,
  ]);
});
