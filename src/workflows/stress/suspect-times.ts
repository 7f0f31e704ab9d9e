import type { Choice, LargeInput } from "../search/explore/large-inputs.ts";
import type { Gauge } from "./pin-search.ts";

/** Times that are closer than this tell no inputs apart. */
const NOISE_MS = 30;
/** Starting a compiled program takes less than this. */
const QUICK_MS = 10;
/** Starting a virtual machine takes more than this. */
const SLOW_START_MS = 30;
/**
 * A suspect may well pass the time limit once it has taken this share of it: on any input, or on one that took it far
 * longer than is usual.
 */
const NEAR_SHARE = { any: 0.4, unusual: 0.15 };
const SLOWEST_KEPT = 3;
/** How much a run's time varies: some milliseconds, and a share of the time that the suspect takes to start. */
const JITTER = { ms: 4, share: 0.5 };
/** A time of so many times that much comes from more than reading the input. */
const CLEAR_NOISES = 8;
const LEAST_GAIN = 1.3;
/** At most. Inputs that are slow for their size take much of the time that a large one does. */
const INPUTS_FOR_LARGE = 10;

export interface Timed {
  choice: Choice;
  ms: number;
  /** It was held to fewer bytes than it could have, and has not been drawn in full since. */
  canGrow: boolean;
}

/** How long a suspect has taken on large inputs. */
export class SuspectTimes {
  /** About the time that the suspect takes to start. */
  startMs = Infinity;
  readonly #limitMs: number;
  /** The slowest first. */
  readonly #timed: Timed[] = [];
  #mostMs = 0;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  /** For a run on an input of any size. */
  addRun(cpuMs: number): void {
    this.startMs = Math.min(this.startMs, cpuMs);
  }

  /** The share of the full size at which a quadratic time that passes the limit begins to show, and how it shows. */
  get visibleGrowth(): { share: number; gauge: Gauge } {
    const noise = JITTER.ms + JITTER.share * this.startMs;
    const share = Math.min(1, Math.sqrt(noise / this.#limitMs));
    return { share, gauge: { noise, leastGain: LEAST_GAIN, inputsForLarge: Math.min(1 / share, INPUTS_FOR_LARGE) } };
  }

  /** Whether a quadratic time would pass the limit, if it is this at a share of the full size. */
  mayTimeOut(cpuMs: number, share: number): boolean {
    const extraMs = cpuMs - this.startMs;
    return share < 1 && extraMs > CLEAR_NOISES * this.visibleGrowth.gauge.noise && extraMs > this.#limitMs * share ** 2;
  }

  /** The time of an input above `usualBytes` is scaled down, since reading it explains that much. */
  add({ input, choice }: LargeInput, cpuMs: number, usualBytes: number, canGrow: boolean): void {
    this.#mostMs = Math.max(this.#mostMs, cpuMs);
    this.#timed.push({ choice, ms: cpuMs * Math.min(1, usualBytes / input.size), canGrow });
    this.#timed.sort((a, b) => b.ms - a.ms);
  }

  get startsQuickly(): boolean {
    return this.startMs < SLOW_START_MS;
  }

  isSlowest(cpuMs: number): boolean {
    return cpuMs > (this.#timed[0]?.ms ?? Infinity);
  }

  get areQuick(): boolean {
    return this.#timed.length > 0 && this.#mostMs < QUICK_MS;
  }

  get areAlike(): boolean {
    return this.#mostMs - (this.#timed.at(-1)?.ms ?? 0) < NOISE_MS;
  }

  get isNearLimit(): boolean {
    const [slowest] = this.#timed;
    return this.#mostMs > NEAR_SHARE[slowest && this.#isUnusual(slowest) ? "unusual" : "any"] * this.#limitMs;
  }

  /** None, while the times are too alike and too short to learn from. */
  get slowest(): Timed[] {
    return this.#timed.slice(0, SLOWEST_KEPT).filter((one) => this.isNearLimit || this.#isUnusual(one));
  }

  /** The usual time is taken from the slower inputs, since many inputs are smaller or trivial. */
  #isUnusual({ ms }: Timed): boolean {
    return ms > 1.5 * (this.#timed[Math.ceil(this.#timed.length / 3)]?.ms ?? ms) + NOISE_MS;
  }
}
