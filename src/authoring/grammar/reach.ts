import { formatScaled } from "../text/decimals.ts";
import { gap, type Integer } from "./integers.ts";

export interface ReachedBounds {
  name: string;
  low: string;
  high: string;
  reachedLow: boolean;
  reachedHigh: boolean;
}

interface Track {
  name: string;
  places: number;
  low: Integer;
  high: Integer;
  /** The closest that a value came to the bounds that it had. */
  aboveLow: number;
  belowHigh: number;
  count: number;
  repeated: boolean;
}

/** How close to its bounds each named value comes. */
export class ReachTracker {
  private readonly tracks = new Map<string, Track>();
  private latest: Track | undefined;

  note<T extends Integer>(name: string, low: T, high: T, value: T, repeated: boolean, places = 0): void {
    let track = this.latest?.name === name ? this.latest : this.tracks.get(name);
    if (!track) {
      track = { name, places, low, high, aboveLow: Infinity, belowHigh: Infinity, count: 0, repeated };
      this.tracks.set(name, track);
    }
    this.latest = track;
    if (low < track.low) track.low = low;
    if (high > track.high) track.high = high;
    track.aboveLow = Math.min(track.aboveLow, gap(low, value));
    track.belowHigh = Math.min(track.belowHigh, gap(value, high));
    track.count++;
  }

  /** A sum has no lower bound to reach. Coming within 5% of its limit tests as much as reaching the limit. */
  noteTotal(name: string, limit: number, total: number): void {
    this.note(name, 0, limit, total >= limit * 0.95 ? limit : total, false);
    (this.latest as Track).aboveLow = 0;
  }

  report(): ReachedBounds[] {
    return [...this.tracks.values()].map((track) => {
      const [low, high] = [BigInt(track.low), BigInt(track.high)];
      const near = nearness(track, gap(low, high));
      return {
        name: track.name,
        low: formatScaled(low, track.places, 0),
        high: formatScaled(high, track.places, 0),
        reachedLow: track.aboveLow <= near,
        reachedHigh: track.belowHigh <= near,
      };
    });
  }
}

/**
 * How near to a bound counts as reaching it. Random elements of a wide range never hit its ends exactly, and that does
 * not weaken a test. Counts must hit their bounds exactly.
 */
function nearness({ repeated, count }: Track, width: number): number {
  return repeated && (width > 1e6 || (width > 1000 && count >= 100)) ? width / 20 : 0;
}
