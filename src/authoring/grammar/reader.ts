import type { Alphabet } from "../text/alphabet.ts";
import { formatScaled } from "../text/decimals.ts";
import { NEWLINE, SPACE } from "../text/printer.ts";
import { shorten } from "../text/quote.ts";
import { InputCursor, InvalidInput } from "./cursor.ts";
import { type Grammar, runGrammar } from "./grammar.ts";
import type { Sum } from "./input.ts";
import type { Integer } from "./integers.ts";
import { type ReachedBounds, ReachTracker } from "./reach.ts";
import type { Recorder } from "./record.ts";
import { characterName, lengthName, type Places, type Plan, type Structure, type ValueSource } from "./source.ts";

export type GrammarVerdict =
  { valid: true; bounds: ReachedBounds[] } | { valid: false; message: string; line: number; column: number };

const USUAL_DIGITS = 40;

/** Reads a file strictly to the byte. Throws only where the grammar itself is at fault. */
export function validate(grammar: Grammar, bytes: Buffer, recorder?: Recorder): GrammarVerdict {
  const reader = new Reader(new InputCursor(bytes), recorder);
  try {
    runGrammar(grammar, reader);
    return { valid: true, bounds: reader.finish() };
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
    return { valid: false, message: thrown.message, line: thrown.line, column: thrown.column };
  }
}

class Reader implements ValueSource {
  private readonly reach = new ReachTracker();
  private depth = 0;

  constructor(
    private readonly cursor: InputCursor,
    private readonly recorder: Recorder | undefined,
  ) {}

  finish(): ReachedBounds[] {
    if (this.cursor.at < this.cursor.bytes.length) this.cursor.unexpected("the end of the file");
    return this.reach.report();
  }

  integer<T extends Integer>(name: string, low: T, high: T): T {
    const value = this.label(name, low, high);
    this.reach.note(name, low, high, value, this.depth > 0);
    return value;
  }

  label<T extends Integer>(name: string, low: T, high: T): T {
    this.cursor.beginToken(name);
    const short = this.cursor.shortInteger();
    const read = short >= low && short <= high ? short : this.exactly(name, BigInt(low), BigInt(high), [0, 0]);
    const value = (typeof low === "bigint" ? BigInt(read) : Number(read)) as T;
    this.recorder?.value(name, low, high, value);
    return value;
  }

  decimal(name: string, low: bigint, high: bigint, places: Places): bigint {
    this.cursor.beginToken(name);
    const value = this.exactly(name, low, high, places);
    this.reach.note(name, low, high, value, this.depth > 0, places[1]);
    this.recorder?.value(name, low, high, value);
    return value;
  }

  string(name: string, shortest: number, longest: number, alphabet: Alphabet): string {
    const { cursor } = this;
    const { bytes } = cursor;
    cursor.beginToken(name);
    // Where a space is one of the characters, only the length can end the string before the line does.
    const isPart = cursor.compound !== "outside";
    const limit = alphabet.places[SPACE] === -1 && !isPart ? bytes.length : Math.min(bytes.length, cursor.at + longest);
    while (cursor.at < limit && alphabet.places[bytes[cursor.at] as number] !== -1) cursor.at++;
    const length = cursor.at - cursor.start;
    const stop = bytes[cursor.at] ?? NEWLINE;
    const foreign = !isPart && stop !== SPACE && stop !== NEWLINE && alphabet.places[stop] === -1;
    if (foreign || (length === 0 && shortest > 0)) cursor.unexpected(`a ${characterName(name)} (${alphabet.pattern})`);
    if (length < shortest || length > longest) this.outside(`the ${lengthName(name)}`, length, shortest, longest);
    if (shortest < longest) {
      this.reach.note(lengthName(name), shortest, longest, length, false);
      this.recorder?.value(lengthName(name), shortest, longest, length);
    }
    if (this.recorder) {
      const [character, last] = [characterName(name), alphabet.codes.length - 1];
      const placeAt = (i: number): number => alphabet.places[bytes[cursor.start + i] as number] as number;
      this.span(length, (i) => this.recorder?.value(character, 0, last, placeAt(i)));
    }
    return bytes.toString("latin1", cursor.start, cursor.at);
  }

