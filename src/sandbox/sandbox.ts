import { resolve } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import { type Cancel, Cancellation, onAbort } from "./abort.ts";
import { type OrderedWork, stepsFor } from "./in-order.ts";
import type { RunnerPool } from "./pool.ts";
import type { Runner } from "./runner.ts";
import type { Scheduler } from "./scheduler.ts";
import { awaitEnd, type JobResult, type RunnerJob } from "./series.ts";
import type {
  Interaction,
  MeasuredRun,
  Measurement,
  Protections,
  RunnerOptions,
  RunSpec,
  Spawned,
  Turn,
} from "./spec.ts";

/** The runner processes that sandboxes share: one pool for each set of system folders that programs may read. */
export class Runners {
  readonly #options: RunnerOptions;
  readonly #pools = new Map<string, RunnerPool>();

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  async poolFor(hidden: string[]): Promise<RunnerPool> {
    const [{ RunnerPool }, { systemPaths }] = await Promise.all([import("./pool.ts"), import("./system-paths.ts")]);
    const readable = systemPaths(hidden);
    const key = readable.join("\0");
    const pool = this.#pools.get(key) ?? new RunnerPool(this.#options, readable);
    this.#pools.set(key, pool);
    return pool;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }
}

/** Runs one call's programs, confined and under limits. It does no work until the first is asked for. */
export class Sandbox {
  readonly #scheduler: Scheduler;
  readonly #openPool: () => Promise<RunnerPool>;
  readonly #closing = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #stopListening: () => void;

  /** `hidden` folders stay unreadable even if they are inside a system folder. `signal` closes the sandbox. */
  constructor(scheduler: Scheduler, runners: Runners, hidden: string[], signal?: AbortSignal) {
    let pool: Promise<RunnerPool> | undefined;
    this.#scheduler = scheduler;
    this.#openPool = () => {
      pool ??= runners.poolFor(hidden);
      return pool;
    };
    this.#stopListening = onAbort(signal, () => this.#closing.abort(signal?.reason));
  }

  get jobs(): number {
    return this.#scheduler.jobs;
  }

  /** Whether a run would start at once. */
  get hasFreeSlot(): boolean {
    return this.#scheduler.hasFreeSlot;
  }

  /** Aborted once it is closed. Whatever runs or waits then fails with the reason. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  async run(spec: RunSpec, turn: Turn = {}): Promise<MeasuredRun> {
    return measurementOf(await this.#submit(["run"], [spec], turn), 0);
  }

  /** Runs two programs in one slot, each reading what the other prints. */
  async interact(
    solution: RunSpec,
    interactor: RunSpec,
    turn: Turn & { transcript?: string } = {},
  ): Promise<Interaction> {
    const transcript = turn.transcript === undefined ? [] : [`transcript=${resolve(turn.transcript)}`];
    const result = await this.#submit(["interact", ...transcript], [solution, interactor], turn);
    return {
      solution: measurementOf(result, 0),
      interactor: measurementOf(result, 1),
      endedFirst: result?.first === 1 ? "interactor" : "solution",
    };
  }

  /** Starts a long-lived program. It takes no slot: hold one with `slot` while it works. */
  spawn(spec: Omit<RunSpec, "stdin" | "stdout">): Promise<Spawned> {
    return new Promise((started, failed) => {
      const ended: Promise<Measurement> = this.#track(undefined, async (killer) => {
        const pool = await this.#openPool();
        return pool.use(async (runner) => {
          runner.send(["spawn", ...pool.describe(runner, [spec])]);
          const streams = await connect(runner);
          started({ ...streams, kill: () => killer.abort(), ended });
          return measurementOf(await awaitEnd(runner, killer).finally(() => streams.input.destroy()), 0);
        });
      });
      ended.catch(failed);
    });
  }

  /** Holds a slot for work that keeps a processor busy outside a run. */
  slot<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.#track(undefined, async (signal) => {
      const freeSlot = await this.#scheduler.takeSlot({ signal });
      const own = new AbortController();
      onAbort(signal, () => own.abort());
      try {
        this.signal.throwIfAborted();
        return await work(own.signal).finally(() => this.signal.throwIfAborted());
      } finally {
        freeSlot?.();
      }
    });
  }

  /** A short step for each item, side by side. Gives the results in order, up to the first that `isLast` picks. */
  map<Item, Result>(
    items: readonly Item[],
    step: (item: Item, turn: Turn) => Promise<Result>,
    isLast?: (result: Result) => boolean,
  ): Promise<Result[]> {
    return this.#scheduler.steps(stepsFor(items, step, isLast));
  }

  /** For large items, such as packages and solutions: a few at a time, so that memory stays flat. */
  each<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
    return this.#scheduler.items(stepsFor(items, work));
  }

  /** Runs one solution's tests. An early result may make later tests unnecessary. */
  tests<Result>(work: OrderedWork<Result>): Promise<Result[]> {
    return this.#scheduler.tests(work);
  }

  async protections(): Promise<Protections> {
    try {
      const found = await (await this.#openPool()).confinement();
      return { ...found, privateTmp: found.confined && !(await this.isTmpClosed()) };
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      return { landlockAbi: 0, seccomp: false, confined: false, privateTmp: false, reason: failure.message };
    }
  }

  /** Whether a program that asks for a private /tmp gets none on this machine, and so cannot write under /tmp. */
  async isTmpClosed(): Promise<boolean> {
    return (await this.#openPool()).isTmpClosed();
  }

  /** Ends whatever runs or waits, and waits for that. */
  async close(): Promise<void> {
    this.#stopListening();
    this.#closing.abort(new Refusal("sandbox-closed", "The sandbox is closed."));
    await Promise.allSettled(this.#underWay);
  }

  async #submit(request: string[], specs: RunSpec[], turn: Turn): Promise<JobResult | undefined> {
    const result = await this.#track(
      turn.signal,
      (signal) =>
        new Promise<JobResult | undefined>((settle, fail) => {
          const job: RunnerJob = { request, specs, signal, pool: this.#openPool, settle, fail };
          this.#scheduler.submit(job, turn);
        }),
    );
    this.signal.throwIfAborted();
    return result;
  }

  /** Gives the work a cancellation that aborts when `signal` does, or when the sandbox is closed. */
  async #track<Result>(signal: Cancel | undefined, work: (own: Cancellation) => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const own = new Cancellation(signal, this.signal);
    const done = work(own);
    this.#underWay.add(done);
    try {
      return await done;
    } finally {
      this.#underWay.delete(done);
      own.release();
    }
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

function measurementOf(result: JobResult | undefined, place: number): MeasuredRun {
  const unused = { cpuMs: 0, wallMs: 0, memoryKiB: 0, outputBytes: 0, stderr: "" };
  return result?.measurements[place] ?? { exitCode: null, signal: null, killedFor: "cancelled", ...unused };
}
