import { anyMagnitude } from "../families/family.ts";
import { clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { Meaning } from "../grammar/writer.ts";
import { Chooser, type Slot } from "./chooser.ts";
import { uniform } from "./draw-options.ts";

/** After this many failures, the blame also extends to one more earlier value. */
const PATIENCE = { element: 3, cheapInput: 50, input: 4 };
const CHEAP_VALUES = 20;
/** Attempts at a whole input end once they have wasted this many values. */
const MOST_WASTED = 400_000;
const REMEMBERED = 64;

/**
 * Treats pins as preferences. When a condition fails, the values drawn just before it move away from their pins. All
 * other values stay, so an input keeps its size and its pattern.
 */
export class LooseChooser extends Chooser {
  private tick = 0;
  private wasted = 0;
  /** Some earlier values of each name, since a condition may ask for one. */
  private readonly earlier = new Map<Slot, Integer[]>();
  private readonly remedies = new Map<Slot, number>();
  /** For each attempt under way, by depth: the slots that it has blamed, once for each time. */
  private readonly blamed: Slot[][] = [];

  override choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const slot = this.slot(name);
    const range = this.range(slot, low, high, meaning);
    let value = this.pick(slot, range, meaning);
    if (slot.forced !== undefined) value = clamp(slot.forced, low, high);
    else if (slot.misses > 0 && this.strays(slot))
      value = clamp(this.stray(slot, value, range, [low, high], meaning), low, high);
    slot.forced = undefined;
    slot.drawnAt = ++this.tick;
    if (slot.isCount) slot.latest = { value, low, high };
    if (this.earlier.size > 0 && slot.misses === 0) this.remember(slot, value);
    return this.noted(slot, value);
  }

  override range<T extends Integer>(slot: Slot, low: T, high: T, meaning?: Meaning): [T, T] {
    if (!slot.isCount || meaning?.words) return this.within(slot, low, high, meaning);
    const capped = clamp(this.caps.get(slot.name) ?? high, low, high);
    // `size` does not limit a pin that states its numbers.
    const isSized = !slot.pin || /max|%/.test(slot.pin);
    const { size } = this.drawOptions;
    return this.within(slot, low, isSized && gap(low, capped) > size ? plus(low, size) : capped, meaning);
  }

  override blame(tries: number, values: number): boolean {
    const depth = this.frames.length;
    if (depth === 0) this.wasted += values;
    this.isLoosened ||= depth === 0 && values > CHEAP_VALUES;
    const patience = depth > 0 ? PATIENCE.element : values <= CHEAP_VALUES ? PATIENCE.cheapInput : PATIENCE.input;
    const suspects = [...this.slots.values()]
      .filter(({ drawnAt }) => drawnAt > this.tick - values || (depth === 0 && drawnAt > 0))
      .sort((a, b) => b.drawnAt - a.drawnAt)
      .slice(0, Math.ceil(tries / patience));
    for (const slot of suspects) {
      slot.misses++;
      if (!this.earlier.has(slot)) this.earlier.set(slot, []);
    }
    this.blamed[depth] = [...(this.blamed[depth] ?? []), ...suspects];
    return this.wasted <= MOST_WASTED;
  }

  override forgive(depth: number): void {
    if (this.blamed.length <= depth) return;
    for (const slot of this.blamed.splice(depth).flat()) slot.misses--;
  }

  override isFixed(): boolean {
    return false;
  }

  private within<T extends Integer>(slot: Slot, low: T, high: T, meaning?: Meaning): [T, T] {
    if (slot.pin === undefined) return [low, high];
    const [from, to] = this.endsOf(slot, meaning)(low, high);
    const least = clamp(from, low, high);
    return [least, clamp(to, least, high)];
  }

  /** Where a whole list has failed, only a few of its values move at first. */
  private strays(slot: Slot): boolean {
    const depth = this.frames.length;
    if (depth === 0 || this.blamed[depth]?.includes(slot)) return true;
    const values = this.frames.reduce((product, { count }) => product * count, 1);
    return slot.misses % 5 === 0 || this.random.int(1, values) <= slot.misses;
  }

  /** Another value for a slot that a failed condition is blamed on. */
  private stray<T extends Integer>(slot: Slot, wanted: T, range: [T, T], bounds: [T, T], meaning?: Meaning): Integer {
    const { random } = this;
    const { misses } = slot;
    const [low] = bounds;
    const nearby = plus(wanted, random.pick([-1, 1]) * anyMagnitude(random, misses * misses));
    if (slot.isCount && !meaning?.words) {
      if (misses % 2 === 1) return nearby;
      let share = 1;
      for (let step = 0; step < misses; step += 2) share *= misses < 12 ? 0.8 : 0.5;
      const lower = Math.floor(gap(low, wanted) * share);
      return lower > 0 ? plus(low, lower) : plus(low, anyMagnitude(random, misses) - 1);
    }
    const earlier = this.earlier.get(slot) ?? [];
    // The change that helped last time is usually tried first, since a failure costs more than drawing many values.
    const last = this.remedies.get(slot) ?? 0;
    const remedy = misses > 1 ? (last + 1) % 4 : random.int(1, 16) === 1 ? 0 : last;
    this.remedies.set(slot, remedy);
    if (remedy === 0) return nearby > bounds[1] ? plus(wanted, -gap(wanted, nearby)) : nearby;
    if (remedy === 1 && earlier.length > 0) return random.pick(earlier);
    return remedy === 2 && range[0] < range[1] ? uniform(random, ...range) : uniform(random, ...bounds);
  }

  private remember(slot: Slot, value: Integer): void {
    const earlier = this.earlier.get(slot);
    if (earlier) earlier[Math.min(earlier.length, this.tick % REMEMBERED)] = value;
  }
}
