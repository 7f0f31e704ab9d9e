import { Refusal } from "../../../model/diagnostic.ts";
import type { WorkerProcess } from "./worker-process.ts";

/** A few times what Node takes to start and warm up. */
const WORTH_A_START_MS = 300;
const REVIEW_MS = 100;

/** Lends worker processes. It starts another only if requests have waited, or would wait, longer than that start takes. */
export class Pool {
  private readonly idle: WorkerProcess[] = [];
  private readonly waiting: ((process: WorkerProcess | undefined) => void)[] = [];
  private readonly running = new Set<Promise<unknown>>();
  private readonly lent = new Set<WorkerProcess>();
  private size = 0;
  private closed = false;
  /** Since the last start, the time of the queues that have ended. Many short ones cost as much as a long one. */
  private waitedMs = 0;
  private waitingSince = 0;
  private growth: NodeJS.Timeout | undefined;

  constructor(
    private readonly start: () => Promise<WorkerProcess>,
    private readonly limit: number,
  ) {}

  use<T>(work: (process: WorkerProcess) => Promise<T>): Promise<T> {
    const result = this.lend(work).finally(() => this.running.delete(result));
    this.running.add(result);
    return result;
  }

  /** Requests that are still under way have been abandoned, as when a search's time is up, and so fail. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(Array.from(this.lent, (process) => process.stop()));
    await Promise.allSettled(this.running);
    const idle = this.idle.splice(0);
    this.size -= idle.length;
    await Promise.all(idle.map((process) => process.stop()));
  }

  private async lend<T>(work: (process: WorkerProcess) => Promise<T>): Promise<T> {
    let process = await this.turn();
    try {
      if (!this.closed) process ??= await this.start();
      if (this.closed || !process) throw new Refusal("worker-closed", "The worker was closed.");
      this.lent.add(process);
      return await work(process);
    } finally {
      if (process) this.lent.delete(process);
      this.release(process?.alive ? process : undefined);
    }
  }

  /** Waits for an idle process. Undefined means that the caller may start a new one. */
  private async turn(): Promise<WorkerProcess | undefined> {
    if (this.idle.length > 0) return this.idle.pop();
    if (this.makeRoom(this.waitedMs)) return undefined;
    if (this.waiting.length === 0) this.waitingSince = Date.now();
    this.growth ??= setInterval(() => this.grow(), REVIEW_MS);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private grow(): void {
    const paceMs = Math.max(0, ...Array.from(this.lent, (process) => process.paceMs()));
    if (this.makeRoom(paceMs * this.waiting.length)) this.release(undefined);
  }

  /** Allows one more process, if this wait is worth it. */
  private makeRoom(waitMs: number): boolean {
    if (this.size >= this.limit || waitMs < WORTH_A_START_MS * this.size) return false;
    this.size++;
    this.waitedMs = 0;
    return true;
  }

  private release(process: WorkerProcess | undefined): void {
    const next = this.waiting.shift();
    if (next) next(process);
    else if (process) this.idle.push(process);
    else this.size--;
    if (this.waiting.length > 0) return;
    if (next) this.waitedMs += Date.now() - this.waitingSince;
    clearInterval(this.growth);
    this.growth = undefined;
  }
}
