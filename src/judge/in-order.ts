/** Read `signal` only when a process is about to start: making one costs more than a cached step does. */
export type Cancellation = Pick<AbortController, "signal">;

export interface OrderedWork<Result> {
  count: number;
  /** How many may be under way at once; asked again as each ends. */
  width(): number;
  /** May turn false for an index once an earlier one's result is known, and never back. */
  wanted(index: number): boolean;
  run(index: number, cancellation: Cancellation): Promise<Result>;
  learn(index: number, result: Result): void;
}

/** Runs steps side by side, yet gives exactly the results that running them one by one would, whatever ends first. */
export function inOrder<Result>(work: OrderedWork<Result>): Promise<Result[]> {
  const results: Result[] = [];
  const underWay = new Map<number, AbortController>();
  let next = 0;
  return new Promise((resolve, reject) => {
    const start = async (index: number): Promise<void> => {
      const controller = new AbortController();
      underWay.set(index, controller);
      const result = await work.run(index, controller);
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
      for (; next < work.count && underWay.size < work.width(); next++) {
        if (work.wanted(next)) start(next).catch(fail);
      }
      if (underWay.size === 0) resolve(results.filter((_, index) => work.wanted(index)));
    };
    advance();
  });
}

type Width = number | (() => number);

/** The results up to and including the first failure. */
export function untilFailure<Item, Result>(
  items: readonly Item[],
  width: Width,
  run: (item: Item, cancellation: Cancellation) => Promise<Result>,
  failed: (result: Result) => boolean,
): Promise<Result[]> {
  let last = items.length;
  return inOrder({
    count: items.length,
    width: typeof width === "number" ? () => width : width,
    wanted: (index) => index <= last,
    run: (index, cancellation) => run(items[index] as Item, cancellation),
    learn(index, result) {
      if (failed(result)) last = index;
    },
  });
}

/** Every result, with no more than `width` under way, so that memory stays flat however many there are. */
export function mapBounded<Item, Result>(
  items: readonly Item[],
  width: Width,
  run: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return untilFailure(items, width, run, () => false);
}
