import type { Inputs, MadeInput } from "../draw/inputs.ts";
import { print } from "../generate.ts";
import type { Grammar } from "../grammar/grammar.ts";
import { validate } from "../grammar/reader.ts";
import { Random } from "../random/random.ts";
import { type Amount, copyElement } from "./copy-element.ts";
import { type Dictionary, editInput } from "./edits.ts";
import { fitSize, type SizedInput, withSize } from "./fit-size.ts";
import { type Magnification, magnify } from "./magnify.ts";
import type { Quantity } from "./quantity.ts";

/**
 * One input that a search wants. It is made from pins (at a given size, or as large as fits), by changing or magnifying an
 * input given in Latin-1 or copying one of its elements, or from the setter's example.
 */
export type Variation = { seed: number } & (
  | { args: string[]; size?: number; mostBytes: number }
  | { input: string; magnified?: Magnification }
  | ({ input: string } & Amount)
  | { exampleSize: number }
);

/**
 * Each input's name holds its variation's index, its size, and 1 if it departed from its pins. A variation that fails
 * gives no input.
 */
export function* vary(
  inputs: Inputs,
  quantities: Quantity[],
  variations: Variation[],
  dictionary: Dictionary,
): Generator<MadeInput> {
  const counts = quantities.filter(({ kind }) => kind === "count" || kind === "cases");
  const widest = Math.max(0, ...counts.map(({ width }) => width));
  const { suggest = [] } = inputs.grammar.definition;
  const words = [...suggest.filter((hint) => typeof hint === "string"), ...dictionary.words];
  const numbers = [...suggest.filter((hint) => typeof hint !== "string").map(BigInt), ...dictionary.numbers];
  const make = (variation: Variation): Partial<SizedInput> | undefined => {
    const { seed } = variation;
    if ("exampleSize" in variation) return { bytes: makeExample(inputs.grammar, seed, variation.exampleSize) };
    if ("input" in variation) {
      const helps = { random: new Random(seed), dictionary: { words, numbers }, quantities };
      const input = Buffer.from(variation.input, "latin1");
      const { grammar } = inputs;
      if ("copies" in variation) return { bytes: copyElement(grammar, input, variation, helps.random) };
      const { magnified } = variation;
      return { bytes: magnified ? magnify(grammar, input, magnified, helps) : editInput(grammar, input, helps) };
    }
    const { args, size, mostBytes } = variation;
    if (size === undefined) return fitSize(inputs, args, seed, mostBytes, widest);
    try {
      return { ...inputs.drawPinned(withSize(args, size), seed, mostBytes), size };
    } catch {
      return undefined;
    }
  };
  for (const [place, variation] of variations.entries()) {
    const { bytes, size, isLoosened } = make(variation) ?? {};
    if (bytes) yield { name: `${place} ${size} ${Number(isLoosened)}`, bytes };
  }
}

/** An invalid example is reported to the setter, since the search would lose every input made from it. */
function makeExample(grammar: Grammar, seed: number, size: number): Buffer | undefined {
  const { definition, constants } = grammar;
  if (!definition.example) return undefined;
  const bytes = print(definition.example({ random: new Random(seed), size, constants: { ...constants } }));
  const verdict = validate(grammar, bytes);
  if (verdict.valid) return bytes;
  throw new Error(`the example of size ${size} is not valid: line ${verdict.line}: ${verdict.message}`);
}
