import type { Choice, LargeInput } from "../search/explore/large-inputs.ts";

/** The usual time for a byte is known after so many inputs. */
const LEAST_INPUTS = 4;
/** A shorter time may be noise. */
const LEAST_EXTRA_MS = 12;
/** An unusual input takes this many times as long for a byte as the median, and as the last unusual one. */
const FACTORS = { median: 3, last: 1.5 };

/** Finds inputs of the middle size that take a suspect long for their size, and so may time out at the full size. */
export class MiddleTimes {
  /** About the time that the suspect takes to start. */
  leastMs = Infinity;
  readonly #timed: { ms: number; bytes: number }[] = [];
  #unusual: Choice | undefined;
  #unusualRate = 0;

  get hasUnusual(): boolean {
    return this.#unusual !== undefined;
  }

  add({ input, choice }: LargeInput, ms: number, canGrow: boolean): void {
    this.leastMs = Math.min(this.leastMs, ms);
    const rateOf = (one: { ms: number; bytes: number }): number => (one.ms - this.leastMs) / one.bytes;
    const timed = { ms, bytes: input.size };
    const earlier = this.#timed.push(timed) - 1;
    // A runtime that is slow to start also varies more.
    if (!canGrow || earlier < LEAST_INPUTS || ms < 2 * this.leastMs + LEAST_EXTRA_MS) return;
    const rates = this.#timed.slice(0, earlier).map(rateOf);
    const median = rates.sort((a, b) => a - b)[earlier >> 1] as number;
    if (rateOf(timed) < Math.max(FACTORS.median * median, FACTORS.last * this.#unusualRate)) return;
    this.#unusual = choice;
    this.#unusualRate = rateOf(timed);
  }

  /** The pins of the latest such input, once. */
  takeUnusual(): Choice | undefined {
    const unusual = this.#unusual;
    this.#unusual = undefined;
    return unusual;
  }
}
