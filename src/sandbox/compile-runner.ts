import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { Refusal } from "../model/diagnostic.ts";
import capture from "./runner/capture.c?raw";
import folder from "./runner/folder.c?raw";
import job from "./runner/job.c?raw";
import landlock from "./runner/landlock.c?raw";
import launch from "./runner/launch.c?raw";
import limits from "./runner/limits.c?raw";
import link from "./runner/link.c?raw";
import main from "./runner/main.c?raw";
import processes from "./runner/processes.c?raw";
import protocol from "./runner/protocol.c?raw";
import runnerHeader from "./runner/runner.h?raw";
import seccomp from "./runner/seccomp.c?raw";
import spawner from "./runner/spawner.c?raw";
import supervise from "./runner/supervise.c?raw";
import syscallsHeader from "./runner/syscalls.h?raw";
import type { SandboxOptions } from "./spec.ts";

const SOURCES = {
  capture,
  folder,
  job,
  landlock,
  launch,
  limits,
  link,
  main,
  processes,
  protocol,
  seccomp,
  spawner,
  supervise,
};
const COMPILERS = ["cc", "gcc", "clang"];
// It spends its time in the kernel, so optimising would only slow the first command.
const FLAGS = ["-std=gnu11", "-O0", "-w", "-pthread"];

/** The path of the runner's executable, compiled unless it is kept already. */
export async function compileRunner(keep: SandboxOptions["keep"]): Promise<string> {
  // One translation unit reads the system's headers once.
  const files = {
    "runner.h": runnerHeader,
    "syscalls.h": syscallsHeader,
    "runner.c": Object.values(SOURCES).join("\n"),
  };
  const digest = createHash("sha256").update(JSON.stringify([process.arch, FLAGS, files]));
  return join(await keep(`runner-${digest.digest("hex")}`, (into) => compile(files, into)), "runner");
}

async function compile(files: Record<string, string>, into: string): Promise<void> {
  const cwd = join(into, "source");
  await mkdir(cwd);
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(cwd, name), text)));
  for (const compiler of COMPILERS) {
    const result = await execa(compiler, [...FLAGS, "runner.c", "-o", "../runner"], { cwd, reject: false });
    if (result.code === "ENOENT") continue;
    if (!result.failed) return rm(cwd, { recursive: true });
    const cause = result.stderr || result.shortMessage;
    throw new Refusal("sandbox-failed", `${compiler} could not compile the sandbox's runner:\n${cause}`);
  }
  const message = `The sandbox needs a C compiler, and none of ${COMPILERS.join(", ")} is on PATH. Install one.`;
  throw new Refusal("missing-compiler", message);
}
