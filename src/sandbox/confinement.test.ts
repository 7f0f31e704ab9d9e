import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Sandbox } from "./sandbox.ts";
import { canConfine, type SpecChanges, USERS, useMachines } from "./testing/machine.ts";

const { open, starter, folder, file, spec, act, program } = useMachines();
const confinable = await canConfine();
const machines = USERS.flatMap((user) => [user, { ...user, name: `${user.name} on Landlock ABI 1`, landlock: 1 }]);
const OWN_CAPABILITIES = readFileSync("/proc/self/status", "utf8").match(/CapEff:.*/)?.[0];
const profiles = ["solution", "tool"] as const;

function errorName(printed: string) {
  if (printed === "0") return "done";
  return Object.entries(constants.errno).find(([, errno]) => errno === Number(printed))?.[0] ?? printed;
}

describe.runIf(confinable).each(machines)("as $name", (machine) => {
  const user = machine.uid ? { uid: machine.uid, gid: machine.uid } : {};
  let confined: Sandbox;
  let free: Sandbox;
  let bystander: ReturnType<typeof execa>;
  beforeAll(() => {
    confined = open(machine, { mode: "required" });
    free = open(machine, { mode: "off" });
    bystander = execa(program("acts"), ["sleep", "600000"], { ...user, reject: false, env: { SECRET: "1" } });
  });
  afterAll(() => void bystander.kill());

  async function attempt(name: string, target: unknown = "", changes: SpecChanges = {}, sandbox = confined) {
    const { stderr, exitCode } = await sandbox.run(spec([program("attempts"), name, String(target)], changes));
    expect(exitCode).toBe(0);
    return errorName(stderr);
  }

  /** The same attempt with no runner at all. */
  async function attemptOutside(name: string, target: unknown) {
    const { stdout } = await execa(program("attempts"), [name, String(target)], { ...user, cwd: folder(machine) });
    return errorName(stdout);
  }

  /** Refused under both profiles, though it works unconfined. */
  async function expectRefusal(name: string, target: unknown, error: string, changes: SpecChanges = {}) {
    for (const profile of profiles) expect(await attempt(name, target, { ...changes, profile })).toBe(error);
    expect(await attempt(name, target, changes, free)).toBe("done");
  }

  test("reads only what it was given", async () => {
    const secret = file("answer", machine);
    await expectRefusal("read", secret, "EACCES");
    await expectRefusal("read", `/proc/self/root${secret}`, "EACCES");
    await expectRefusal("list", dirname(secret), "EACCES", { stdin: secret });
    expect(await attempt("read", secret, { read: [join(folder(), "missing"), dirname(secret)] })).toBe("done");
  });

  test.each([
    ["write", "EACCES"],
    ["truncate", "EPERM"],
    ["truncate-on-open", "EACCES"],
    ["remove", "EACCES"],
    ["rename", "EACCES"],
    ["link", "EXDEV"],
    ["symlink", "EACCES"],
    ["chown", "EPERM"],
    ["lease", "EPERM"],
  ])("cannot %s a file that it may read", async (name, error) => {
    const canary = file("intact", machine);
    await expectRefusal(name, canary, error, { read: [dirname(canary)] });
  });

  test.each(["chmod", "fchmod", "utimes"])("%s fails for a solution and does nothing for a tool", async (name) => {
    const canary = file("intact", machine);
    const before = statSync(canary);
    expect(await attempt(name, canary, { read: [canary] })).toBe("EPERM");
    expect(await attempt(name, canary, { read: [canary], profile: "tool" })).toBe("done");
    const unchanged = { mode: before.mode, mtimeMs: before.mtimeMs };
    expect(statSync(canary)).toMatchObject(unchanged);
    expect(await attempt(name, canary, {}, free)).toBe("done");
    expect(statSync(canary)).not.toMatchObject(unchanged);
  });

  test("writes only where it may", async () => {
    const outside = folder(machine);
    expect(await attempt("create", "own")).toBe("done");
    expect(await attempt("create", join(outside, "allowed"), { write: [outside] })).toBe("done");
    await expectRefusal("create", join(outside, "new"), "EACCES");
    await expectRefusal("unnamed", outside, "EACCES");
    await expectRefusal("write", "/dev/stdin", "EACCES", { stdin: file("input", machine) });
  });

  test("opens the usual devices and its own /proc entry", async () => {
    const streams = { stdin: file("1 2", machine) };
    for (const path of ["/dev/stdin", "/dev/null", "/dev/urandom", "/proc/self/status"]) {
      expect(await attempt("read", path, streams), path).toBe("done");
    }
    for (const path of ["/dev/stderr", "/dev/null"]) expect(await attempt("write", path), path).toBe("done");
    const stdout = join(folder(machine), "out");
    await confined.run(spec(["/bin/sh", "-c", "echo reopened > /dev/stdout"], { stdout }));
    expect(readFileSync(stdout, "utf8")).toBe("reopened\n");
  });

  test("sees nobody else's environment", async () => {
    await expectRefusal("read", `/proc/${bystander.pid}/cmdline`, "EACCES");
    await expectRefusal("read", `/proc/${bystander.pid}/environ`, "EACCES");
    const { stderr } = await confined.run(spec(["/usr/bin/env"], { env: { GIVEN: "1" } }));
    expect(stderr.match(/^\w+/gm)).toEqual(["PATH", "LANG", "HOME", "TMPDIR", "GIVEN"]);
    // The runner itself has more than that to pass on.
    expect((await execa(starter(machine, "/usr/bin/env"))).stdout).toContain("LD_PRELOAD=");
  });

  test("inherits only its three streams", async () => {
    const { stderr } = await confined.run(spec(["/bin/ls", "/proc/self/fd"]));
    expect(stderr).toBe("0\n1\n2\n3\n"); // The last is the listing's own.
    const control = await execa(starter(machine, "/bin/ls"), ["/proc/self/fd"], { lines: true });
    expect(control.stdout).toContain("9");
  });

  test("holds no capability but to read", async () => {
    const { stderr } = await confined.run(spec(["/bin/cat", "/proc/self/status"]));
    expect(stderr).toMatch(/CapPrm:\s0+[04]\nCapEff:\s0+[04]\n/);
    // Only root has any to lose.
    const control = await free.run(spec(["/bin/cat", "/proc/self/status"]));
    expect(control.stderr).toContain(machine.uid ? "CapEff:\t0000000000000000" : OWN_CAPABILITIES);
  });

  test("reaches no socket", async () => {
    const path = join(folder(machine), "socket");
    const tcp = createServer((client) => client.destroy()).listen(0, "127.0.0.1");
    const unix = createServer((client) => client.destroy()).listen(path);
    onTestFinished(() => void [tcp.close(), unix.close()]);
    await Promise.all([once(tcp, "listening"), once(unix, "listening")]);
    chmodSync(path, 0o777);
    await expectRefusal("tcp", (tcp.address() as AddressInfo).port, "EPERM");
    await expectRefusal("unix", path, "EPERM");
  });

  test.each(["signal", "signal-thread", "signal-by-file", "prlimit", "renice", "affinity"])(
    "cannot %s another process",
    (name) => expectRefusal(name, bystander.pid, "EPERM"),
  );

  test.each([
    ["fifo", "EPERM"],
    ["datagram-pair", "EPERM"],
    ["outlive", "EINVAL"],
    ["outlive-with-blank-key", "EINVAL"],
    ["hide", "EINVAL"],
    ["memfd", "ENOSYS"],
    ["shm", "ENOSYS"],
    ["grow-pipe", "EPERM"],
    ["setsid", "EPERM"],
    ["setpgid", "EPERM"],
  ])("is refused %s", (name, error) => expectRefusal(name, "", error));

  test.each([
    ["ptrace", "EPERM"],
    ["peek", "ENOSYS"],
    ["unshare", "ENOSYS"],
    ["io_uring", "ENOSYS"],
    ["keyring", "ENOSYS"],
    ["x32", "ENOSYS"],
    ["xattr", "ENOSYS"],
    ["list-xattr", "ENOTSUP"],
    ["file-ioctl", "ENOTTY"],
    ["reserve", "ENOTSUP"],
  ])("is refused %s", async (name, error) => {
    const canary = file("intact", machine);
    const target = name === "ptrace" || name === "peek" ? bystander.pid : canary;
    for (const profile of profiles) expect(await attempt(name, target, { profile, read: [canary] })).toBe(error);
    // Kernels, containers and file systems often refuse these themselves, and then no control can succeed.
    const outside = await attemptOutside(name, target);
    expect(await attempt(name, target, {}, free)).toBe(outside);
  });

  test("makes no 32-bit call", async () => {
    const { stderr, signal } = await confined.run(spec([program("attempts"), "i386"]));
    // A kernel built without such calls sends the signal.
    expect(signal ?? Number(stderr)).toBeOneOf([constants.errno.ENOSYS, "SIGSEGV"]);
    const control = await free.run(spec([program("attempts"), "i386"]));
    if (process.arch === "x64") expect(control.signal ?? control.stderr).toBe(signal ?? "0");
  });

  test("forks only as a tool", async () => {
    expect(await attempt("fork")).toBe("EPERM");
    expect(await attempt("fork", "", { profile: "tool" })).toBe("done");
    expect(await attempt("fork", "", {}, free)).toBe("done");
  });

  test("may do the harmless things that solutions do", async () => {
    expect(await attempt("raise-stack")).toBe("done");
    expect(await confined.run(act("pause 0 threads 4"))).toMatchObject({ exitCode: 0, killedFor: null });
    expect(await confined.run(act("abort 0"))).toMatchObject({ exitCode: null, signal: "SIGABRT" });
    expect(await confined.run(act("raise 8"))).toMatchObject({ signal: "SIGFPE", killedFor: null });
  });

  test.each(["tmpfiles 2", "share 40 share 40", "open 1000", "own-limit 0", "pipes 30 socket-pairs 30"])(
    "may do `%s`",
    async (script) => {
      for (const profile of script.startsWith("share") ? (["solution"] as const) : profiles) {
        const measured = await confined.run(act(script, { profile }));
        expect(measured).toMatchObject({ exitCode: 0, killedFor: null });
        expect(measured.memoryKiB).toBeLessThan(64 * 1024);
      }
    },
  );

  test("hides no memory in shared mappings or pipes", async () => {
    const hiding = "hide-shared 40 touch 40";
    expect(await confined.run(act(`${hiding} sleep 10000`))).toMatchObject({ killedFor: "memory" });
    expect((await free.run(act(hiding))).memoryKiB).toBeLessThan(64 * 1024);
    for (const script of ["pipes 70", "socket-pairs 70"]) {
      expect(await confined.run(act(script))).toMatchObject({ exitCode: 93 });
      expect(await free.run(act(script))).toMatchObject({ exitCode: 0 });
    }
  });

  test("refuses what it cannot watch, where the runner gets no seccomp listener", async () => {
    const sandbox = open({ ...machine, listened: true }, { mode: "required" });
    expect(await attempt("shared-map", "", {}, sandbox)).toBe("EPERM");
    expect(await attempt("shared-map", "", {}, free)).toBe("done");
    expect(await sandbox.run(act("pipes 30"))).toMatchObject({ exitCode: 0 });
    expect(await sandbox.run(act("pipes 70"))).toMatchObject({ exitCode: 93 });
  });

  test("starts, confined, where the C library is musl", async () => {
    const sandbox = open({ ...machine, musl: true }, { mode: "required" });
    expect(await attempt("outlive", "", {}, sandbox)).toBe("EINVAL");
  });

  test("compiles, without a file that the compiler was not given", async () => {
    const secret = file("hidden words", machine);
    const compile = async (text: string, sandbox = confined) => {
      const [source, own] = [file(text, machine), folder(machine)];
      const changes = { profile: "tool" as const, folder: own, read: [source], limits: { memoryKiB: 512 * 1024 } };
      const { exitCode, stderr } = await sandbox.run(spec(["/usr/bin/cc", "-xc", source], changes));
      return { exitCode, stderr, linked: existsSync(join(own, "a.out")) };
    };
    expect(await compile("int main(void) { return 0; }")).toEqual({ exitCode: 0, stderr: "", linked: true });
    const { stderr } = await compile(`#include "${secret}"`);
    expect(stderr).toContain("Permission denied");
    expect(stderr).not.toContain("hidden words");
    expect((await compile(`#include "${secret}"`, free)).stderr).toContain("hidden words");
  });

  test("cannot list a hidden folder inside the system's", async () => {
    const hiding = open(machine, { hidden: ["/usr/include/sys", "/usr/include/net"] });
    for (const sandbox of [confined, free]) expect(await attempt("list", "/usr/include/net", {}, sandbox)).toBe("done");
    expect(await attempt("list", "/usr/include/net", {}, hiding)).toBe("EACCES");
    expect(await attempt("read", "/usr/include/stdio.h", {}, hiding)).toBe("done");
  });
});
