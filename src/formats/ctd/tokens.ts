import { mistake, type TextPosition, unsupported } from "./syntax.ts";

export interface CtdToken extends TextPosition {
  kind: "number" | "string" | "keyword" | "name" | "sign" | "end";
  text: string;
  offset: number;
}

const TOKEN =
  /(?<blank>\s+|#.*)|(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?<string>"(?:[^"\\]|\\[\s\S])*")|(?<keyword>[A-Z]+)|(?<name>[a-z][a-z0-9]*)|(?<sign>[<>=!]=?|&&|\|\||[-+*/%^,()[\]])|[\s\S]/gu;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", '"': '"', "\\": "\\" };

/** A program's tokens, taken one by one. */
export class Tokens {
  private readonly tokens: CtdToken[] = [];
  private at = 0;

  constructor(readonly source: string) {
    let [line, lineStart] = [1, 0];
    for (const { 0: text, index: offset, groups = {} } of source.matchAll(TOKEN)) {
      const place = { line, column: offset - lineStart + 1 };
      const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
      if (!kind) mistake(text === '"' ? "a string is not closed" : `unexpected ${JSON.stringify(text)}`, place);
      if (kind !== "blank") this.tokens.push({ kind: kind as CtdToken["kind"], text, offset, ...place });
      for (const { index } of text.matchAll(/\n/g)) [line, lineStart] = [line + 1, offset + index + 1];
    }
    this.tokens.push({ kind: "end", text: "", offset: source.length, line: this.tokens.at(-1)?.line ?? 1, column: 1 });
  }

  get next(): CtdToken {
    return this.tokens[this.at] as CtdToken;
  }

  take(): CtdToken {
    const token = this.next;
    if (token.kind !== "end") this.at++;
    return token;
  }

  /** Takes the next token if it is `text`. */
  accept(text: string): boolean {
    return this.next.text === text && Boolean(this.take());
  }

  expect(text: string): void {
    if (!this.accept(text)) this.unexpected(`"${text}"`);
  }

  unexpected(expected: string, token = this.next): never {
    const found = token.kind === "end" ? "the end of the file" : JSON.stringify(token.text.slice(0, 40));
    return mistake(`expected ${expected}, found ${found}`, token);
  }
}

/** What a string token stands for. A backslash that starts no escape stays. */
export function stringValue(token: CtdToken): string {
  const value = token.text
    .slice(1, -1)
    .replace(/\\(?:([0-7]{1,3})|([ntrb"\\])|\r?\n)/g, (_, octal, letter) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? ""),
    );
  return /^[ -~\n]*$/.test(value) ? value : unsupported("a string with characters other than printable ASCII", token);
}
