import { resolve } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import type { RunnerPool } from "./pool.ts";
import { SlotQueue } from "./queue.ts";
import type { Runner } from "./runner.ts";
import { awaitEnd, type Job, type Outcome, runSeries } from "./series.ts";
import type { Interaction, Measurement, Protections, RunSpec, SandboxOptions, Spawned, Turn } from "./spec.ts";

type AbortableTurn = Turn & { signal?: AbortSignal };

export const LONGEST_SERIES = 16;
/** It was asked for ahead of a run that lasts, and may well be cancelled, so all other work goes first. */
const GIVEN_BACK: Turn = { priority: -10 };

/** Runs programs confined and under limits, a few at a time. It does no work until the first is asked for. */
export class Sandbox {
  readonly jobs: number;
  readonly #options: SandboxOptions;
  readonly #queue: SlotQueue;
  #pool: Promise<RunnerPool> | undefined;
  readonly #brief: Job[] = [];
  readonly #processors = new Set<number>();
  #closed = false;

  constructor(options: SandboxOptions) {
    this.jobs = options.jobs;
    this.#options = options;
    this.#queue = new SlotQueue(options.jobs);
  }

  async run(spec: RunSpec, turn: AbortableTurn = {}): Promise<Measurement> {
    return measurementOf(await this.#submit(["run"], [spec], turn), 0);
  }

  /** Runs two programs in one slot, each reading what the other prints. */
  async interact(
    solution: RunSpec,
    interactor: RunSpec,
    turn: AbortableTurn & { transcript?: string } = {},
  ): Promise<Interaction> {
    const transcript = turn.transcript === undefined ? [] : [`transcript=${resolve(turn.transcript)}`];
    const outcome = await this.#submit(["interact", ...transcript], [solution, interactor], { ...turn, brief: false });
    return {
      solution: measurementOf(outcome, 0),
      interactor: measurementOf(outcome, 1),
      endedFirst: outcome?.first === 1 ? "interactor" : "solution",
    };
  }

  /** Starts a long-lived program. It takes no slot: hold one with `slot` while it works. */
  async spawn(spec: Omit<RunSpec, "stdin" | "stdout">): Promise<Spawned> {
    const pool = await this.#openPool();
    return new Promise((started, failed) => {
      const ended: Promise<Measurement> = pool.use(async (runner) => {
        runner.send(["spawn", ...pool.describe(runner, [spec])]);
        const streams = await connect(runner);
        const killer = new AbortController();
        started({ ...streams, kill: () => killer.abort(), ended });
        return measurementOf(await awaitEnd(runner, killer.signal).finally(() => streams.input.destroy()), 0);
      });
      ended.catch(failed);
    });
  }

  async slot<T>(work: () => Promise<T>, turn: Turn = {}): Promise<T> {
    const handBack = await this.#queue.take(turn);
    try {
      return await work();
    } finally {
      handBack?.();
    }
  }

  async protections(): Promise<Protections> {
    try {
      return await (await this.#openPool()).protections();
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      return { landlockAbi: 0, seccomp: false, confined: false, reason: failure.message };
    }
  }

  /** Cancels whatever runs or waits. */
  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#pool)?.close();
  }

  #submit(request: string[], specs: RunSpec[], turn: AbortableTurn): Promise<Outcome | undefined> {
    return new Promise((settle, fail) => {
      const job = { request, specs, signal: turn.signal, settle, fail };
      if (!turn.brief || turn.alone) this.#serve(turn, () => [job]);
      else if (this.#brief.push(job) === 1) this.#serveBrief();
    });
  }

  /** While brief jobs wait, so does one turn for them. It takes along those that have gathered by its start. */
  #serveBrief(): void {
    this.#serve({}, () => {
      const series = this.#brief.splice(0, LONGEST_SERIES);
      if (this.#brief.length > 0) this.#serveBrief();
      return series;
    });
  }

  /** Never fails: its jobs do. */
  async #serve(turn: AbortableTurn, gather: () => Job[]): Promise<void> {
    const handBack = await this.#queue.take(turn, turn.signal);
    const jobs = gather().filter(({ signal, settle }) => !signal?.aborted || settle());
    const giveBack = (job: Job): void => void this.#serve({ ...GIVEN_BACK, signal: job.signal }, () => [job]);
    const processor = this.#takeProcessor();
    // Two programs that take turns hand over several times faster on one processor than across two.
    const pin = (specs: RunSpec[]): RunSpec[] =>
      specs.length > 1 ? specs.map((one) => ({ ...one, processor })) : specs;
    try {
      if (jobs.length === 0) return;
      const pool = await this.#openPool();
      await pool.use((runner) => runSeries(runner, jobs, (specs) => pool.describe(runner, pin(specs)), giveBack));
    } catch (failure) {
      const [first, ...unstarted] = jobs;
      if (this.#closed && failure instanceof Refusal) first?.settle();
      else first?.fail(failure);
      unstarted.forEach(giveBack);
    } finally {
      this.#processors.delete(processor);
      handBack?.();
    }
  }

  /** Counted from this process's id, so that commands that run at once spread out. */
  #takeProcessor(): number {
    let processor = process.pid;
    while (this.#processors.has(processor)) processor++;
    this.#processors.add(processor);
    return processor;
  }

  async #openPool(): Promise<RunnerPool> {
    if (this.#closed) throw new Refusal("sandbox-closed", "The sandbox is closed.");
    this.#pool ??= import("./pool.ts").then(({ RunnerPool }) => new RunnerPool(this.#options));
    return this.#pool;
  }
}

async function connect(runner: Runner): Promise<Pick<Spawned, "input" | "output">> {
  const pipes = await runner.expect("pipes");
  const input = runner.openPipe(pipes.input, "write");
  const output = runner.openPipe(pipes.output, "read");
  // A write fails only because the program has ended, and `ended` tells why.
  input.on("error", () => {});
  runner.send(["proceed"]);
  try {
    await runner.expect("started");
    return { input, output };
  } catch (failure) {
    input.destroy();
    output.destroy();
    throw failure;
  }
}

function measurementOf(outcome: Outcome | undefined, place: number): Measurement {
  const unused = { cpuMs: 0, wallMs: 0, memoryKiB: 0, outputBytes: 0, stderr: "" };
  return outcome?.measurements[place] ?? { exitCode: null, signal: null, killedFor: "cancelled", ...unused };
}
