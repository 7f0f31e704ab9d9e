import { onAbort } from "../../sandbox/abort.ts";

/** The longest delay that a timer takes. */
const FOR_EVER_MS = 2 ** 31 - 1;

class OutOfTime extends Error {}

/** The time that a search has left. Its signal ends the programs that still run. */
export class Clock {
  /** As `Date.now()` counts. */
  deadline: number;
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();

  constructor(ms = FOR_EVER_MS) {
    const allowed = Math.ceil(Math.min(Math.max(ms, 0), FOR_EVER_MS));
    setTimeout(() => this.end(), allowed).unref();
    this.deadline = Date.now() + allowed;
    this.signal = this.#controller.signal;
  }

  /** A clock that runs out with this one, or sooner: after `ms`, or when it is ended. */
  fork(ms?: number): Clock {
    const fork = new Clock(this.expired ? 0 : ms);
    fork.deadline = Math.min(fork.deadline, this.deadline);
    onAbort(this.signal, () => fork.end());
    return fork;
  }

  end(): void {
    this.#controller.abort();
  }

  get expired(): boolean {
    return this.signal.aborted;
  }

  get leftMs(): number {
    return this.deadline - Date.now();
  }

  /** Abandons the work under `within` that calls it, if the time is up. */
  check(): void {
    if (this.expired) throw new OutOfTime();
  }

  /** The work's result, or undefined as soon as the time is up. */
  within<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      if (this.expired) return resolve(undefined);
      const stopListening = onAbort(this.signal, () => resolve(undefined));
      work().then(resolve, reject).finally(stopListening);
    });
  }
}
