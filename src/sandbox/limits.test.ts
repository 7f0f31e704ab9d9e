import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Sandbox } from "./sandbox.ts";
import { canConfine, MB, type SpecChanges, USERS, useMachines } from "./testing/machine.ts";

const { open, folder, memoryFolder, file, spec, act, program } = useMachines();
const confinable = await canConfine();
const machines = [...USERS, { name: "a user without Landlock", landlock: 0 }];

describe.each(machines)("as $name", (machine) => {
  let sandbox: Sandbox;
  beforeAll(() => {
    sandbox = open(machine);
  });
  const run = (script: string, changes?: SpecChanges) => sandbox.run(act(script, changes));
  const reason = async (script: string, changes?: SpecChanges) => (await run(script, changes)).killedFor;
  const finished = { exitCode: 0, signal: null, killedFor: null };

  test("tells an exit code from a signal", async () => {
    expect(await run("exit 127")).toMatchObject({ exitCode: 127, signal: null, killedFor: null });
    expect(await run("raise 9")).toMatchObject({ exitCode: null, signal: "SIGKILL", killedFor: null });
  });

  test("measures CPU time, and not sleep", async () => {
    const { cpuMs, wallMs } = await run("spin 50 sleep 300");
    expect(cpuMs).toBeGreaterThan(49);
    expect(wallMs - cpuMs).toBeGreaterThan(250);
  });

  test.each([
    ["one thread", "spin 5000", "solution"],
    ["two threads", "spin-aside 90 spin 90 sleep 5000", "solution"],
    ["children side by side", "children 3 spin 60 sleep 5000", "tool"],
    ["children in turn", "in-turn 100 spin 30", "tool"],
  ] as const)("ends %s for CPU time", async (_, script, profile) => {
    const { killedFor, cpuMs } = await run(script, { profile, limits: { cpuMs: 120 } });
    expect(killedFor).toBe("cpu");
    expect(cpuMs).toBeGreaterThan(120);
  });

  test.each(["sleep 20000", "raise 19"])("ends `%s` by the wall clock", async (script) => {
    expect(await reason(script, { limits: { wallMs: 100 } })).toBe("wall");
  });

  test("counts resident memory only", async () => {
    const small = await run("reserve 1000");
    const large = await run("reserve 1000 touch 40");
    expect([small, large]).toMatchObject([finished, finished]);
    expect(small.memoryKiB).toBeLessThan(8 * 1024);
    expect((large.memoryKiB - small.memoryKiB) / 1024).toBeCloseTo(40, -1);
  });

  test.each([
    ["its heap", "touch 100", "solution"],
    ["a thread that outlives the first", "end-first-thread 0 sleep 30 touch 100", "solution"],
    ["page tables", "tables 80", "solution"],
    ["several processes", "children 3 touch 30", "tool"],
  ] as const)("ends it for memory in %s", async (_, script, profile) => {
    expect(await reason(`${script} sleep 10000`, { profile })).toBe("memory");
  });

  test("gives the stack all of the memory, and sees recursion past it as memory", async () => {
    expect(await run("recurse 56")).toMatchObject(finished);
    expect((await run("recurse 200")).memoryKiB).toBeGreaterThan(64 * 1024);
  });

  test("starts threads however large the stack may be", async () => {
    for (const memoryKiB of [2 ** 32, Infinity]) {
      expect(await run("threads 8", { limits: { memoryKiB } })).toMatchObject(finished);
    }
  });

  test("stops output at the limit, whatever the program makes of that", async () => {
    const changes = { stdout: join(folder(machine), "out"), limits: { outputBytes: 1000 } };
    expect(await run("print 1000", changes)).toMatchObject({ ...finished, outputBytes: 1000 });
    for (const script of ["print 1001", "flood 20", "ignore 25 flood 20", "ignore 25 flood 1 sleep 10000"]) {
      expect(await reason(script, changes), script).toBe("output");
      expect(statSync(changes.stdout).size).toBe(1001);
    }
    expect(await reason("ignore 25 file 2", changes)).toBe("output");
  });

  test("keeps both ends of a flood on stderr", async () => {
    const measured = await run("flood-stderr 100");
    expect(measured).toMatchObject(finished);
    expect(measured.stderr.replaceAll("\0", "")).toBe(`first\n[${100 * MB + 9 - 16384} bytes left out]\nlast`);
  });

  const small = { limits: { outputBytes: 2 * MB, folderBytes: 4 * MB } };
  test.each(["files 8", "files 8 sleep 10000", "lock 0 files 8", "nest 3000", "empty-files 20100"])(
    "ends `%s` for its folder, and empties that",
    async (script) => {
      const own = script.startsWith("empty-files") ? memoryFolder(machine) : folder(machine);
      expect(await reason(script, { ...small, folder: own })).toBe("folder");
      expect(readdirSync(own)).toEqual([]);
    },
  );

  test("counts growth only, in its own folder and the others that it may write", async () => {
    const [own, other] = [folder(machine), folder(machine)];
    expect(await run("files 8", { folder: own })).toMatchObject(finished);
    expect(await run("exit 0", { ...small, folder: own })).toMatchObject(finished);
    expect(await reason("files 8", { ...small, write: [other], cwd: other })).toBe("folder");
  });

  // Only a confined program is kept from making such files elsewhere.
  test.runIf(confinable).each("landlock" in machine ? [] : ["unlinked 8", "mapped 24", "tmpfiles 8"])(
    "counts `%s`",
    async (script) => {
      expect(await reason(`${script} sleep 10000`, small)).toBe("folder");
    },
  );

  test("starts each run in an empty folder", async () => {
    expect(await run("files 1 lock 0 nest 5 files 1")).toMatchObject(finished);
    const listing = await sandbox.run({ ...act(""), argv: ["/bin/ls", "-A"] });
    expect(listing).toMatchObject({ ...finished, stderr: "" });
  });

  test("bounds threads and processes", async () => {
    const limits = { memoryKiB: 2048 * 1024 };
    expect(await reason("threads 600 sleep 10000", { limits })).toBe("tasks");
    expect(await reason("children 600 sleep 10000", { limits, profile: "tool" })).toBe("tasks");
  });

  test("leaves no child behind", async () => {
    const measured = await run("orphan 0 setsid 0 pid 0 file 0 sleep 20000", { profile: "tool" });
    expect(measured).toMatchObject({ ...finished, stderr: expect.stringMatching(/^\d+\n$/) });
    expect(existsSync(`/proc/${measured.stderr.trim()}`)).toBe(false);
  });
});

test("does not count the wait for a busy processor", async () => {
  // Unconfined, so that all twelve can keep to one processor, where together they need twice the limit.
  const sandbox = open({}, { mode: "off", jobs: 12 });
  const crowd = Array.from({ length: 12 }, () => sandbox.run(act("pin 0 spin 80", { limits: { wallMs: 480 } })));
  expect((await Promise.all(crowd)).map(({ killedFor }) => killedFor)).toEqual(Array(12).fill(null));
});

test.runIf(confinable)("ends a program whose open files it cannot see", async () => {
  const machine = USERS.at(-1);
  const unreadable = file(readFileSync(program("acts")), machine);
  chmodSync(unreadable, 0o111);
  expect(await open(machine).run(spec([unreadable, "sleep", "10000"]))).toMatchObject({ killedFor: "folder" });
});
