import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Sandbox } from "./sandbox.ts";
import { MB, type SpecChanges, USERS, useMachines } from "./testing/machine.ts";

const { open, folder, memoryFolder, file, spec, act, program } = useMachines();
const available = process.env.CI || (await open().protections()).privateTmp;
const machines = USERS.flatMap((user) => [user, { ...user, name: `${user.name} on Landlock ABI 1`, landlock: 1 }]);
const JURY = { profile: "tool", privateTmp: true } as const;
const shell = (script: string, changes?: SpecChanges) => spec(["/bin/sh", "-c", script], { ...JURY, ...changes });

describe.runIf(available).each(machines)("a private /tmp, as $name", (machine) => {
  // In the machine's /tmp, wherever TMPDIR points. Anyone may write there, so only the sandbox keeps a program out.
  let shared: string;
  let canary: string;
  let confined: Sandbox;
  let free: Sandbox;
  beforeAll(() => {
    shared = mkdtempSync("/tmp/ojpack-canary-");
    canary = join(shared, "canary");
    writeFileSync(canary, "intact");
    for (const path of [shared, canary]) chmodSync(path, 0o777);
    confined = open(machine, { mode: "required", jobs: 1 });
    free = open(machine, { mode: "off" });
  });
  afterAll(() => rmSync(shared, { recursive: true }));

  /** A name directly in /tmp that nothing else uses. */
  function newName(ending: string) {
    onTestFinished(() => rmSync(`${shared}-${ending}`, { force: true }));
    return `${shared}-${ending}`;
  }

  test("takes files, only for a program that asks", async () => {
    const script = 'name=$(mktemp -p /tmp) && echo kept > "$name" && cat "$name"';
    expect(await confined.protections()).toMatchObject({ privateTmp: true });
    expect(await confined.run(shell(script))).toMatchObject({ exitCode: 0, stderr: "kept\n" });
    expect((await confined.run(shell(script, { privateTmp: false }))).stderr).toContain("Permission denied");
    const solution = spec([program("attempts"), "create", newName("solution")]);
    expect((await confined.run(solution)).stderr).toBe("13");
  });

  test("leaves nothing for the machine or the next run", async () => {
    const name = newName("left");
    const [write, find] = [shell(`echo > ${name}`), shell(`test -e ${name}`)];
    expect(await confined.run(write)).toMatchObject({ exitCode: 0 });
    expect(existsSync(name)).toBe(false);
    expect(await confined.run(find)).toMatchObject({ exitCode: 1 });
    await free.run(write);
    expect(await free.run(find)).toMatchObject({ exitCode: 0 });
  });

  test("is not shared by runs side by side", async () => {
    const name = newName("beside");
    const isSeen = async (sandbox: Sandbox) => {
      const writer = await sandbox.spawn(shell(`echo > ${name}; echo written; cat`));
      await writer.output[Symbol.asyncIterator]().next();
      const { exitCode } = await sandbox.run(shell(`test -e ${name}`));
      writer.input.end();
      await writer.ended;
      return exitCode === 0;
    };
    expect([await isSeen(confined), await isSeen(free)]).toEqual([false, true]);
  });

  test("is the interactor's alone", async () => {
    const name = newName("interactor");
    const solution = spec(["/bin/sh", "-c", `read line; test -e ${name}`]);
    const interactor = shell(`echo > ${name} && echo written && cat`);
    const [apart, together] = [
      await confined.interact(solution, interactor),
      await free.interact(solution, interactor),
    ];
    expect(apart).toMatchObject({ solution: { exitCode: 1 }, interactor: { exitCode: 0 } });
    expect(together.solution.exitCode).toBe(0);
  });

  test("opens nothing more of the machine's /tmp", async () => {
    const given = join(shared, "given");
    writeFileSync(given, "given");
    chmodSync(given, 0o666);
    expect((await confined.run(shell(`cat ${given}`, { read: [given] }))).stderr).toBe("given");
    const viewed = `/proc/fs${realpathSync(canary)}`;
    for (const script of [`cat ${canary}`, `cat ${viewed}`, `ls ${shared}/`, `: >> ${given}`, `: > ${shared}/new`]) {
      const { stderr } = await confined.run(shell(script, { read: [given] }));
      expect(stderr, script).toContain("Permission denied");
      expect(await free.run(shell(script.replace(viewed, canary))), script).toMatchObject({ exitCode: 0 });
    }
  });

  test("does not follow its links when it is emptied", async () => {
    await confined.run(shell(":", { write: [shared] }));
    expect(readFileSync(canary, "utf8")).toBe("intact");
    expect((await confined.run(shell("ls /tmp"))).stderr).not.toContain(basename(shared));
    expect((await confined.run(shell("ls /tmp", { read: [canary] }))).stderr).toContain(basename(shared));
  });

  test("keeps in reach what the program was given, through any links", async () => {
    const elsewhere = memoryFolder(machine);
    writeFileSync(join(elsewhere, "canary"), "intact");
    const link = (path: string, target: string) => {
      symlinkSync(target, path);
      return path;
    };
    const hop = link(newName("hop"), shared);
    const places = [
      hop,
      link(join(elsewhere, "in"), hop),
      link(join(shared, "out"), relative(realpathSync(shared), elsewhere)),
      `/usr/..${shared}`,
    ];
    for (const place of places) {
      const { stderr } = await confined.run(shell(`cat ${place}/canary`, { read: [`${place}/canary`] }));
      expect(stderr, place).toBe("intact");
    }
  });

  test("keeps its own folder and its working folder", async () => {
    const [own, data] = [folder(machine), file("data", machine)];
    const script = `cat file "$(pwd -P)/file" > ${own}/copy`;
    await confined.run(shell(script, { folder: own, cwd: dirname(data), read: [dirname(data)] }));
    expect(readFileSync(join(own, "copy"), "utf8")).toBe("datadata");
  });

  test("counts towards the bounds on folders, together with the program's own", async () => {
    const changes = { ...JURY, limits: { folderBytes: 5 * MB } };
    const ending = async (script: string) => (await confined.run(act(script, changes))).killedFor;
    expect(await ending("files 3 enter-tmp 0 files 3")).toBe("folder");
    expect(await ending("enter-tmp 0 files 6 sleep 10000")).toBe("folder");
    expect(await ending("enter-tmp 0 nest 40")).toBe("folder");
    expect(await ending("enter-tmp 0 lock 0 files 3")).toBeNull();
    expect(await ending("enter-tmp 0 files 3")).toBeNull();
  });

  test("gives no capability, and keeps the user's ids and root's right to read", async () => {
    const script = "id -u; id -g; grep -E 'CapPrm|CapEff|CapAmb|NoNewPrivs|Seccomp:' /proc/$$/status";
    const [inside, outside] = [
      await confined.run(shell(script)),
      await confined.run(shell(script, { privateTmp: false })),
    ];
    expect(inside.stderr).toMatch(/CapEff:\s0+[04]\n/);
    expect(inside.stderr).toBe(outside.stderr);
    const closed = file("closed", process.getuid?.() === 0 ? { uid: 65534 } : {});
    expect((await confined.run(shell(`cat ${closed}`, { read: [closed] }))).stderr).toBe("closed");
    for (const name of ["unshare", "drop-capabilities"]) {
      expect((await confined.run(spec([program("attempts"), name], JURY))).stderr).toBe("38");
      expect((await free.run(spec([program("attempts"), name], JURY))).stderr).toBe("0");
    }
  });

  test.each(["unshare", "setns"] as const)(
    "is missing where the kernel refuses %s, and programs still run",
    async (refused) => {
      const sandbox = open({ ...machine, refused }, { mode: "required" });
      expect((await sandbox.run(shell(`cat ${canary}`, { read: [canary] }))).stderr).toBe("intact");
      expect((await sandbox.run(shell(`: > ${newName(refused)}`))).stderr).toContain("Permission denied");
      expect(await sandbox.isTmpClosed()).toBe(true);
      expect(await sandbox.protections()).toMatchObject({ confined: true, privateTmp: false });
      expect(await open({ ...machine, refused }, { mode: "off" }).isTmpClosed()).toBe(false);
    },
  );
});
