import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Refusal } from "../model/diagnostic.ts";
import { canConfine, MB, useMachines } from "./testing/machine.ts";
import { openSandbox } from "./testing/open-sandbox.ts";

const { open, folder, file, act, spec } = useMachines();
const confinable = await canConfine();
const unlimited = { cpuMs: Infinity, wallMs: Infinity, memoryKiB: Infinity, outputBytes: Infinity };

/** A run that lasts, and a promise of its being under way. */
function workingFolder(pid: string) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return undefined;
  }
}

function lastingRun() {
  const own = folder();
  const underWay = () => vi.waitUntil(() => existsSync(join(own, "0")), { timeout: 60_000, interval: 5 });
  return { lasting: act("pid 0 file 0 sleep 60000", { folder: own, limits: unlimited }), underWay };
}

test("connects files to the standard streams, replacing old output", async () => {
  const stdout = file("a longer, older text");
  const measured = await open().run(spec(["/bin/cat"], { stdin: file("马\n"), stdout }));
  expect(measured).toMatchObject({ exitCode: 0, outputBytes: 4, stderr: "" });
  expect(readFileSync(stdout, "utf8")).toBe("马\n");
});

test("passes arguments as they are", async () => {
  const { stderr } = await open().run(spec(["/usr/bin/printf", "[%s]", "", "a=b\n", "题 $x"]));
  expect(stderr).toBe("[][a=b\n][题 $x]");
});

describe("a fault of the set-up or the machine is a refusal", () => {
  test.each([
    ["program", { argv: ["/missing/program"] }, "cannot start /missing/program: No such file"],
    ["input", { stdin: "/missing/input" }, "cannot read /missing/input"],
    ["output", { stdout: "/missing/output" }, "cannot write /missing/output"],
    ["folder", { folder: "/missing" }, "cannot open the folder /missing"],
    ["working folder", { cwd: "/missing" }, "cannot enter the working folder"],
    ["argument", { argv: ["/bin/true", "a\0b"] }, "NUL"],
  ])("a bad %s", async (_, changes, message) => {
    const sandbox = open();
    const failure = await sandbox.run(act("exit 0", changes)).catch((thrown) => thrown);
    expect(failure).toBeInstanceOf(Refusal);
    expect(failure.message).toContain(message);
    expect(await sandbox.run(act("exit 3"))).toMatchObject({ exitCode: 3 });
  });

  test("output cut short for want of space", async () => {
    const cutShort = act("print 4096", { stdout: join(folder(), "out") });
    await expect(open({ full: true }).run(cutShort)).rejects.toThrow(/cannot keep what .* wrote: .*quota/i);
    expect(await open().run(cutShort)).toMatchObject({ outputBytes: 4096 });
    expect(readFileSync(cutShort.stdout as string)).toHaveLength(4096);
  });

  test("a crash under a hard stack limit below the memory limit", async () => {
    const sandbox = open({ stack: 8 * MB });
    await expect(sandbox.run(act("recurse 40"))).rejects.toThrow("ulimit -Hs");
    expect(await sandbox.run(act("raise 11"))).toMatchObject({ signal: "SIGSEGV" });
  });

  test("no C compiler", async () => {
    const { sandbox, close } = openSandbox();
    vi.stubEnv("OJPACK_TEST_PROGRAMS", undefined);
    vi.stubEnv("PATH", folder());
    onTestFinished(() => close().then(() => void vi.unstubAllEnvs()));
    await expect(sandbox.run(act("exit 0"))).rejects.toMatchObject({ diagnostic: { code: "missing-compiler" } });
    expect(await sandbox.protections()).toMatchObject({ confined: false, reason: expect.stringContaining("compiler") });
  });
});

describe("modes", () => {
  test("without Landlock, `required` refuses and `auto` runs under limits alone", async () => {
    await expect(open({ landlock: 0 }, { mode: "required" }).run(act("exit 0"))).rejects.toMatchObject({
      diagnostic: { code: "sandbox-unavailable", message: expect.stringContaining("Landlock is missing") },
    });
    const auto = open({ landlock: 0 });
    expect(await auto.protections()).toMatchObject({ landlockAbi: 0, confined: false });
    expect(await auto.run(spec(["/bin/cat", file("open")]))).toMatchObject({ stderr: "open" });
  });

  test.runIf(confinable)("with it, only `off` does not confine", async () => {
    expect(await open().protections()).toMatchObject({ seccomp: true, confined: true });
    expect(await open({}, { mode: "off" }).protections()).toMatchObject({ seccomp: true, confined: false });
  });
});

