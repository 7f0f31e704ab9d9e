import { clamp, gap, type Integer, plus } from "../grammar/integers.ts";
import type { Meaning } from "../grammar/writer.ts";
import { TREE_SHAPES, type TreeShape } from "../random/trees.ts";

/** By a value's name, what follows its "=". */
export type Pins = Map<string, string>;

/** The ends that a pin asks for, given the bounds. They may lie outside them. */
export type PinnedEnds = (low: Integer, high: Integer) => [Integer, Integer];

const NUMBER = /^(-?\d+)(?:\.(\d+))?(?:e(\d{1,3}))?$/;
const RELATIVE = /^(?:min\+(\d{1,15})|max-(\d{1,15})|(\d{1,3})%)$/;

/** Reads `n=max a=1..10 edges=path --size 20`. A bare integer is the plan's `{{seed}}`, which the call already has. */
export function parsePins(args: string[]): { pins: Pins; size: number; loose: boolean } {
  const pins: Pins = new Map();
  let size = Infinity;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] === "--size" ? `--size=${args[++i]}` : (args[i] as string);
    const [, name, pin] = /^([^=]+)=(.+)$/.exec(arg) ?? [];
    if (name === "--size" && /^\d+$/.test(pin as string)) size = Number(pin);
    else if (name && pin && !name.startsWith("--")) pins.set(name, pin);
    else if (!/^(\d+|--loose)$/.test(arg)) {
      throw new Error(`"${arg}" is not a pin such as n=max, n=min, n=1000, n=1..10 or edges=path, nor --size N`);
    }
  }
  return { pins, size, loose: args.includes("--loose") };
}

/** The part of `low..high` that a pin allows, if any. */
export function pinnedRange<T extends Integer>(ends: PinnedEnds, low: T, high: T): [T, T] | undefined {
  const [from, to] = ends(low, high);
  return from > to || from > high || to < low ? undefined : [clamp(from, low, high), clamp(to, low, high)];
}

export function parseEnds(name: string, pin: string, { places = 0, words }: Meaning = {}): PinnedEnds {
  const end = (text: string): ((low: Integer, high: Integer) => Integer) => {
    const word = words?.indexOf(text) ?? -1;
    if (word >= 0) return () => word;
    if (text === "min" || text === "max") return (low, high) => (text === "min" ? low : high);
    const [, above, below, percent] = RELATIVE.exec(text) ?? [];
    if (above) return (low) => plus(low, Number(above));
    if (below) return (_, high) => plus(high, -Number(below));
    if (percent)
      return (low, high) => clamp(plus(low, Math.floor((gap(low, high) * Number(percent)) / 100)), low, high);
    const [, whole, fraction = "", exponent = 0] = (!words && NUMBER.exec(text)) || [];
    const zeros = places + Number(exponent) - fraction.length;
    if (whole && zeros >= 0) {
      const exact = BigInt(whole + fraction + "0".repeat(zeros));
      const value = Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
      return () => value;
    }
    const kinds = words?.join(", ") ?? `${places > 0 ? `a number of up to ${places} places` : "an integer"}, LOW..HIGH`;
    throw new Error(`the pin ${name}=${pin} must be ${kinds}, min or max, or name a family such as ascending`);
  };
  const [, first = pin, last = pin] = /^(.+?)\.\.(.+)$/.exec(pin) ?? [];
  const [from, to] = [end(first), end(last)];
  return (low, high) => [from(low, high), to(low, high)];
}

export function pinnedShape(name: string, pin: string, others: string[] = []): TreeShape {
  const shape = TREE_SHAPES.find((known) => known === pin);
  if (!shape) throw new Error(`the pin ${name}=${pin} must be a shape: ${[...TREE_SHAPES, ...others].join(", ")}`);
  return shape;
}
