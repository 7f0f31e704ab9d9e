import type { Cache } from "../../cache/cache.ts";
import { sum } from "../../model/sum.ts";
import type { Pace } from "../search/effort.ts";
import { canRepeat } from "../search/repeat/repeater.ts";
import type { Solver } from "../search/trusted.ts";

/**
 * The mean CPU time on a small input at which each pace starts. The values lie between the start-up times of the usual
 * runtimes.
 */
const FROM_MS = { slow: 70, "very slow": 300 };
/** A compiled program starts well within this time. */
const FAST_MS = 20;

export type Side = "suspect" | "trusted";

interface Measured {
  pace: Pace;
  /** The side that takes longer. */
  slower: Side;
  /** The other side can afford many runs for each of the slower one's. */
  isLopsided: boolean;
}

/** Measures the pace on a search's first small inputs. The cache keeps the result, so that a seed gives the same order again. */
export class PaceMeter {
  readonly #times: Record<Side, number[]> = { suspect: [], trusted: [] };
  readonly #table: { get(key: string): Measured | undefined; set(key: string, value: Measured): unknown };
  readonly #quickest: Pace;
  #measured: Measured | undefined;

  constructor(cache: Cache, suspect: Solver, trusted: Solver | undefined) {
    this.#quickest = [suspect, trusted ?? suspect].every(({ executable }) => canRepeat(executable))
      ? "quick"
      : "ordinary";
    this.#table = cache.table<Measured>(["pace", suspect.executable.id, trusted?.executable.id]);
  }

  add(side: Side, cpuMs: number): void {
    if (!this.#measured) this.#times[side].push(cpuMs);
  }

  /** The first call ends the measuring. */
  read(): Measured {
    this.#measured ??= this.#table.get("") ?? this.#decide();
    return this.#measured;
  }

  #decide(): Measured {
    const mean = (times: number[]): number => sum(times) / Math.max(1, times.length);
    const [suspect, trusted] = [mean(this.#times.suspect), mean(this.#times.trusted)];
    const pace = (["very slow", "slow"] as const).find((pace) => Math.max(suspect, trusted) >= FROM_MS[pace]);
    const measured: Measured = {
      pace: pace ?? this.#quickest,
      slower: suspect >= trusted ? "suspect" : "trusted",
      isLopsided: (pace ?? this.#quickest) !== "quick" && Math.min(suspect, trusted) < FAST_MS,
    };
    this.#table.set("", measured);
    return measured;
  }
}