describe("cancelling", () => {
  test("ends a run, and keeps a waiting one from starting", async () => {
    const sandbox = open({}, { jobs: 1 });
    const { lasting, underWay } = lastingRun();
    const controller = new AbortController();
    const runs = Promise.all([lasting, act("pid 0")].map((run) => sandbox.run(run, { signal: controller.signal })));
    await underWay();
    controller.abort();
    expect(await runs).toMatchObject([
      { killedFor: "cancelled", signal: "SIGKILL" },
      { killedFor: "cancelled", stderr: "" },
    ]);
  });

  test("never reaches the next run", async () => {
    const sandbox = open({}, { jobs: 1 });
    for (let round = 0; round < 50; round++) {
      await sandbox.run(act("exit 0"), { signal: AbortSignal.timeout(round % 3) });
      expect(await sandbox.run(act("sleep 1 exit 7"))).toMatchObject({ exitCode: 7, killedFor: null });
    }
  });

  test("comes with closing", async () => {
    const sandbox = open({}, { jobs: 1 });
    const { lasting, underWay } = lastingRun();
    const runs = Promise.allSettled([sandbox.run(lasting), sandbox.run(lasting)]);
    await underWay();
    const [pid] = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && workingFolder(name) === lasting.folder);
    expect(pid).toBeDefined();
    await sandbox.close();
    expect(existsSync(`/proc/${pid}`)).toBe(false);
    expect(await runs).toMatchObject(Array(2).fill({ reason: { message: "The sandbox is closed." } }));
  });
});

describe("a spawned program", () => {
  test("talks over real pipes and takes no slot", async () => {
    const sandbox = open({}, { jobs: 1 });
    const worker = await sandbox.spawn(spec(["/bin/cat", "/dev/stdin"], { limits: unlimited }));
    expect(await sandbox.run(act("exit 4"))).toMatchObject({ exitCode: 4 });
    const message = "x".repeat(MB);
    worker.input.end(message);
    expect((await text(worker.output)) === message).toBe(true);
    expect(await worker.ended).toMatchObject({ exitCode: 0, killedFor: null });
  });

  test("can be killed, once", async () => {
    const sandbox = open();
    const worker = await sandbox.spawn(act("sleep 60000"));
    worker.kill();
    expect(await worker.ended).toMatchObject({ killedFor: "cancelled" });
    const next = sandbox.run(act("sleep 50"));
    setTimeout(worker.kill, 10);
    expect(await next).toMatchObject({ killedFor: null });
  });

  test("keeps to its limits, and may be written to afterwards", async () => {
    const worker = await open().spawn(act("touch 100 sleep 10000"));
    worker.input.write("x".repeat(MB));
    expect(await worker.ended).toMatchObject({ killedFor: "memory" });
    worker.input.write("late");
    expect(await text(worker.output)).toBe("");
  });

  test("that cannot start is refused", async () => {
    await expect(open().spawn(spec(["/missing"]))).rejects.toThrow("cannot start /missing");
  });

  test("dies with its runner, which is a refusal", async () => {
    const worker = await open().spawn(spec(["/bin/sh", "-c", "echo $PPID; exec sleep 60"]));
    const [runner] = await once(worker.output, "data");
    const closed = once(worker.output, "end");
    process.kill(Number.parseInt(String(runner), 10), "SIGKILL");
    await expect(worker.ended).rejects.toThrow("the runner stopped (SIGKILL)");
    await closed;
  });
});

describe.runIf(confinable)("an output that may come back with the result", () => {
  const printing = (script: string, stdout: string) => spec(["/bin/sh", "-c", script], { stdout, returnsOutput: true });

  test("does so up to its limit, and is a file past it", async () => {
    const [sandbox, outputs] = [open({}, { jobs: 1 }), folder()];
    for (const [place, size] of [4096, 3, 4097, 0, 9000, 1].entries()) {
      const stdout = join(outputs, String(place));
      const { output } = await sandbox.run(printing(`printf %${size}s ''`, stdout));
      expect([output !== undefined, existsSync(stdout)]).toEqual([size <= 4096, size > 4096]);
      expect(String(output ?? readFileSync(stdout))).toBe(" ".repeat(size));
    }
  });

  test("holds what was written through /dev/stdout, and stays apart from stderr", async () => {
    const run = printing("echo long text; echo note >&2; echo new > /dev/stdout", join(folder(), "out"));
    expect(await open().run(run)).toMatchObject({ output: Buffer.from("new\n"), stderr: "note\n" });
  });

  test("is a file where the run is stopped, and leaves nothing for the next", async () => {
    const [sandbox, stdout] = [open({}, { jobs: 1 }), join(folder(), "out")];
    const stopped = await sandbox.run(act("print 9", { stdout, returnsOutput: true, limits: { outputBytes: 5 } }));
    expect([stopped.killedFor, stopped.output, readFileSync(stdout).length]).toEqual(["output", undefined, 6]);
    expect((await sandbox.run(printing(":", stdout))).output).toHaveLength(0);
  });
});
