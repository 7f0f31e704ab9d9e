import { chmodSync, chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import type { RunLimits, RunSpec } from "../spec.ts";
import { openSandbox, type TestSandbox } from "./open-sandbox.ts";

/** How the runner's machine differs from the real one. */
export interface Machine {
  uid?: number;
  /** 0 for a kernel without Landlock. */
  landlock?: number;
  /** A hard limit in bytes. */
  stack?: number;
  /** The user's disk quota is used up. */
  full?: boolean;
  /** As in musl 1.2.5, `clone` drops the arguments that its flags do not call for. */
  musl?: boolean;
  /** As in a container that has a seccomp listener of its own. */
  listened?: boolean;
  /** A step towards a user namespace that fails, as in most containers. */
  refused?: "unshare" | "setns";
}

const PROGRAMS = process.env.OJPACK_TEST_PROGRAMS as string;

export const MB = 2 ** 20;
export const USERS: (Machine & { name: string })[] =
  process.getuid?.() === 0 ? [{ name: "root" }, { name: "an ordinary user", uid: 65534 }] : [{ name: "this user" }];

/** Opens sandboxes on simulated machines, and closes them after the test file. */
export function useMachines() {
  const { root, close } = openSandbox();
  const opened: TestSandbox[] = [];
  const program = (name: string) => join(PROGRAMS, name);
  const runner = program("runner");
  chmodSync(root, 0o755);

  afterAll(async () => {
    await Promise.all(opened.map((sandbox) => sandbox.close()));
    await close();
  });

  function own(path: string, { uid }: Machine) {
    if (uid) chownSync(path, uid, uid);
    return path;
  }

  const folder = (machine: Machine = {}) => own(mkdtempSync(join(root, "folder-")), machine);

  /** For one test. Thousands of files are made much faster there than on a disk. */
  function memoryFolder(machine: Machine) {
    const path = mkdtempSync("/dev/shm/ojpack-");
    onTestFinished(() => rmSync(path, { recursive: true }));
    return own(path, machine);
  }

  function file(text: string | Buffer, machine: Machine = {}) {
    const path = join(folder(machine), "file");
    writeFileSync(path, text);
    return own(path, machine);
  }

  /** A script that starts `executable` on the machine. It leaves a descriptor open, as users' shells do. */
  function starter(machine: Machine, executable: string) {
    const path = join(folder(), "runner");
    const settings = (["uid", "landlock", "stack", "full", "musl", "listened", "refused"] as const)
      .filter((key) => machine[key] !== undefined)
      .map((key) => `MACHINE_${key.toUpperCase()}=${machine[key]}`);
    const script = `#!/bin/sh\n${settings.join(" ")} LD_PRELOAD='${program("machine")}' exec '${executable}' "$@" 9</\n`;
    writeFileSync(path, script, { mode: 0o755 });
    return path;
  }

  function open(machine: Machine = {}, options: Parameters<typeof openSandbox>[0] = {}) {
    const kept = dirname(starter(machine, runner));
    const made = openSandbox({ hidden: [], scratchFolder: () => folder(machine), keep: async () => kept, ...options });
    opened.push(made);
    return made.sandbox;
  }

  function spec(argv: string[], changes: SpecChanges = {}): RunSpec {
    const limits = { cpuMs: 20_000, wallMs: 20_000, memoryKiB: 64 * 1024, outputBytes: 8 * MB, ...changes.limits };
    return { argv, profile: "solution", ...changes, read: [argv[0] as string, ...(changes.read ?? [])], limits };
  }

  /** A run of acts.c. */
  const act = (script: string, changes?: SpecChanges) => spec([program("acts"), ...script.split(" ")], changes);

  return { open, starter, folder, memoryFolder, file, spec, act, program, runner: () => runner };
}

export type SpecChanges = Partial<Omit<RunSpec, "limits">> & { limits?: Partial<RunLimits> };

/** Whether this kernel can confine. In CI the tests that need it run regardless. */
export async function canConfine() {
  if (process.env.CI) return true;
  const { sandbox, close } = openSandbox();
  const { confined } = await sandbox.protections();
  await close();
  return confined;
}
