import { type Perishable, Steps } from "../cache/steps.ts";
import type { Executable } from "../languages/executable.ts";
import type { Program } from "../model/problem.ts";
import { formatSize, formatTime } from "../model/units.ts";
import type { Measurement, RunSpec } from "../sandbox/spec.ts";
import { killedFromOutside } from "./classify.ts";
import type { Engine } from "./engine.ts";
import { Pace } from "./pace.ts";
import type { ModuleWorker, Reply } from "./worker/module-worker.ts";

export const DEFAULT_JURY_TIME_MS = 20_000;
export const JURY_MEMORY_KIB = 2 * 1024 * 1024;
/** The most that one test's input or answer may hold. */
export const MAX_DATA_BYTES = 2 ** 30;

export type ToolCall = Pick<RunSpec, "stdin" | "stdout" | "folder"> & { args: string[]; read?: string[] };
type Definition = Awaited<ReturnType<ModuleWorker["describe"]>>;

/** A compiled generator, validator, checker or interactor. */
export class Tool {
  readonly program: Program;
  readonly executable: Executable;
  readonly timeMs: number;
  readonly pace = new Pace();
  readonly #engine: Engine;
  readonly #steps = new Map<string, Steps<Perishable>>();
  #worker: Promise<ModuleWorker> | undefined;

  constructor(engine: Engine, program: Program, executable: Executable, timeMs: number) {
    this.#engine = engine;
    this.program = program;
    this.executable = executable;
    this.timeMs = timeMs;
  }

  /** This program's memoised results of one kind. */
  steps<Value extends Perishable>(kind: string): Steps<Value> {
    const steps = this.#steps.get(kind) ?? new Steps(this.#engine.cache.table([kind, this.executable.id, this.timeMs]));
    this.#steps.set(kind, steps);
    return steps as Steps<Value>;
  }

  /** For a module: the process that serves it. */
  worker(): Promise<ModuleWorker> {
    const { sandbox, cache } = this.#engine;
    this.#worker ??= import("./worker/module-worker.ts").then(
      ({ ModuleWorker }) => new ModuleWorker(this.executable, sandbox, () => cache.scratch.path(), this.timeMs),
    );
    return this.#worker;
  }

  /** For a module: what its default export defines. */
  async definition(): Promise<Definition> {
    return this.steps<Definition & Perishable>("describe").get("", async () => (await this.worker()).describe());
  }

  spec({ args, read = [], ...streams }: ToolCall, launch = this.executable.launch(JURY_MEMORY_KIB)): RunSpec {
    return {
      ...launch,
      ...streams,
      argv: [...launch.argv, ...args],
      read: [...launch.read, ...read],
      profile: "tool",
      limits: { cpuMs: this.timeMs, wallMs: this.timeMs, memoryKiB: JURY_MEMORY_KIB, outputBytes: MAX_DATA_BYTES },
    };
  }

  async run(call: ToolCall, signal?: AbortSignal): Promise<Measurement> {
    const measurement = await this.#engine.sandbox.run(this.spec(call), { signal, brief: this.pace.brief });
    this.pace.learn(measurement);
    return measurement;
  }

  /** What cut a run short, if anything did: one of the jury's own limits, or the machine. */
  breach(run: Measurement): string | undefined {
    const { killedFor } = run;
    if (killedFromOutside(run)) return "was killed by SIGKILL";
    if (!killedFor) return undefined;
    if (killedFor === "memory") return `needed more than ${formatSize(JURY_MEMORY_KIB)} of memory`;
    if (killedFor === "output" || killedFor === "folder") return `wrote more than ${formatSize(MAX_DATA_BYTES / 1024)}`;
    if (killedFor === "tasks") return "started too many threads or processes";
    return `did not finish within ${formatTime(this.timeMs)} (limits.jury_time)`;
  }

  async close(): Promise<void> {
    await (await this.#worker)?.close();
  }
}

/** A module's failure in one line, with its place in the source where known. */
export function describeFailure(reply: Extract<Reply<unknown>, { ok: false }>): string {
  return reply.file ? `${reply.message} (at ${reply.file}:${reply.line})` : reply.message;
}
