import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { Refusal } from "../model/diagnostic.ts";
import { RUNNER_FILES } from "./runner-files.ts";
import type { RunnerOptions } from "./spec.ts";

const COMPILERS = ["cc", "gcc", "clang"];
// The runner spends its time in the kernel, so optimising it would only slow the first command.
const FLAGS = ["-std=gnu11", "-O0", "-w", "-pthread"];

/** The path of the runner's executable, compiled unless it is kept already. */
export async function compileRunner(keep: RunnerOptions["keep"]): Promise<string> {
  const digest = createHash("sha256").update(JSON.stringify([process.arch, FLAGS, RUNNER_FILES]));
  return join(await keep(`runner-${digest.digest("hex")}`, compile), "runner");
}

async function compile(into: string): Promise<void> {
  const cwd = join(into, "source");
  await mkdir(cwd);
  await Promise.all(Object.entries(RUNNER_FILES).map(([name, text]) => writeFile(join(cwd, name), text)));
  for (const compiler of COMPILERS) {
    const result = await execa(compiler, [...FLAGS, "runner.c", "-o", "../runner"], {
      cwd,
      reject: false,
      cleanup: false,
    });
    if (result.code === "ENOENT") continue;
    if (!result.failed) return rm(cwd, { recursive: true });
    const cause = result.stderr || result.shortMessage;
    throw new Refusal("sandbox-failed", `${compiler} could not compile the sandbox's runner:\n${cause}`);
  }
  const message = `The sandbox needs a C compiler, and none of ${COMPILERS.join(", ")} is on PATH. Install one.`;
  throw new Refusal("missing-compiler", message);
}
