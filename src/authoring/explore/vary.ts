import type { Inputs, MadeInput } from "../draw/inputs.ts";
import { Random } from "../random/random.ts";
import { type Dictionary, editInput } from "./edits.ts";
import { fitSize, withSize } from "./fit-size.ts";
import type { Quantity } from "./quantity.ts";

/** One input that a search wants: from pins, at a size or as large as fits, or else a change to a Latin-1 input. */
export type Variation = { seed: number } & ({ args: string[]; size?: number; mostBytes: number } | { input: string });

/** Each input is named by its variation's place and, after a space, its size. A variation that fails gives none. */
export function* vary(
  inputs: Inputs,
  quantities: Quantity[],
  variations: Variation[],
  dictionary: Dictionary,
): Generator<MadeInput> {
  const counts = quantities.filter(({ kind }) => kind === "count" || kind === "cases");
  const widest = Math.max(0, ...counts.map(({ width }) => width));
  const make = (variation: Variation): { bytes?: Buffer; size?: number } | undefined => {
    const { seed } = variation;
    if ("input" in variation) {
      const helps = { random: new Random(seed), dictionary, quantities };
      return { bytes: editInput(inputs.grammar, Buffer.from(variation.input, "latin1"), helps) };
    }
    const { args, size, mostBytes } = variation;
    if (size === undefined) return fitSize(inputs, args, seed, mostBytes, widest);
    try {
      return { bytes: inputs.pinned(withSize(args, size), seed, mostBytes), size };
    } catch {
      return undefined;
    }
  };
  for (const [place, variation] of variations.entries()) {
    const { bytes, size } = make(variation) ?? {};
    if (bytes) yield { name: `${place} ${size}`, bytes };
  }
}
