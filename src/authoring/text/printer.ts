/** Values that stand on one line, a space apart. Nested lists are flattened. */
export type Line = number | bigint | string | Iterable<Line>;

/** A file: its exact text, or its lines. */
export type Printable = string | Uint8Array | readonly Line[];

export const SPACE = 32;
export const NEWLINE = 10;
export const MINUS = 45;
export const ZERO = 48;
export const MAX_FILE_BYTES = 2 ** 30;
/** The four digits of each index, the first in the highest byte. */
const GROUPS = new Int32Array(10_000).fill(0x30303030, 0, 1);
for (let n = 1; n < GROUPS.length; n++) GROUPS[n] = ((GROUPS[(n / 10) | 0] as number) << 8) | (ZERO + (n % 10));

/** Builds a file in bytes: making a string of each number would take most of a generator's time. */
export class Printer {
  /** Lower it to take back what was printed. */
  length = 0;
  private buffer = Buffer.allocUnsafe(256);
  private view = viewOf(this.buffer);

  /** A view, good until more is printed. */
  bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  line(values: Line): void {
    const start = this.length;
    this.values(values);
    if (this.length > start) this.length--;
    this.byte(NEWLINE);
  }

  /** Two values a line, each raised by `offset`. */
  pairs(values: Int32Array, offset: number): void {
    this.reserve(4 * values.length);
    for (let i = 0; i < values.length; i++) {
      this.number((values[i] as number) + offset);
      this.byte(i & 1 ? NEWLINE : SPACE);
    }
  }

  byte(code: number): void {
    this.reserve(1);
    this.buffer[this.length++] = code;
  }

  text(text: string | Uint8Array): void {
    const size = Buffer.byteLength(text);
    this.reserve(size);
    // ASCII is the same in both encodings, and Latin-1 is written several times as fast.
    if (typeof text === "string") this.buffer.write(text, this.length, size === text.length ? "latin1" : "utf8");
    else this.buffer.set(text, this.length);
    this.length += size;
  }

  number(value: number): void {
    if (value === (value & 0x7fffffff)) this.digits(value & 0x7fffffff);
    else if (-value === (-value & 0x7fffffff)) {
      this.byte(MINUS);
      this.digits(-value);
    } else this.text(spell(value));
  }

  /**
   * The digits of a 31-bit integer, four at a time. For such integers, the compiler turns division into multiplication.
   */
  private digits(value: number): void {
    this.reserve(10);
    const upper = (value / 10_000) | 0;
    const top = (upper / 10_000) | 0;
    const first = top || upper || value;
    const zeros = ((first - 1000) >>> 31) + ((first - 100) >>> 31) + ((first - 10) >>> 31);
    this.group(first, zeros);
    if (top) this.group(upper - Math.imul(top, 10_000), 0);
    if (upper) this.group(value - Math.imul(upper, 10_000), 0);
  }

  private group(value: number, skipped: number): void {
    this.view.setInt32(this.length, (GROUPS[value] as number) << (8 * skipped));
    this.length += 4 - skipped;
  }

  /** Puts a space after each. */
  private values(values: Line): void {
    if (typeof values === "number") this.number(values);
    else if (typeof values === "string" || typeof values === "bigint") this.text(String(values));
    else if (Array.isArray(values)) {
      for (let i = 0; i < values.length; i++) {
        const value: Line = values[i];
        if (typeof value === "number") {
          this.number(value);
          this.byte(SPACE);
        } else this.values(value);
      }
      return;
    } else if (values?.[Symbol.iterator]) {
      this.values([...values]);
      return;
    } else throw new Error(`cannot print ${values}: a line holds numbers, strings and lists of them`);
    this.byte(SPACE);
  }

  private reserve(more: number): void {
    if (this.length + more > this.buffer.length) this.grow(this.length + more);
  }

  private grow(needed: number): void {
    if (needed > MAX_FILE_BYTES) throw new Error("the file would pass the limit of 1 GB");
    const larger = Buffer.allocUnsafe(Math.min(MAX_FILE_BYTES, needed * 2));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
    this.view = viewOf(larger);
  }
}

function viewOf({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}

function spell(value: number): string {
  if (Number.isInteger(value)) return String(BigInt(value));
  const text = String(value);
  if (/^-?\d+\.\d+$/.test(text)) return text;
  throw new Error(`cannot print ${text} as a plain number${Number.isFinite(value) ? ": use toFixed" : ""}`);
}
