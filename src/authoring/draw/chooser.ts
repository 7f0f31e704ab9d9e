import type { Family } from "../families/family.ts";
import { splitPin } from "../families/values.ts";
import { clamp, type Integer } from "../grammar/integers.ts";
import { characterName, lengthName } from "../grammar/source.ts";
import { type Meaning, RejectedDraw } from "../grammar/writer.ts";
import type { Random } from "../random/random.ts";
import { chooseStyle, type DrawOptions, loosen, narrow, type Style, uniform } from "./draw-options.ts";
import { FamilyValues, type Position } from "./family-values.ts";
import { type PinnedEnds, parseEnds, pinnedRange } from "./pins.ts";

/** All the values of one name in one input. */
export interface Slot {
  name: string;
  isCount: boolean;
  isCharacter: boolean;
  /** The pin as written, and its two parts. */
  written: string | undefined;
  pin: string | undefined;
  family: Family | undefined;
  /** The parsed pin, with the words and decimal places that it was parsed for. */
  ends?: { words: Meaning["words"]; places: Meaning["places"]; read: PinnedEnds };
  /** With loose pins: how many failed conditions this slot is blamed for, and when its latest value was drawn. */
  misses: number;
  drawnAt: number;
  style: Style;
  /** The latest value, and the range that it was drawn from. */
  latest?: { value: Integer; low: Integer; high: Integer };
  /** Wanted for the next value alone. */
  forced?: Integer;
  /** In a plain loop: the count's value that started the loop, and the values drawn since. */
  loop?: { started: Slot["latest"]; drawn: number };
  /** Saves reading the pin for each element of an array. */
  pinned?: { low: Integer; high: Integer; range: [Integer, Integer] | undefined };
}

/** `controllingCount` is the count that seems to decide the span's length. */
export interface Frame extends Position {
  controllingCount: Slot | undefined;
  /** Where a graph's family gives its edges weights. */
  weights?: (number | undefined)[];
}

/** Chooses single values by pins, by options and by earlier failures. One chooser serves all attempts at an input. */
export class Chooser {
  /** Rejections of the elements that are being drawn again. */
  failures = 0;
  /** The input as a whole had to depart from its pins to be valid. */
  isLoosened = false;
  readonly slots = new Map<string, Slot>();
  readonly usedPins = new Set<string>();
  /** The spans that are being drawn, the outermost first. */
  readonly frames: Frame[] = [];
  readonly families: FamilyValues;
  protected readonly caps = new Map<string, number>();

  constructor(
    readonly random: Random,
    readonly drawOptions: DrawOptions,
  ) {
    this.families = new FamilyValues(random);
  }

  choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    const slot = this.slot(name);
    const range = this.range(slot, low, high, meaning);
    const [from, to] = range;
    let value = this.pick(slot, range, meaning);
    if (!slot.isCount) return this.noted(slot, value);
    if (this.drawOptions.lean === "mixed" && this.random.chance(0.3)) value = this.random.pick([from, to, to]);
    // "min" and "max" mean as far as the rest of the input allows.
    const free = !slot.pin || slot.pin === "min" || slot.pin === "max";
    const [least, most]: [T, T] = free ? [low, high] : [from, to];
    if (slot.forced !== undefined) value = clamp<T>(slot.forced, least, most);
    slot.forced = undefined;
    slot.latest = { value, low: least, high: most };
    return this.noted(slot, value);
  }

  range<T extends Integer>(slot: Slot, low: T, high: T, meaning?: Meaning): [T, T] {
    // A word of the grammar's own may be spelt like a family.
    if (slot.family && meaning?.words?.includes(slot.written as string))
      [slot.pin, slot.family] = [slot.written, undefined];
    const { name, pin } = slot;
    if (pin === undefined) {
      const cap = slot.isCount ? this.caps.get(name) : undefined;
      const style = loosen(this.random, slot.style, this.failures, slot.isCount);
      return narrow(this.random, style, low, cap === undefined ? high : clamp(cap, low, high));
    }
    if (slot.pinned?.low !== low || slot.pinned.high !== high) {
      slot.pinned = { low, high, range: pinnedRange(this.endsOf(slot, meaning), low, high) };
    }
    if (!slot.pinned.range) throw new RejectedDraw(`the pin ${name}=${pin} lies outside ${low}..${high}`);
    return slot.pinned.range as [T, T];
  }

  slot(name: string): Slot {
    let slot = this.slots.get(name);
    if (slot) return slot;
    const { pins, counts } = this.drawOptions;
    const key = [...pins.keys()].find(
      (pinned) =>
        pinned === name ||
        lengthName(pinned) === name ||
        (pinned.endsWith("[]") && characterName(pinned.slice(0, -2)) === name),
    );
    if (key) this.usedPins.add(key);
    const isCount = counts?.has(name) ?? true;
    const written = key && pins.get(key);
    const { range: pin, family } = written ? splitPin(written) : {};
    const style = chooseStyle(this.random, this.drawOptions, isCount);
    const isCharacter = name.startsWith(characterName(""));
    slot = { name, isCount, isCharacter, written, pin, family, style, misses: 0, drawnAt: 0 };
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
    if (!slot?.latest || this.isFixed(slot) || most < slot.latest.low || most >= (this.caps.get(slot.name) ?? Infinity))
      return false;
    this.caps.set(slot.name, most);
    return true;
  }

  /** Called when an attempt fails, with the number of failures so far and of values drawn. False ends the attempts. */
  blame(_tries: number, _values: number): boolean {
    return true;
  }

  /** Called when the attempts at this depth of spans are over. */
  forgive(_depth: number): void {}

  /** Whether its pin must hold. */
  isFixed({ pin }: Slot): boolean {
    return Boolean(pin);
  }

  protected endsOf(slot: Slot, meaning?: Meaning): PinnedEnds {
    const { words, places } = meaning ?? {};
    if (!slot.ends || slot.ends.words !== words || slot.ends.places !== places) {
      slot.ends = { words, places, read: parseEnds(slot.name, slot.pin as string, meaning) };
    }
    return slot.ends.read;
  }

  protected pick<T extends Integer>(slot: Slot, range: [T, T], meaning?: Meaning): T {
    const frame = this.frames.at(-1);
    if (slot.isCharacter && frame?.index === 0) this.families.beginText();
    const [from, to] = range;
    if (slot.family) return this.families.next(slot.name, slot.family, range, this.spansAround(slot));
    const weight = meaning?.words ? undefined : frame?.weights?.[frame.index];
    if (weight === undefined) return uniform(this.random, from, to);
    return clamp(Number(clamp(1, from, to)) + weight, from, to);
  }

  /** A plain loop has no span, so its length and its round are worked out from its count. */
  private spansAround(slot: Slot): Position[] {
    const countName = this.drawOptions.loops?.get(slot.name);
    const started = countName === undefined ? undefined : this.slots.get(countName)?.latest;
    if (!started) return this.frames;
    if (slot.loop?.started !== started) slot.loop = { started, drawn: 0 };
    const count = Math.max(1, Number(started.value));
    return [...this.frames, { count, index: slot.loop.drawn++ % count }];
  }

  protected noted<T extends Integer>({ isCharacter }: Slot, value: T): T {
    if (this.drawOptions.pins.size > 0) this.families.note(value, isCharacter);
    return value;
  }
}
