import { LONGEST_SERIES } from "../sandbox/sandbox.ts";
import type { Measurement } from "../sandbox/spec.ts";

const BRIEF_MS = 5;
/** Runs made ahead are wasted after a failure, so each must be earned by this many brief ones. */
const EARNING = 8;

/** Learns whether a program's runs are so brief that they are best asked for many at a time. */
export class Pace {
  #streak = 0;

  /** How many runs to have under way where there would be one. */
  get depth(): number {
    return Math.max(1, Math.floor(this.#streak / EARNING));
  }

  get brief(): boolean {
    return this.depth > 1;
  }

  learn({ wallMs }: Measurement): void {
    this.#streak = wallMs < BRIEF_MS ? Math.min(this.#streak + 1, EARNING * LONGEST_SERIES) : this.#streak / 2;
  }
}
