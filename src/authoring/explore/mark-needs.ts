import { Drawer } from "../draw/drawer.ts";
import type { Inputs } from "../draw/inputs.ts";
import { LooseChooser } from "../draw/loose-chooser.ts";
import { Random } from "../random/random.ts";
import type { Quantity } from "./quantity.ts";

const SIZE = 7;
const MOST_BYTES = 2 ** 12;
const MOST_CHARACTERS = 8;
const MOST_ONCE = 3;
/**
 * Pins for the unmarked characters. Another condition, such as a reachable goal, may hold only if they are all alike.
 */
const RESTS = ["", "", "min", "max"];

/** Finds out whether a grid or string becomes valid if some characters appear only once, or one forms its border. */
export function withMarks(inputs: Inputs, quantities: Quantity[]): Quantity[] {
  const counts = quantities.filter(({ kind }) => kind === "count" || kind === "cases");
  const sizes = counts.map(({ name, kind }) => [name, kind === "count" ? "max" : "min"]);
  const text = quantities.find(({ alphabet = "" }) => alphabet.length > 1 && alphabet.length <= MOST_CHARACTERS);
  if (!text?.alphabet) return quantities;
  const { alphabet } = text;
  const stem = text.name.slice(0, -"[]".length);
  for (const once of subsetsOf(alphabet)) {
    const rest = [...alphabet].filter((character) => !once.includes(character));
    for (const border of ["", ...rest]) {
      const marks = Object.entries({ [`${stem}[once]`]: once, [`${stem}[border]`]: border }).filter(([, pin]) => pin);
      const passes = RESTS.map((pin, seed) => isValidAtOnce(inputs, [...sizes, ...marks, [text.name, pin]], seed));
      // Passing only when the unmarked characters are all alike proves little, since that meets many conditions.
      if (passes.filter(Boolean).length < 2 || (marks.length === 0 && !passes[0] && !passes[1])) continue;
      return [
        ...quantities.map((one) => (one === text ? { ...one, alphabet: rest.join("") } : one)),
        ...marks.map(([name, needs]): Quantity => ({ ...text, name, needs, kind: "marks", alphabet: undefined })),
      ];
    }
  }
  return quantities;
}

/** The shortest first. No subset holds the whole alphabet. */
function subsetsOf(alphabet: string): string[] {
  const all = [""];
  for (const character of alphabet) all.push(...all.map((subset) => subset + character));
  return all
    .filter(({ length }) => length <= MOST_ONCE && length < alphabet.length)
    .sort((a, b) => a.length - b.length);
}

function isValidAtOnce(inputs: Inputs, pins: string[][], seed: number): boolean {
  const { counts, loops } = inputs.looseValueNames;
  const given = new Map(pins.filter(([, pin]) => pin) as [string, string][]);
  const options = { lean: "even", size: SIZE, pins: given, counts, loops, mostBytes: MOST_BYTES } as const;
  try {
    new Drawer(new Unforgiving(new Random(seed), options)).run(inputs.grammar);
    return true;
  } catch {
    return false;
  }
}

/** Gives up at the first failed condition. */
class Unforgiving extends LooseChooser {
  override blame(): boolean {
    return false;
  }
}
