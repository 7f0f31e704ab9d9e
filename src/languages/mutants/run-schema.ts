import { readFileSync } from "node:fs";
import type { Scratch } from "../../cache/scratch.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Schema } from "./schema.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: no solution prints these
const MARK = /\x01ojpack (\d+)\x02/;
const MOST_OUTPUT_BYTES = 16 * 2 ** 20;
/**
 * A mutant that passes these limits counts as looping. They grow with the original's steps. The step limit is
 * repeatable, and the time limit covers code whose steps are not counted.
 */
const LOOPING = { steps: 20_000, stepsFactor: 100, ms: 40, stepsAMs: 20_000 };

export interface SchemaRequest {
  /** The input's file. */
  stdin: string;
  /** The numbers of the mutants to try. */
  wanted: ReadonlySet<number>;
  /** How many branches the original takes on this input. */
  steps: number;
  memoryKiB: number;
  signal?: AbortSignal;
}

/** Outputs in Latin-1. Undefined stands for a crash or a loop. */
export interface SchemaOutputs {
  original: string | undefined;
  /** Of the wanted mutants that the input reaches. */
  mutants: Map<number, string | undefined>;
  memoryKiB: number;
}

/** Runs the original and many mutants on one input, in one confined run. */
export async function runSchema(
  { sandbox, scratch }: { sandbox: Sandbox; scratch: Scratch },
  { executable, mutants }: Schema,
  { stdin, wanted, steps, memoryKiB, signal }: SchemaRequest,
): Promise<SchemaOutputs> {
  const stdout = scratch.path();
  const launch = executable.launch(memoryKiB);
  const ms = Math.ceil(LOOPING.ms + steps / LOOPING.stepsAMs);
  const env = {
    ...launch.env,
    OJPACK_WANTED: mutants.map((_, number) => Number(wanted.has(number))).join(""),
    OJPACK_STEPS: String(LOOPING.steps + LOOPING.stepsFactor * steps),
    OJPACK_MS: String(ms),
  };
  const cpuMs = ms * (wanted.size + 2);
  const limits = { cpuMs, wallMs: 2 * cpuMs + 1000, memoryKiB: 2 * memoryKiB, outputBytes: MOST_OUTPUT_BYTES };
  const {
    exitCode,
    killedFor,
    memoryKiB: usedKiB,
  } = await sandbox.run({ ...launch, ...executable.needs, env, stdin, stdout, profile: "tool", limits }, { signal });
  const parts = killedFor === "cancelled" ? [] : readFileSync(stdout, "latin1").split(MARK);
  scratch.discard(stdout);
  const outputs = new Map<number, string | undefined>();
  let printed = parts[0];
  for (let at = 1; at < parts.length; at += 4) {
    const [number, own, status, more = ""] = parts.slice(at, at + 4);
    outputs.set(Number(number), status === "0" ? `${printed}${own}` : undefined);
    printed += more;
  }
  return { original: exitCode === 0 && !killedFor ? printed : undefined, mutants: outputs, memoryKiB: usedKiB };
}
