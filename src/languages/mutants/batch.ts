import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "../../cache/scratch.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Executable } from "../executable.ts";
import script from "./batch-script.js?raw";

const START_MS = 200;

export interface BatchRequest {
  /** Inputs in Latin-1, each with the hash that its output should have, if that is known. */
  runs: { input: string; expected?: string }[];
  /** For each run. */
  limits: { timeMs: number; memoryKiB: number };
  signal?: AbortSignal;
}

/**
 * Node takes far longer to start than to solve a small input, so this runs a script on many inputs in one confined
 * process, with imitations of its streams. It gives the hashes of the outputs, up to the first run that does not go as
 * expected. That is no verdict: only a real run can tell what went wrong. A program that is no such script gives none.
 */
export async function runBatch(
  { sandbox, scratch }: { sandbox: Sandbox; scratch: Scratch },
  executable: Executable,
  { runs, limits: { timeMs, memoryKiB }, signal }: BatchRequest,
): Promise<string[]> {
  const { bundle, needs } = executable;
  // The imitations offer neither the package's data files nor processes.
  if (!bundle?.endsWith(".cjs") || Object.keys(needs).length > 0) return [];
  const folder = scratch.folder();
  const program = join(folder, "batch.cjs");
  const stdin = join(folder, "job.json");
  const stdout = join(folder, "hashes");
  writeFileSync(program, script);
  writeFileSync(stdin, JSON.stringify({ bundle, cpuMs: Math.ceil(timeMs), runs }));
  const launch = executable.launch(memoryKiB);
  // Only the time limit stops a mutant that loops. The reference, which has no expected outputs yet, does not loop.
  const totalMs = START_MS + timeMs * (runs[0]?.expected ? 2 : runs.length);
  await sandbox.run(
    {
      ...launch,
      stdin,
      stdout,
      profile: "solution",
      argv: launch.argv.with(-1, program),
      read: [...launch.read, program],
      limits: { cpuMs: totalMs, wallMs: totalMs, memoryKiB, outputBytes: 100 * runs.length },
    },
    { signal },
  );
  const hashes = signal?.aborted ? [] : (readFileSync(stdout, "utf8").match(/^\w{64}$/gm) ?? []);
  scratch.discard(folder);
  return hashes.slice(0, runs.length);
}
