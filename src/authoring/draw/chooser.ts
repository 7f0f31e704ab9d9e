import { clamp, type Integer } from "../grammar/integers.ts";
import { lengthName } from "../grammar/source.ts";
import { type Meaning, RejectedDraw } from "../grammar/writer.ts";
import type { Random } from "../random/random.ts";
import { chooseStyle, type DrawOptions, loosen, narrow, type Style, uniform } from "./draw-options.ts";
import { pinnedRange } from "./pins.ts";

/** All the values of one name in one input. */
export interface Slot {
  name: string;
  isCount: boolean;
  pin: string | undefined;
  style: Style;
  /** The latest value, and what it might have been instead. */
  latest?: { value: Integer; low: Integer; high: Integer };
  /** Wanted for the next value alone. */
  forced?: Integer;
  /** Saves reading the pin for each element of an array. */
  pinned?: { low: Integer; high: Integer; range: [Integer, Integer] | undefined };
}

/** Chooses single values by pins, options, and what earlier failures have taught. Lasts through an input's attempts. */
export class Chooser {
  /** Rejections of the elements that are being drawn again. */
  failures = 0;
  readonly slots = new Map<string, Slot>();
  readonly usedPins = new Set<string>();
  /** The parts of the options that this grammar has had a use for. */
  readonly consulted = new Set<"shape" | "spread">();
  private readonly caps = new Map<string, number>();

  constructor(
    readonly random: Random,
    readonly drawOptions: DrawOptions,
  ) {}

  choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const slot = this.slot(name);
    const [from, to] = this.range(slot, low, high, meaning);
    let value = uniform(this.random, from, to);
    if (!slot.isCount) return value;
    if (this.drawOptions.lean === "mixed" && this.random.chance(0.3)) value = this.random.pick([from, to, to]);
    // "min" and "max" mean as far as the rest of the input allows.
    const free = !slot.pin || slot.pin === "min" || slot.pin === "max";
    const [least, most]: [T, T] = free ? [low, high] : [from, to];
    if (slot.forced !== undefined) value = clamp<T>(slot.forced, least, most);
    slot.forced = undefined;
    slot.latest = { value, low: least, high: most };
    return value;
  }

  range<T extends Integer>(slot: Slot, low: T, high: T, meaning?: Meaning): [T, T] {
    const { name, pin } = slot;
    if (pin === undefined) {
      const cap = slot.isCount ? this.caps.get(name) : undefined;
      const style = loosen(this.random, slot.style, this.failures, slot.isCount);
      return narrow(this.random, style, low, cap === undefined ? high : clamp(cap, low, high));
    }
    if (slot.pinned?.low !== low || slot.pinned.high !== high) {
      slot.pinned = { low, high, range: pinnedRange(name, pin, low, high, meaning) };
    }
    if (!slot.pinned.range) throw new RejectedDraw(`the pin ${name}=${pin} lies outside ${low}..${high}`);
    return slot.pinned.range as [T, T];
  }

  slot(name: string): Slot {
    let slot = this.slots.get(name);
    if (slot) return slot;
    const { pins, counts } = this.drawOptions;
    const key = [...pins.keys()].find((pinned) => pinned === name || lengthName(pinned) === name);
    if (key) this.usedPins.add(key);
    const isCount = counts?.has(name) ?? true;
    slot = { name, isCount, pin: key && pins.get(key), style: chooseStyle(this.random, this.drawOptions, isCount) };
    this.slots.set(name, slot);
    return slot;
  }

  /** The counts whose latest value is this one, in the order in which they first appeared. */
  holding(value: number): Slot[] {
    const found: Slot[] = [];
    for (const slot of this.slots.values()) if (slot.latest?.value === value) found.push(slot);
    return found;
  }

  /** Keeps a count at or below `most` in later attempts, if it is free to be that low. */
  cap(slot: Slot | undefined, most: number): boolean {
    if (!slot?.latest || slot.pin || most < slot.latest.low || most >= (this.caps.get(slot.name) ?? Infinity))
      return false;
    this.caps.set(slot.name, most);
    return true;
  }
}
