import { Cancellation } from "./abort.ts";
import type { Turn } from "./spec.ts";

export interface OrderedWork<Result> {
  count: number;
  /** Whether a step is still needed. An earlier result may make this false, and it then stays false. */
  wanted(index: number): boolean;
  /** A step passes `turn` on to the runs that it starts, which are cancelled once it is not wanted. */
  run(index: number, turn: Turn): Promise<Result>;
  learn(index: number, result: Result): void;
}

/**
 * Runs steps side by side, but gives exactly the results of running them one by one, whichever ends first. `width` says
 * how many steps may run at once, given the program that a step started last.
 */
export function inOrder<Result>(work: OrderedWork<Result>, width: (program: string) => number): Promise<Result[]> {
  const results: Result[] = [];
  const underWay = new Map<number, Cancellation>();
  let next = 0;
  let program = "";
  const onStart = (started: string): void => {
    program = started;
  };
  return new Promise((resolve, reject) => {
    const start = async (index: number): Promise<void> => {
      const signal = new Cancellation();
      underWay.set(index, signal);
      const result = await work.run(index, { onStart, signal });
      underWay.delete(index);
      if (work.wanted(index)) {
        results[index] = result;
        work.learn(index, result);
      }
      for (const [other, cancel] of underWay) if (!work.wanted(other)) cancel.abort();
      advance();
    };
    const fail = (cause: unknown): void => {
      next = work.count;
      for (const cancel of underWay.values()) cancel.abort();
      reject(cause);
    };
    const advance = (): void => {
      for (; next < work.count && underWay.size < width(program); next++) {
        if (work.wanted(next)) start(next).catch(fail);
      }
      if (underWay.size === 0) resolve(results.filter((_, index) => work.wanted(index)));
    };
    advance();
  });
}

/** One step for each item, up to and including the first whose result is the last one wanted. */
export function stepsFor<Item, Result>(
  items: readonly Item[],
  run: (item: Item, turn: Turn) => Promise<Result>,
  isLast?: (result: Result) => boolean,
): OrderedWork<Result> {
  let last = items.length;
  return {
    count: items.length,
    wanted: (index) => index <= last,
    run: (index, turn) => run(items[index] as Item, turn),
    learn(index, result) {
      if (isLast?.(result)) last = index;
    },
  };
}
