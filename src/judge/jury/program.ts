import { type Perishable, Steps } from "../../cache/steps.ts";
import type { Executable } from "../../languages/executable.ts";
import type { JuryTool } from "../../model/problem.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { Cancellation } from "../../sandbox/abort.ts";
import type { Measurement, RunSpec, Turn } from "../../sandbox/spec.ts";
import { killedFromOutside } from "../classify.ts";
import type { Services } from "../services.ts";
import { MAX_DATA_BYTES } from "../test.ts";
import type { ModuleWorker, Reply } from "./worker/module-worker.ts";
import type { Description } from "./worker/replies.ts";

export const JURY_MEMORY_KIB = 2 * 1024 * 1024;

export type JuryCall = Pick<RunSpec, "stdin" | "stdout" | "folder"> & { args: string[]; read?: string[] };

/** Why a jury's program gave no result. */
export interface JuryFailure extends Perishable {
  failure: string;
}

/** A compiled generator, validator, checker, interactor or grader: runs it, and remembers its results. */
export class JuryProgram {
  readonly path: string;
  readonly tool: JuryTool;
  readonly executable: Executable;
  readonly services: Services;
  readonly #timeMs: number;
  readonly #steps = new Map<string, Steps<Perishable>>();
  /** After one call runs out of time the others are stopped, so that nobody waits for a second time-out. */
  readonly #timeOut = new AbortController();
  /** Shared with its copies. */
  #worker: { services: Services; started?: Promise<ModuleWorker> };

  constructor(services: Services, tool: JuryTool, executable: Executable, timeMs: number) {
    this.path = tool.program.path;
    this.tool = tool;
    this.executable = executable;
    this.services = services;
    this.#timeMs = timeMs;
    this.#worker = { services };
  }

  /** A copy that keeps its results in another cache. A time-out of the original does not stop the copy. */
  using(services: Services): JuryProgram {
    const copy = new JuryProgram(services, this.tool, this.executable, this.#timeMs);
    copy.#worker = this.#worker;
    return copy;
  }

  /** This program's remembered results of one kind. */
  steps<Value extends Perishable>(kind: string): Steps<Value> {
    const steps =
      this.#steps.get(kind) ?? new Steps(this.services.cache.table([kind, this.executable.id, this.#timeMs]));
    this.#steps.set(kind, steps);
    return steps as Steps<Value>;
  }

  /** For a module: the processes that serve it. */
  worker(): Promise<ModuleWorker> {
    const { sandbox, cache } = this.#worker.services;
    this.#worker.started ??= import("./worker/module-worker.ts").then(
      ({ ModuleWorker }) => new ModuleWorker(this.executable, sandbox, () => cache.scratch.path(), this.#timeMs),
    );
    return this.#worker.started;
  }

  /** What its default export defines. Undefined where it is no module, or cannot be loaded. */
  async definition(): Promise<Description | undefined> {
    if (!this.executable.isModule) return undefined;
    const reply = await this.steps<Reply<Description> & Perishable>("describe").get("", async () =>
      (await this.worker()).describe(),
    );
    return reply.ok ? reply.value : undefined;
  }

  /** One request to a module. */
  async ask<Value>(
    request: (worker: ModuleWorker, signal: AbortSignal) => Promise<Reply<Value>>,
  ): Promise<{ value: Value } | JuryFailure> {
    if (this.#timeOut.signal.aborted) return this.#noteTimeOut();
    const reply = await request(await this.worker(), this.#timeOut.signal);
    if (reply.ok) return reply;
    if (reply.timedOut || this.#timeOut.signal.aborted) return this.#noteTimeOut();
    return { failure: describeFailure(reply), transient: reply.transient };
  }

  /** One run of a process. It is a failure only where a limit or the machine ended it. */
  async run(call: JuryCall, turn?: Turn): Promise<Measurement | JuryFailure> {
    const signal = new Cancellation(turn?.signal, this.#timeOut.signal);
    const run = await this.services.sandbox.run(this.spec(call), { ...turn, signal }).finally(() => signal.release());
    if (turn?.signal?.aborted) return { failure: "was cancelled", transient: true };
    if (run.killedFor === "cancelled" || run.killedFor === "cpu" || run.killedFor === "wall")
      return this.#noteTimeOut();
    const failure = this.describeStop(run);
    return failure ? { failure, transient: true } : run;
  }

  spec({ args, read = [], ...streams }: JuryCall, launch = this.executable.launch(JURY_MEMORY_KIB)): RunSpec {
    return {
      ...launch,
      ...streams,
      argv: [...launch.argv, ...args],
      read: [...launch.read, ...read],
      profile: "tool",
      privateTmp: !this.executable.isModule,
      limits: { cpuMs: this.#timeMs, wallMs: this.#timeMs, memoryKiB: JURY_MEMORY_KIB, outputBytes: MAX_DATA_BYTES },
    };
  }

  /** What ended a run early, if anything did: one of the jury's own limits, or the machine. */
  describeStop(run: Measurement): string | undefined {
    const { killedFor } = run;
    if (killedFromOutside(run)) return "was killed by SIGKILL";
    if (!killedFor) return undefined;
    if (killedFor === "memory") return `needed more than ${formatSize(JURY_MEMORY_KIB)} of memory`;
    if (killedFor === "output" || killedFor === "folder") return `wrote more than ${formatSize(MAX_DATA_BYTES / 1024)}`;
    if (killedFor === "tasks") return "started too many threads or processes";
    return this.#lateness();
  }

  async close(): Promise<void> {
    await (await this.#worker.started)?.close();
  }

  #lateness(): string {
    return `did not finish within ${formatTime(this.#timeMs)} (limits.jury_time)`;
  }

  #noteTimeOut(): JuryFailure {
    const isFirst = !this.#timeOut.signal.aborted;
    this.#timeOut.abort();
    return {
      failure: `${isFirst ? "" : "was stopped, since another call of it "}${this.#lateness()}`,
      transient: true,
    };
  }
}

/** A module's failure in one line, with its place in the source where known. */
export function describeFailure(reply: Extract<Reply<unknown>, { ok: false }>): string {
  return reply.file ? `${reply.message} (at ${reply.file}:${reply.line})` : reply.message;
}
