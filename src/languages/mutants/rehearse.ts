import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "../../cache/scratch.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { SELECTOR } from "./dialect.ts";
import script from "./rehearsal.js?raw";
import { type Schema, switchOn } from "./schema.ts";

const START_MS = 200;

export interface Rehearsal {
  /** The mutant's, in its schema. */
  number: number;
  /** Inputs, a byte to a character, each with the hash that its output should have. */
  runs: { input: string; expected?: string }[];
  /** For each run. */
  limits: { timeMs: number; memoryKiB: number };
  signal?: AbortSignal;
}

/** The stand-ins offer neither the package's data files nor processes, so a program with such needs runs for real. */
export function canRehearse({ executable: { bundle, needs } }: Schema): boolean {
  return (bundle?.endsWith(".cjs") ?? false) && Object.keys(needs).length === 0;
}

/**
 * Node takes far longer to start than a small input takes to solve, so this runs a mutant on many inputs in one
 * confined process, with stand-ins for its streams. Gives the hashes of the outputs, up to the first run that does not
 * go as expected or the end of its time. That is no verdict: only a real run can tell what went wrong, if anything did.
 */
export async function rehearse(
  { sandbox, scratch }: { sandbox: Sandbox; scratch: Scratch },
  schema: Schema,
  { number, runs, limits: { timeMs, memoryKiB }, signal }: Rehearsal,
): Promise<string[]> {
  const folder = scratch.folder();
  const [program, stdin, stdout] = ["rehearsal.cjs", "job.json", "hashes"].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  const { bundle } = schema.executable;
  writeFileSync(program, script);
  writeFileSync(stdin, JSON.stringify({ bundle, selector: SELECTOR, number, cpuMs: Math.ceil(timeMs), runs }));
  const launch = switchOn(schema, number).launch(memoryKiB);
  // Only the end of its time stops a mutant that loops. The original, which does not, may take all that it needs.
  const totalMs = START_MS + timeMs * (number === 0 ? runs.length : 2);
  await sandbox.run(
    {
      ...{ ...launch, stdin, stdout, profile: "solution" },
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
