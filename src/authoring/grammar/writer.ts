import type { Alphabet } from "../text/alphabet.ts";
import { formatScaled } from "../text/decimals.ts";
import { NEWLINE, Printer, SPACE } from "../text/printer.ts";
import type { Sum } from "./input.ts";
import type { Integer } from "./integers.ts";
import { characterName, lengthName, type Places, type Plan, type Structure, type ValueSource } from "./source.ts";

/** The values chosen so far lead to no valid input. Not an `Error`: a search throws many, and stacks are slow. */
export class RejectedDraw {
  constructor(readonly message: string) {}
}

/** What a draw stands for, where that is not the integer itself. */
export interface Meaning {
  planned?: Integer;
  places?: number;
  words?: readonly string[];
}

/** A source that chooses the values, and prints them as the reader expects them. */
export abstract class Writer implements ValueSource {
  readonly printer = new Printer();
  protected lineStarted = false;
  private compound: "outside" | "starting" | "inside" = "outside";

  abstract sum(name: string, limit: number): Sum;
  abstract span(count: number, element: (index: number, plan: Plan) => void, structure?: Structure): void;
  /** `low <= high`. */
  protected abstract choose<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T;

  integer<T extends Integer>(name: string, low: T, high: T, planned?: Integer): T {
    const value = this.draw(name, low, high, planned === undefined ? undefined : { planned });
    this.printNumber(value);
    return value;
  }

  label(name: string, low: number, high: number, planned?: Integer): number {
    return this.integer(name, low, high, planned);
  }

  decimal(name: string, low: bigint, high: bigint, places: Places): bigint {
    const value = this.draw(name, low, high, { places: places[1] });
    this.printNumber(value, places);
    return value;
  }

  string(name: string, shortest: number, longest: number, { codes, words }: Alphabet): string {
    const meaning = { words };
    const length = shortest === longest ? shortest : this.draw(lengthName(name), shortest, longest);
    const character = characterName(name);
    this.beginToken();
    const start = this.printer.length;
    this.span(length, () => this.printer.byte(codes[this.choose(character, 0, codes.length - 1, meaning)] as number));
    return this.printer.bytes().toString("latin1", start);
  }

  word(name: string, words: readonly string[]): number {
    const place = this.draw(name, 0, words.length - 1, { words });
    this.beginToken();
    this.printer.text(words[place] as string);
    return place;
  }

  spanToEnd(name: string, low: number, high: number, element: (index: number) => void): void {
    this.span(this.draw(name, low, high), element);
  }

  beginCompound(): void {
    this.compound = "starting";
  }

  endCompound(): void {
    this.compound = "outside";
  }

  endLine(): void {
    this.printer.byte(NEWLINE);
    this.lineStarted = false;
  }

  finishLine(): void {
    if (this.lineStarted) this.endLine();
  }

  require(condition: boolean, message: string): void {
    if (!condition) this.reject(message);
  }

  reject(message: string): never {
    throw new RejectedDraw(message);
  }

  protected printNumber(value: Integer, places?: Places): void {
    this.beginToken();
    if (typeof value === "number") this.printer.number(value);
    else this.printer.text(places ? formatScaled(value, places[1], places[0]) : String(value));
  }

  private draw<T extends Integer>(name: string, low: T, high: T, meaning?: Meaning): T {
    if (low > high) this.reject(`${name} would have to be from ${low} to ${high}`);
    return this.choose(name, low, high, meaning);
  }

  private beginToken(): void {
    if (this.lineStarted && this.compound !== "inside") this.printer.byte(SPACE);
    if (this.compound === "starting") this.compound = "inside";
    this.lineStarted = true;
  }
}
