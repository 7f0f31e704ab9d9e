import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Runners, Sandbox } from "../sandbox.ts";
import { Scheduler } from "../scheduler.ts";
import type { RunnerOptions } from "../spec.ts";

export interface TestSandbox {
  sandbox: Sandbox;
  /** A temporary folder for the test's own files. Confined programs cannot read it unless told that they may. */
  root: string;
  /** Closes the sandbox and removes `root`. */
  close(): Promise<void>;
}

/** A sandbox on a temporary folder. It confines wherever the kernel can. */
export function openSandbox({
  jobs = 2,
  scheduler = new Scheduler(jobs),
  hidden,
  ...options
}: Partial<RunnerOptions> & { jobs?: number; scheduler?: Scheduler; hidden?: string[] } = {}): TestSandbox {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ojpack-sandbox-")));
  const runners = new Runners({
    mode: "auto",
    scratchFolder: () => mkdtempSync(join(root, "scratch-")),
    async keep(key, make) {
      // Under vitest, programs.ts has compiled the runner already.
      if (process.env.OJPACK_TEST_PROGRAMS) return process.env.OJPACK_TEST_PROGRAMS;
      const folder = mkdtempSync(join(root, key));
      await make(folder);
      return folder;
    },
    ...options,
  });
  const sandbox = new Sandbox(scheduler, runners, hidden ?? [root]);
  async function close() {
    await sandbox.close();
    await runners.close();
    rmSync(root, { recursive: true, force: true });
  }
  return { sandbox, root, close };
}
