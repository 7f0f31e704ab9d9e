import { MINUS, NEWLINE, SPACE, ZERO } from "../text/printer.ts";
import { quote, shorten } from "../text/quote.ts";

export class InvalidInput extends Error {
  constructor(
    message: string,
    readonly line: number,
    readonly column: number,
  ) {
    super(message);
  }
}

/** Of a number in a compound token. */
const LONGEST_PART = 256;

const STRAYS: Record<number, string> = {
  0: "a NUL byte (is the file UTF-16?)",
  9: "a tab",
  10: "the end of the line",
  13: "a carriage return (CRLF line ends)",
  32: "an extra space",
};

/** Walks a file byte by byte, and says exactly what stands where something else should. */
export class InputCursor {
  at = 0;
  /** Where the latest token starts. */
  start = 0;
  lineStarted = false;
  /** In a compound token, a value ends where its own characters do. */
  compound: "outside" | "starting" | "inside" = "outside";

  constructor(readonly bytes: Buffer) {}

  /** Steps over the space before any token but a line's first. */
  beginToken(name: string): void {
    if (this.lineStarted && this.compound !== "inside") {
      if (this.bytes[this.at] !== SPACE) this.unexpected(`a space and ${name}`);
      this.at++;
    }
    if (this.compound === "starting") this.compound = "inside";
    this.lineStarted = true;
    this.start = this.at;
  }

  /** The token as a well-formed integer of up to 15 digits, or else NaN without moving. */
  shortInteger(): number {
    const { bytes, at } = this;
    const first = bytes[at] === MINUS ? at + 1 : at;
    let value = 0;
    let end = first;
    for (; end < bytes.length; end++) {
      const digit = (bytes[end] as number) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (end === first || end - first > 15 || (bytes[first] === ZERO && end - at > 1)) return Number.NaN;
    if (end < bytes.length && (bytes[end] as number) > SPACE) return Number.NaN;
    this.at = end;
    return first === at ? value : -value;
  }

  /** A number in its one plain spelling. */
  numeral(name: string, expected: () => string, hasPoint: boolean): { whole: string; fraction: string } {
    const token =
      this.compound === "outside"
        ? this.token(expected)
        : this.prefix(hasPoint ? /^-?\d+(\.\d+)?/ : /^-?\d+/, expected);
    const [, whole, fraction = ""] = /^([-+]?\d+)(?:\.(\d+))?$/.exec(token) ?? this.unexpected(expected(), this.start);
    const fault = (/^\+/.test(token) && "a plus sign") || (/^-?0\d/.test(token) && "a leading zero");
    if (fault) this.fail(`${name} is ${shorten(token)}, which has ${fault}`);
    if (/^-[0.]+$/.test(token)) this.fail(`${name} is ${shorten(token)}, a negative zero`);
    return { whole: whole as string, fraction };
  }

  /** In a compound token: the place of the longest of these words that stands here, or -1. */
  longestOf(words: readonly string[]): number {
    const isHere = (word: string): boolean =>
      this.bytes.toString("utf8", this.at, this.at + Buffer.byteLength(word)) === word;
    const [word] = words.filter(isHere).sort((a, b) => b.length - a.length);
    this.at += Buffer.byteLength(word ?? "");
    return word === undefined ? -1 : words.indexOf(word);
  }

  /** `expected` is a function, since building the message takes longer than reading the token. */
  token(expected: () => string): string {
    const start = this.at;
    const end = this.tokenEnd(start);
    if (end === start || end - start > 2 ** 24) this.unexpected(expected());
    this.at = end;
    return this.bytes.toString("utf8", start, end);
  }

  endLine(): void {
    if (this.at === this.bytes.length) this.fail("the file must end with a newline", this.at);
    if (this.bytes[this.at] !== NEWLINE) this.unexpected("the end of the line");
    this.at++;
    this.lineStarted = false;
  }

  unexpected(expected: string, at = this.at): never {
    return this.fail(`expected ${expected}, found ${this.describe(at)}`, at);
  }

  fail(message: string, at = this.start): never {
    const before = this.bytes.subarray(0, at);
    let line = 1;
    for (let i = 0; i < at; i++) if (before[i] === NEWLINE) line++;
    throw new InvalidInput(message, line, at - before.lastIndexOf(NEWLINE));
  }

  private prefix(pattern: RegExp, expected: () => string): string {
    const [text] =
      pattern.exec(this.bytes.toString("latin1", this.at, this.at + LONGEST_PART)) ?? this.unexpected(expected());
    this.at += text.length;
    return text;
  }

  private describe(at: number): string {
    const byte = this.bytes[at];
    if (byte === undefined) return "the end of the file";
    if (/^(efbbbf|fffe|feff)/.test(this.bytes.toString("hex", at, at + 3))) return "a byte order mark (BOM)";
    if (byte === NEWLINE && (at === 0 || this.bytes[at - 1] === NEWLINE)) return "an empty line";
    const next = this.tokenAt(at + 1);
    if (byte === SPACE && at === this.at && at > this.start && this.lineStarted && next.length > 0) {
      return `another value, ${quote(next)}`;
    }
    if (byte <= SPACE) return STRAYS[byte] ?? `the control character ${byte}`;
    const token = this.tokenAt(at);
    return `${quote(token)}${token.subarray(0, 100).some((code) => code > 127) ? ", which is not ASCII" : ""}`;
  }

  private tokenAt(at: number): Buffer {
    return this.bytes.subarray(at, this.tokenEnd(at));
  }

  private tokenEnd(at: number): number {
    let end = at;
    while ((this.bytes[end] ?? 0) > SPACE) end++;
    return end;
  }
}
