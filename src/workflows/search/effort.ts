import { type Scale, SMALL_BYTES } from "./input-maker.ts";

/** How long the solutions take on a small input. It is "quick" only if both can run many inputs in one process. */
export type Pace = "quick" | "ordinary" | "slow" | "very slow";

/**
 * `runCost` is the cost of trying any input, counted in quick runs of a small input. If it is high, few inputs can be
 * tried and their size matters less. So the batches are `haste` times smaller, and the later makers start that much
 * sooner. `mostMs` is the longest that an input should take at this pace.
 */
const PACES: Record<Pace, { runCost: number; haste: number; mostMs: number }> = {
  quick: { runCost: 1, haste: 1, mostMs: 30 },
  ordinary: { runCost: 16, haste: 2, mostMs: 100 },
  slow: { runCost: 64, haste: 4, mostMs: 300 },
  "very slow": { runCost: 512, haste: 24, mostMs: 1000 },
};

/** A value at a quick pace, and at any slower one, where each input must count. */
type ByPace = [quick: number, slower: number];

interface Share {
  weights: ByPace;
  /** How many small inputs are tried before this maker's first input. */
  after: ByPace;
  firstBatch: number;
  /** What making one input costs, in the same unit as `runCost`. */
  makingCost?: number;
}

const SHARES: Record<Scale, Share> = {
  small: { weights: [8, 3], after: [0, 0], firstBatch: 64 },
  medium: { weights: [2, 2], after: [48, 48], firstBatch: 16 },
  large: { weights: [0.5, 0.5], after: [300, 300], firstBatch: 1 },
  guided: { weights: [4, 9], after: [2000, 100], firstBatch: 32, makingCost: 2 },
  "second guide": { weights: [3, 2], after: [14_000, 200], firstBatch: 32, makingCost: 2 },
};
/** Inputs that follow no guide seldom show anything new after so many for each unit of weight, so each later one counts as several. */
const UNGUIDED = { inputs: 1000, times: 10 };
/** A program is started once for a batch, so batches grow with the search, up to this. */
const LARGEST_BATCH = { inputs: 1024, bytes: 2 ** 20 };
const SMALLEST_BATCH = 4;
/** A batch is never called slow below this time, and after a slow one the next is made to fit in it. */
const BATCH_MS = 800;
/** What a slow batch costs for each millisecond. Time spent in making it tries no input, so it costs more. */
const COST_A_MS = { making: 4, trying: 1 };

export type Stage = keyof typeof COST_A_MS;

/**
 * What one maker's inputs have cost. It is counted in inputs and bytes, so that a seed fixes the order. Time counts only
 * for a batch that is far slower than the pace allows, as under a `require` that draws seldom meet.
 */
export class Effort {
  readonly #share: Share;
  /** For one input of the latest batch. It is 0 unless that batch was slow. */
  readonly #slowMs: Record<Stage, number> = { making: 0, trying: 0 };
  #batches = 0;
  #inputs = 0;
  #bytes = 0;
  #slowCost = 0;

  constructor(scale: Scale) {
    this.#share = SHARES[scale];
  }

  get slowMs(): number {
    return this.#slowMs.making + this.#slowMs.trying;
  }

  get wasSlow(): boolean {
    return this.#slowCost > 0;
  }

  add(sizes: number[]): void {
    this.#batches++;
    this.#inputs += sizes.length;
    for (const size of sizes) this.#bytes += size;
  }

  addTime(stage: Stage, ms: number, inputs: number, pace: Pace): void {
    const each = ms / Math.max(1, inputs);
    const isSlow = each > PACES[pace].mostMs && (ms > BATCH_MS || this.#slowMs[stage] > 0);
    this.#slowMs[stage] = isSlow ? each : 0;
    if (isSlow) this.#slowCost += ms * COST_A_MS[stage];
  }

  /** The maker with the lowest rank goes next. */
  rank(pace: Pace): number {
    const { runCost, haste } = PACES[pace];
    const { weights, after, makingCost = 0 } = this.#share;
    const column = pace === "quick" ? 0 : 1;
    const stale = makingCost > 0 ? 0 : Math.max(0, this.#inputs - UNGUIDED.inputs * weights[column]) * UNGUIDED.times;
    const cost =
      (this.#inputs + stale) * runCost + (this.#inputs + this.#batches) * makingCost + this.#batches + this.#slowCost;
    const start = ((after[column] / haste) * runCost) / SHARES.small.weights[column];
    return start + (cost + this.#bytes / SMALL_BYTES) / weights[column];
  }

  /**
   * No more than half of what it has made, so that the other makers soon get their turn. Before its first batch, it is
   * taken to be as slow as `othersSlowMs` says.
   */
  nextBatch(pace: Pace, othersSlowMs: number): number {
    const { firstBatch } = this.#share;
    const least = Math.max(firstBatch / PACES[pace].haste, Math.min(firstBatch, SMALLEST_BATCH));
    const fitting = (LARGEST_BATCH.bytes * this.#inputs) / (this.#bytes + 1);
    const usual = Math.max(least, Math.min(this.#inputs / 2, LARGEST_BATCH.inputs, fitting));
    return Math.ceil(Math.min(usual, Math.max(2, BATCH_MS / (this.#batches > 0 ? this.slowMs : othersSlowMs))));
  }
}
