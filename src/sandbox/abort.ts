/** What can cancel a run. */
export type Cancel = AbortSignal | Cancellation;

/** A controller and its signal in one. Each run needs several, and an AbortSignal takes too long to make for that. */
export class Cancellation {
  aborted = false;
  readonly listeners = new Set<() => void>();
  readonly #stops: (() => void)[];

  /** It also aborts when one of `sources` does, until `release`. */
  constructor(...sources: (Cancel | undefined)[]) {
    this.#stops = sources.map((source) => onAbort(source, () => this.abort()));
  }

  abort(): void {
    if (this.aborted) return;
    this.aborted = true;
    for (const listener of this.listeners) listener();
  }

  release(): void {
    for (const stop of this.#stops) stop();
  }
}

/** Thousands of runs may share one signal, whose own `addEventListener` takes linear time and warns past ten. */
const followers = new WeakMap<AbortSignal, Cancellation>();

/** Calls `listener` on abort, or at once after one, and gives a function that stops listening. */
export function onAbort(signal: Cancel | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  const { listeners } = signal instanceof Cancellation ? signal : (followers.get(signal) ?? follow(signal));
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function follow(signal: AbortSignal): Cancellation {
  const follower = new Cancellation();
  followers.set(signal, follower);
  signal.addEventListener("abort", () => follower.abort());
  return follower;
}
