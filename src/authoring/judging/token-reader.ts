import { checkCondition, checkOptions } from "../options.ts";
import { NEWLINE, SPACE } from "../text/printer.ts";
import { quote, shorten } from "../text/quote.ts";

export type Owner = "contestant" | "jury";

/** Ends a checker or interactor with a verdict. */
export class Fault extends Error {
  constructor(
    readonly owner: Owner,
    message: string,
  ) {
    super(message);
  }
}

/** Fills a buffer from a stream, waiting for at least one byte; gives 0 at the end. */
export type Refill = (buffer: Buffer, offset: number) => number;

type LowAndHigh<T> = [low?: T, high?: T];

const LONGEST_TOKEN = 2 ** 26;
/** Parsing a `bigint` takes more than linear time. */
const MOST_DIGITS = 1_000_000;

/**
 * Reads tokens between any white space. Whatever is missing, malformed or out of bounds is the fault of the text's
 * owner: a wrong answer in the contestant's output, a jury error in the input or the answer.
 */
export class TokenReader {
  private buffer: Buffer;
  private at = 0;
  private filled: number;
  private refill: Refill | undefined;
  private midLine = false;

  constructor(
    private readonly label: string,
    private readonly owner: Owner,
    source: Buffer | Refill,
  ) {
    const streamed = typeof source === "function";
    this.buffer = streamed ? Buffer.allocUnsafe(2 ** 16) : source;
    this.filled = streamed ? 0 : source.length;
    this.refill = streamed ? source : undefined;
    if (owner === "jury" && !streamed && source.toString("utf8", 0, 3) === "\uFEFF") this.at = 3;
  }

  token(name = "a token"): string {
    // Types are not checked, and `int(1, n)`, as testlib has it, would take n for the lower bound.
    if (typeof name !== "string") throw new Error(`a reader takes a name first, as in int("n", 1, 10), not ${name}`);
    if (this.atEnd()) this.fail(`expected ${name}, but the ${this.label} ended`);
    this.midLine = true;
    return this.takeUntil(isSpace);
  }

  int(name = "an integer", ...bounds: LowAndHigh<number>): number {
    const token = this.integerToken(name);
    const value = Number(token);
    if (!Number.isSafeInteger(value)) this.fail(`${name} is ${shorten(token)}, which is too large`);
    return this.within(name, token, value, bounds);
  }

  bigint(name = "an integer", ...bounds: LowAndHigh<number | bigint>): bigint {
    const token = this.integerToken(name);
    if (token.length > MOST_DIGITS) this.fail(`${name} has more than ${MOST_DIGITS} digits`);
    return this.within(name, token, BigInt(token), bounds);
  }

  /** A finite number, in plain or exponent form. */
  decimal(name = "a number", ...bounds: LowAndHigh<number>): number {
    const token = this.token(name);
    const value = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/.test(token) ? Number(token) : Number.NaN;
    if (!Number.isFinite(value)) this.fail(`expected ${name}, got ${quote(token)}, which is not a finite number`);
    return this.within(name, token, value, bounds);
  }

  ints(name: string, count: number, ...bounds: LowAndHigh<number>): number[] {
    if (!Number.isInteger(Number(count)) || typeof name !== "string")
      throw new Error('ints takes a name and a count: ints("a", n)');
    const values: number[] = [];
    while (values.length < count) values.push(this.int(name, ...bounds));
    return values;
  }

  /** Gives the word as it is spelt in `words`. */
  oneOf<const Word extends string>(name: string, words: readonly Word[], options: { ignoreCase?: boolean } = {}): Word {
    checkOptions("oneOf", options, ["ignoreCase"]);
    const { ignoreCase } = options;
    const token = this.token(name);
    const found = words.find((word) => word === token || (ignoreCase && word.toLowerCase() === token.toLowerCase()));
    return found ?? this.fail(`expected ${name} (${words.join(" or ")}), got ${quote(token)}`);
  }

  /** The rest of this line or, where a token ended it, the next one; without white space at its end. */
  line(name = "a line"): string {
    const rest = this.midLine ? this.restOfLine().trimStart() : "";
    if (rest) return rest;
    if (!this.has(0)) this.fail(`expected ${name}, but the ${this.label} ended`);
    return this.restOfLine();
  }

  /** Whether only white space is left. */
  atEnd(): boolean {
    for (; this.has(0); this.at++) {
      const byte = this.buffer[this.at] as number;
      if (!isSpace(byte)) return false;
      if (byte === NEWLINE) this.midLine = false;
    }
    return true;
  }

  /** Lets a checker accept an output that it has not read to the end. */
  skipRest(): void {
    while (this.has(0)) this.at = this.filled;
  }

  /** Blames this text's owner, so one function can read both the answer and the output. */
  fail(message: string): never {
    throw new Fault(this.owner, this.owner === "jury" ? `the jury's ${this.label}: ${message}` : message);
  }

  require(condition: boolean, message: string): void {
    checkCondition(condition, message);
    if (!condition) this.fail(message);
  }

  private integerToken(name: string): string {
    const token = this.token(name);
    if (/^(?:0|-?[1-9]\d*)$/.test(token)) return token;
    return this.fail(`expected ${name}, got ${quote(token)}, which is not a plain integer`);
  }

  private within<T extends number | bigint>(
    name: string,
    token: string,
    value: T,
    bounds: LowAndHigh<number | bigint>,
  ): T {
    const [low, high] = bounds;
    // A misspelt constant is undefined, and arithmetic with it gives NaN. Neither may switch the check off or blame the
    // output.
    if ((bounds.length > 0 && bounds.at(-1) === undefined) || Number.isNaN(low) || Number.isNaN(high)) {
      throw new Error(`the bounds of ${name} must be numbers, not ${low} and ${high}`);
    }
    if (low !== undefined && !(value >= low)) this.fail(`${name} is ${shorten(token)}, but must be at least ${low}`);
    if (high !== undefined && !(value <= high)) this.fail(`${name} is ${shorten(token)}, but must be at most ${high}`);
    return value;
  }

  private restOfLine(): string {
    const text = this.takeUntil((byte) => byte === NEWLINE);
    if (this.has(0)) this.at++;
    this.midLine = false;
    return text.trimEnd();
  }

  private takeUntil(ends: (byte: number) => boolean): string {
    let length = 0;
    while (this.has(length) && !ends(this.buffer[this.at + length] as number)) {
      if (++length > LONGEST_TOKEN) this.fail("a token or line is longer than 64 MB");
    }
    this.at += length;
    return this.buffer.toString("utf8", this.at - length, this.at);
  }

  private has(ahead: number): boolean {
    return this.at + ahead < this.filled || this.readMore();
  }

  private readMore(): boolean {
    if (!this.refill) return false;
    const unread = this.buffer.subarray(this.at, this.filled);
    if (unread.length === this.buffer.length) this.buffer = Buffer.concat([unread], unread.length * 2);
    else if (this.at > 0) unread.copy(this.buffer);
    const count = this.refill(this.buffer, unread.length);
    this.at = 0;
    this.filled = unread.length + count;
    if (count === 0) this.refill = undefined;
    return count > 0;
  }
}

function isSpace(byte: number): boolean {
  return byte === SPACE || (byte >= 9 && byte <= 13);
}
