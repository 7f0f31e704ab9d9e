import type { Alphabet } from "../text/alphabet.ts";
import type { Chooser } from "./chooser.ts";

/** The pins `g[once]=ST` and `g[border]=#`. */
const MARK_PINS = ["once", "border"] as const;

interface Spot {
  character: string;
  row: number;
  /** From 0 to 1, since rows may differ in length. */
  along: number;
}

/** Puts characters at set places of a string or grid: a maze's start and goal, and the wall around it. */
export class Marks {
  /** Without the characters that stand only once. */
  readonly alphabet: Alphabet;
  private spots: Spot[] = [];

  private constructor(
    private readonly chooser: Chooser,
    private readonly once: string,
    private readonly border: string,
    { codes, words, ...rest }: Alphabet,
  ) {
    const isKept = (code: number): boolean => !once.includes(String.fromCharCode(code));
    const kept = codes.filter(isKept);
    this.alphabet = { ...rest, codes: kept, words: words.filter((word) => !once.includes(word)) };
  }

  /** Undefined where the string has neither pin. */
  static of(chooser: Chooser, name: string, alphabet: Alphabet): Marks | undefined {
    const [once = "", border = ""] = MARK_PINS.map((mark) => {
      const key = `${name}[${mark}]`;
      const pin = chooser.drawOptions.pins.get(key) ?? "";
      const fits = [...pin].every((one) => alphabet.words.includes(one)) && new Set(pin).size < alphabet.words.length;
      if (pin && !fits) throw new Error(`the pin ${key}=${pin} must be some of the characters of ${name}`);
      chooser.usedPins.add(key);
      return pin;
    });
    return once || border ? new Marks(chooser, once, border, alphabet) : undefined;
  }

  /** Changes a row that has just been drawn. The span around it holds the other rows. */
  apply(text: Buffer): void {
    const { random, frames } = this.chooser;
    const { index: row, count: rows } = frames.at(-1) ?? { index: 0, count: 1 };
    const edge = this.border ? 1 : 0;
    if (row === 0) {
      const isInCorners = random.chance(0.3);
      this.spots = [...this.once].map((character, place) => {
        const [down, along] = isInCorners && place < 2 ? [place, place] : [random.real(), random.real()];
        return { character, row: inside(down, rows, edge), along };
      });
    }
    if (this.border) text.fill(this.border, 0, row === 0 || row === rows - 1 ? text.length : Math.min(1, text.length));
    if (this.border) text.fill(this.border, Math.max(0, text.length - 1));
    for (const { character, along } of this.spots.filter((spot) => spot.row === row))
      text[inside(along, text.length, edge)] = character.charCodeAt(0);
  }
}

function inside(share: number, length: number, edge: number): number {
  return Math.min(length - edge - 1, edge + Math.floor(share * (length - 2 * edge)));
}
