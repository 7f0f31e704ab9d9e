import { clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { Random } from "../random/random.ts";
import type { Pins } from "./pins.ts";

/** Which of the valid inputs to draw. */
export interface DrawOptions {
  /** "mixed" favours small values and the ends of ranges, in another blend for each input. */
  lean: "even" | "low" | "high" | "mixed";
  /** How far above its lowest a count may go. */
  size: number;
  /** The names of the counts: values that decide how many other values follow. If unset, every name is a count. */
  counts?: ReadonlySet<string>;
  /** For each name whose values a plain loop draws, the count that decides how many. */
  loops?: ReadonlyMap<string, string>;
  pins: Pins;
  /** Share a sum's limit among many test cases, instead of giving one case as much as it can take. */
  spread?: boolean;
  /** A longer input is given up. */
  mostBytes?: number;
}

/** Values within `spread` of an anchor. "ends" is either end, or anywhere, anew for each value. */
export interface Style {
  anchor: "low" | "zero" | "high" | "ends";
  spread: number;
}

const ANYWHERE: Style = { anchor: "low", spread: Infinity };
/** Up to this size all values stay small, since a brute force's time may depend on a value as well as on a count. */
const TINY = 3;

export function chooseStyle(random: Random, { lean, size }: DrawOptions, isCount: boolean): Style {
  if (lean === "low" || lean === "high") return { anchor: lean, spread: 0 };
  if (isCount) return { anchor: "low", spread: size };
  if (lean === "even") return ANYWHERE;
  if (size === 0) return { anchor: "low", spread: 0 };
  const small: Style = { anchor: "zero", spread: size };
  if (size <= TINY) return small;
  const spread = random.int(0, TINY);
  return random.pick([small, small, ANYWHERE, ANYWHERE, ...anchored(spread)]);
}

/** Widens a style that keeps failing a condition and, if that is no help, tries every order of magnitude. */
export function loosen(random: Random, style: Style, failures: number, isCount: boolean): Style {
  if (failures === 0) return style;
  if (failures < 6) return { ...style, spread: style.spread + (1 << (failures - 1)) };
  if (!isCount && random.chance(0.5)) return ANYWHERE;
  const large = style.anchor === "high" || style.spread > 1000;
  return { anchor: isCount ? "low" : "zero", spread: 1 << random.int(0, large ? 24 : Math.min(24, failures >> 1)) };
}

/** The part of `low..high` in which a style draws. */
export function narrow<T extends Integer>(random: Random, { anchor, spread }: Style, low: T, high: T): [T, T] {
  if (gap(low, high) <= spread) return [low, high];
  const side =
    anchor === "ends" ? random.pick([low, high, undefined]) : { low, high, zero: clamp(0, low, high) }[anchor];
  if (side === undefined) return [low, high];
  return [clamp(plus(side, -spread), low, high), clamp(plus(side, spread), low, high)];
}

export function uniform<T extends Integer>(random: Random, low: T, high: T): T {
  return (typeof low === "bigint" ? random.bigint(low, high) : random.int(low as number, high as number)) as T;
}

function anchored(spread: number): Style[] {
  return (["zero", "high", "ends"] as const).map((anchor) => ({ anchor, spread }));
}
