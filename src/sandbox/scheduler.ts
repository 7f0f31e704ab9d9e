import { onAbort } from "./abort.ts";
import { inOrder, type OrderedWork } from "./in-order.ts";
import { SlotQueue } from "./queue.ts";
import { type JobResult, type RunnerJob, runSeries } from "./series.ts";
import { type Measurement, PRIORITIES, type RunSpec, type Turn } from "./spec.ts";

const LONGEST_SERIES = 16;
const BRIEF_MS = 5;
/** A series grows by one after this many brief runs. It grows slowly, because a failed test wastes the runs after it. */
const BRIEF_RUNS_PER_STEP = 8;
const MOST_PROGRAMS_REMEMBERED = 1000;

/** Decides what runs when: by priority, in a fixed number of slots, and never too far ahead. */
export class Scheduler {
  readonly jobs: number;
  readonly #queue: SlotQueue;
  /** Jobs that wait to go to a runner together. */
  readonly #brief: RunnerJob[] = [];
  /** By program: how many of its latest runs were brief. */
  readonly #briefRuns = new Map<string, number>();
  readonly #processors = new Set<number>();
  #largeItems = 0;

  constructor(jobs: number) {
    this.jobs = jobs;
    this.#queue = new SlotQueue(jobs);
  }

  get hasFreeSlot(): boolean {
    return this.#queue.hasFreeSlot;
  }

  submit(job: RunnerJob, turn: Turn): void {
    const program = job.specs[0]?.argv[0] ?? "";
    turn.onStart?.(program);
    const isBrief = job.specs.length === 1 && !turn.alone && this.seriesLength(program) > 1;
    const settle = (result?: JobResult): void => {
      if (result?.measurements[0]) this.#record(program, result.measurements[0]);
      job.settle(result);
    };
    if (isBrief) this.#queueBrief({ ...job, settle });
    else this.#serve({ ...turn, signal: job.signal }, () => [{ ...job, settle }]);
  }

  /** Waits for a slot, and gives the function that frees it. Undefined where the turn was cancelled first. */
  takeSlot({ priority = "run", alone, signal }: Turn): Promise<(() => void) | undefined> {
    return this.#queue.take({ priority: PRIORITIES.indexOf(priority), alone }, signal);
  }

  /** For steps whose results are nearly all needed: enough of them are started that no processor is idle. */
  steps<Result>(work: OrderedWork<Result>): Promise<Result[]> {
    return inOrder(work, (program) => 2 * this.jobs * this.seriesLength(program));
  }

  /**
   * For a solution's tests, where a failure wastes the later runs. So later tests start early only on free processors.
   */
  tests<Result>(work: OrderedWork<Result>): Promise<Result[]> {
    const share = (): number => Math.ceil((this.jobs + 1) / Math.max(1, this.#largeItems));
    return inOrder(work, (program) => share() * this.seriesLength(program));
  }

  /** For large items, such as packages and solutions, each of which has steps or tests of its own. */
  items<Result>(work: OrderedWork<Result>): Promise<Result[]> {
    const run = (index: number, turn: Turn): Promise<Result> => {
      this.#largeItems++;
      return work.run(index, turn).finally(() => this.#largeItems--);
    };
    return inOrder({ ...work, run }, () => 2 * this.jobs + 1);
  }

  /** Counts a program's brief runs, which set the length of its series. */
  #record(program: string, { wallMs }: Measurement): void {
    const count = this.#briefRuns.get(program) ?? 0;
    if (this.#briefRuns.size > MOST_PROGRAMS_REMEMBERED) this.#briefRuns.clear();
    const most = BRIEF_RUNS_PER_STEP * LONGEST_SERIES;
    this.#briefRuns.set(program, wallMs < BRIEF_MS ? Math.min(count + 1, most) : count / 2);
  }

  protected seriesLength(program: string): number {
    return Math.max(1, Math.floor((this.#briefRuns.get(program) ?? 0) / BRIEF_RUNS_PER_STEP));
  }

  #queueBrief(job: RunnerJob): void {
    this.#brief.push(job);
    if (this.#brief.length === 1) this.#serveBrief();
    // A cancelled job must not wait for a slot, because another call may hold them all for a long time.
    onAbort(job.signal, () => {
      const place = this.#brief.indexOf(job);
      if (place >= 0) this.#brief.splice(place, 1)[0]?.settle();
    });
  }

  /** Waits for one slot, then runs as a series the brief jobs that are waiting and use the same pool. */
  #serveBrief(): void {
    this.#serve({}, () => {
      const end = this.#brief.findIndex((job, place) => place === LONGEST_SERIES || job.pool !== this.#brief[0]?.pool);
      const series = this.#brief.splice(0, end < 0 ? LONGEST_SERIES : end);
      if (this.#brief.length > 0) this.#serveBrief();
      return series;
    });
  }

  /** Never rejects: an error is passed to the job that met it. */
  async #serve(turn: Turn, gather: () => RunnerJob[]): Promise<void> {
    const freeSlot = await this.takeSlot(turn);
    const gathered = gather();
    const jobs = gathered.filter(({ signal }) => !signal.aborted);
    for (const job of gathered) if (job.signal.aborted) job.settle();
    const requeue = (job: RunnerJob): void =>
      void this.#serve({ priority: "run-ahead", signal: job.signal }, () => [job]);
    const processor = this.#takeProcessor();
    // A solution and its interactor exchange messages several times faster on one processor than on two.
    const pin = (specs: RunSpec[]): RunSpec[] =>
      specs.length > 1 ? specs.map((one) => ({ ...one, processor })) : specs;
    try {
      const pool = await jobs[0]?.pool();
      await pool?.use((runner) => runSeries(runner, jobs, (specs) => pool.describe(runner, pin(specs)), requeue));
    } catch (failure) {
      const [first, ...unstarted] = jobs;
      first?.fail(failure);
      unstarted.forEach(requeue);
    } finally {
      this.#processors.delete(processor);
      freeSlot?.();
    }
  }

  /** Counted from this process's id, so that commands that run at once spread out. */
  #takeProcessor(): number {
    let processor = process.pid;
    while (this.#processors.has(processor)) processor++;
    this.#processors.add(processor);
    return processor;
  }
}
