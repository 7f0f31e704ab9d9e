import type { Constants, GeneratorDefinition, NamedInput } from "./definitions.ts";
import type { MadeInput } from "./draw/inputs.ts";
import { Random } from "./random/random.ts";
import { type Line, Printer } from "./text/printer.ts";

/** The files of one call. `printed` gives what the function wrote to standard output, for one that returns nothing. */
export function* runGenerator(
  generator: GeneratorDefinition,
  call: { args: string[]; seed: number; constants: Constants },
  printed: () => Buffer,
): Generator<MadeInput> {
  const result: unknown = generator.run({ ...call, random: new Random(call.seed) });
  if (result === undefined) {
    if (printed().length === 0) throw new Error("the generator returned nothing and printed nothing");
    yield { bytes: printed() };
  } else if (isManyFiles(result)) {
    let count = 0;
    for (const file of result) {
      if (!isNamed(file)) throw new Error("a generator must yield { name, input } for each file");
      yield { name: String(file.name), bytes: print(file.input) };
      count++;
    }
    if (count === 0) throw new Error("the generator yielded no file");
  } else yield { bytes: print(result) };
}

function isManyFiles(result: unknown): result is Iterable<unknown> {
  if (Array.isArray(result)) return isNamed(result[0]);
  return Symbol.iterator in Object(result) && "next" in Object(result);
}

function isNamed(file: unknown): file is NamedInput {
  return "name" in Object(file) && "input" in Object(file);
}

export function print(input: unknown): Buffer {
  const printer = new Printer();
  if (typeof input === "string" || input instanceof Uint8Array) printer.text(input);
  else if (Array.isArray(input)) for (const line of input as Line[]) printer.line(line);
  else throw new Error("an input must be a string, bytes or an array of lines, and a generator must not be async");
  return printer.bytes();
}
