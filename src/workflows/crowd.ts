import type { Progress } from "./progress.ts";

/**
 * The solutions being judged at once, in any package. While there are enough to fill the processors, each runs one test
 * at a time: a test run ahead is wasted when an earlier one fails.
 */
export class Crowd {
  readonly #jobs: number;
  #members = 0;

  constructor(jobs: number) {
    this.#jobs = jobs;
  }

  /** How many tests each may have under way. One more than the processors in all, so that none waits on the tool. */
  get share(): number {
    return Math.ceil((this.#jobs + 1) / Math.max(1, this.#members));
  }

  async join<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#members++;
    try {
      return await work();
    } finally {
      this.#members--;
    }
  }
}

/** Counts `total` runs as done by the end, however many were skipped. */
export async function countingRuns<Result>(
  progress: Progress,
  total: number,
  work: (onResult: () => void) => Promise<Result>,
): Promise<Result> {
  let done = 0;
  const result = await work(() => {
    done++;
    progress.advance("judge");
  });
  progress.advance("judge", total - done);
  return result;
}