  word(name: string, words: readonly string[]): number {
    const expected = (): string => `${name} (${words.join(" or ")})`;
    this.cursor.beginToken(name);
    const place =
      this.cursor.compound === "outside" ? words.indexOf(this.cursor.token(expected)) : this.cursor.longestOf(words);
    if (place < 0) this.cursor.unexpected(expected(), this.cursor.start);
    this.recorder?.value(name, 0, words.length - 1, place);
    return place;
  }

  sum(name: string, limit: number): Sum {
    let total = 0;
    return {
      int: (part, low, high) => {
        const value = this.integer(part, low, high);
        total += value;
        if (total > limit) this.reject(`${name} reaches ${total}, but must be at most ${limit}`);
        this.reach.noteTotal(name, limit, total);
        return value;
      },
    };
  }

  span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void {
    const record = this.recorder?.span(structure);
    this.depth++;
    if (record) for (let i = 0; i < count; i++) record(() => element(i, undefined));
    else for (let i = 0; i < count; i++) element(i, undefined);
    this.depth--;
  }

  spanToEnd(name: string, low: number, high: number, element: (index: number) => void): void {
    const { cursor } = this;
    const entry = this.recorder?.value(name, low, high, low);
    const record = this.recorder?.span() ?? ((read: () => void) => read());
    const more = (): boolean => cursor.at + Number(cursor.lineStarted) < cursor.bytes.length;
    let count = 0;
    this.depth++;
    for (; count < high && more(); count++) record(() => element(count));
    this.depth--;
    if (more()) cursor.unexpected(`the end of the file, as ${name} is at most ${high}`);
    if (count < low) this.outside(name, count, low, high);
    if (entry) entry.value = count;
    this.reach.note(name, low, high, count, false);
  }

  beginCompound(): void {
    this.cursor.compound = "starting";
  }

  endCompound(): void {
    this.cursor.compound = "outside";
  }

  endLine(): void {
    this.cursor.endLine();
  }

  finishLine(): void {
    if (this.cursor.lineStarted) this.cursor.endLine();
  }

  require(condition: boolean, message: string): void {
    if (!condition) this.reject(message);
  }

  reject(message: string): never {
    return this.cursor.fail(message);
  }

  /** Reads the current token from its start as a number of any size, in units of the last place. */
  private exactly(name: string, low: bigint, high: bigint, [fewest, most]: Places): bigint {
    const { cursor } = this;
    cursor.at = cursor.start;
    const ends = (): [string, string] => [formatScaled(low, most, 0), formatScaled(high, most, 0)];
    const expected = (): string => `${name} (${most === 0 ? "an integer" : "a decimal"} from ${ends().join(" to ")})`;
    const { whole, fraction } = cursor.numeral(name, expected, most > 0);
    if (most === 0 && fraction) cursor.unexpected(expected(), cursor.start);
    if (fraction.length < fewest || fraction.length > most) {
      this.outside(`the number of places of ${name}`, fraction.length, fewest, most);
    }
    // The length alone refuses a huge token, which would be slow to convert.
    const mayFit = whole.length <= USUAL_DIGITS || whole.length <= ends().join("").length;
    const value = mayFit ? BigInt(whole + fraction.padEnd(most, "0")) : undefined;
    if (value !== undefined && value >= low && value <= high) return value;
    return this.outside(name, shorten(cursor.bytes.subarray(cursor.start, cursor.at)), ...ends());
  }

  private outside(name: string, value: number | string, low: number | string, high: number | string): never {
    return this.reject(`${name} is ${value}, but must be ${low === high ? low : `from ${low} to ${high}`}`);
  }
}
