import { type Scale, SMALL_BYTES } from "./input-maker.ts";

/** How long the solutions take on a small input. */
export type Pace = "quick" | "slow" | "very slow";

/**
 * `runCost` is the cost of trying any input, counted in quick runs of a small input. If it is high, few inputs can be
 * tried and their size matters less. So the batches are `haste` times smaller, and the large inputs come that much
 * sooner.
 */
const PACES: Record<Pace, { runCost: number; haste: number }> = {
  quick: { runCost: 1, haste: 1 },
  slow: { runCost: 64, haste: 4 },
  "very slow": { runCost: 512, haste: 24 },
};

interface Share {
  weight: number;
  /** How many small inputs are tried before this maker's first input. */
  after: number;
  firstBatch: number;
  /** What making one input costs, in the same unit as `runCost`. */
  makingCost?: number;
  isLarge?: true;
}

const SHARES: Record<Scale, Share> = {
  small: { weight: 8, after: 0, firstBatch: 64 },
  medium: { weight: 2, after: 48, firstBatch: 16 },
  largest: { weight: 1, after: 150, firstBatch: 1 },
  large: { weight: 0.5, after: 300, firstBatch: 1, isLarge: true },
  guided: { weight: 4, after: 400, firstBatch: 32, makingCost: 2 },
  themed: { weight: 10, after: 600, firstBatch: 1, makingCost: 100, isLarge: true },
};
/** A maker of large inputs gets half its share if it has made this many inputs and they were only small. */
const UNDERSIZED_INPUTS = 8;
/** A program is started once for a batch, so batches grow with the search, up to this. */
const LARGEST_BATCH = { inputs: 1024, bytes: 2 ** 20 };
const SMALLEST_BATCH = 4;

/** What one maker's inputs have cost. It is counted in inputs and bytes and not in time, so that a seed fixes the order. */
export class Effort {
  readonly #share: Share;
  #batches = 0;
  #inputs = 0;
  #bytes = 0;

  constructor(scale: Scale) {
    this.#share = SHARES[scale];
  }

  add(sizes: number[]): void {
    this.#batches++;
    this.#inputs += sizes.length;
    for (const size of sizes) this.#bytes += size;
  }

  /** The maker with the lowest rank goes next. */
  rank(pace: Pace): number {
    const { runCost, haste } = PACES[pace];
    const { weight, after, makingCost = 0, isLarge } = this.#share;
    // If even the large inputs are small, the other makers give similar inputs more cheaply.
    const isUndersized = isLarge && this.#bytes < this.#inputs * SMALL_BYTES;
    const surcharge = isUndersized ? 1 + this.#inputs / UNDERSIZED_INPUTS : 1;
    const cost = (this.#inputs * runCost + (this.#inputs + this.#batches) * makingCost + this.#batches) * surcharge;
    return ((after / haste) * runCost) / SHARES.small.weight + (cost + this.#bytes / SMALL_BYTES) / weight;
  }

  /** No more than half of what it has made, so that the other makers soon get their turn. */
  nextBatch(pace: Pace): number {
    const { firstBatch } = this.#share;
    const least = Math.max(firstBatch / PACES[pace].haste, Math.min(firstBatch, SMALLEST_BATCH));
    const fitting = (LARGEST_BATCH.bytes * this.#inputs) / (this.#bytes + 1);
    return Math.ceil(Math.max(least, Math.min(this.#inputs / 2, LARGEST_BATCH.inputs, fitting)));
  }
}
