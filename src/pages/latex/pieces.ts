export interface TextStyle {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
}

/** Plain text or Markdown within a paragraph; or a block of Markdown, which ends the paragraph even if it is empty. */
export interface Piece extends TextStyle {
  kind: "text" | "inline" | "block";
  text: string;
}

export const LINE_BREAK: Piece = { kind: "inline", text: "\n" };
export const PARAGRAPH_END: Piece = { kind: "block", text: "" };
/** Marks where something is left out, so that no reader thinks the text is complete. */
export const GAP = "[…]";

const MARKS = [
  ["struck", "~~"],
  ["bold", "**"],
  ["italic", "*"],
] as const;
/** Placeholders around emphasis marks, used until the neighbouring characters are known. */
const [OPENS, CLOSES] = ["\ue010", "\ue011"];

export function text(words: string, style: TextStyle): Piece[] {
  return [{ ...style, kind: "text", text: words }];
}

export function inline(markdown: string, style: TextStyle): Piece[] {
  return [{ ...style, kind: "inline", text: markdown }];
}

export function block(markdown: string): Piece[] {
  return [{ kind: "block", text: markdown }];
}

export function asAddress(address: string): string {
  return address.replace(/[ ()<>\\"$|{`]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function toMarkdown(pieces: Piece[]): string {
  return runsOf(pieces, ({ kind }) => kind === "block")
    .flatMap((run) => (run[0]?.kind === "block" ? run.map(({ text }) => text) : toParagraph(run)))
    .filter(Boolean)
    .join("\n\n");
}

/** For a heading, a caption or a table's cell. */
export function toLine(pieces: Piece[]): string {
  const inline = pieces.map((piece): Piece => {
    if (piece.kind !== "block") return piece;
    return { kind: "inline", text: ` ${piece.text.replace(/^\$\$\n(.*)\n\$\$$/s, "$$$1$$")} ` };
  });
  return toInline(inline).replace(/[ \n]+/g, " ");
}

export function fenced(code: string, language = ""): string {
  const fence = "`".repeat(Math.max(3, longestTicks(code) + 1));
  return `${fence}${language}\n${code.replace(/^ *\n/, "").trimEnd()}\n${fence}`;
}

function toParagraph(pieces: Piece[]): string {
  const lines = toInline(pieces)
    .split("\n")
    .map((line) => line.trim());
  // Such a sign at the start of a line would open a list or underline a heading.
  return lines
    .filter(Boolean)
    .map((line) => line.replace(/^[-+=]|(?<=^\d+)[.)](?= |$)/, "\\$&"))
    .join("  \n");
}

function toInline(pieces: Piece[]): string {
  // Markdown ignores an emphasis mark between a letter and punctuation, unless the letter is written as `&#N;`.
  const asNumber = (letter: string): string => `&#${letter.codePointAt(0)};`;
  return withMarks(pieces, 0)
    .replace(/[\p{L}\p{N}](?=(?:\ue010[*~]+)+[^\p{L}\p{N}\ue010*~])/gu, asNumber)
    .replace(/[\p{L}\p{N}](?<=[^\p{L}\p{N}\ue011*~](?:[*~]+\ue011)+.)/gu, asNumber)
    .replace(/[\ue010\ue011]/g, "")
    .trim();
}

function withMarks(pieces: Piece[], level: number): string {
  const [style, mark] = MARKS[level] ?? [];
  if (!style) return withoutMarks(pieces);
  const runs = runsOf(pieces, (piece) => Boolean(piece[style])).map((run) => {
    const text = withMarks(run, level + 1);
    const core = text.trim();
    if (!run[0]?.[style] || !core) return text;
    const start = text.length - text.trimStart().length;
    return `${text.slice(0, start)}${OPENS}${mark}${core}${mark}${CLOSES}${text.slice(start + core.length)}`;
  });
  return runs.join("");
}

function withoutMarks(pieces: Piece[]): string {
  const runs = runsOf(pieces, ({ kind, code }) => (kind === "text" && code ? "code" : kind));
  const parts = runs.map((run, index) => {
    const text = run.map((piece) => piece.text).join("");
    if (run[0]?.kind !== "text") return text;
    if (run[0].code) return codeSpan(text);
    const escaped = text.replace(/ +/g, " ").replace(/[\\`*_[\]<>$&~{#]/g, "\\$&");
    // A "!" before a link would make it a picture. A digit after a formula would make its "$" read as a price.
    const safe = runs[index + 1]?.[0]?.text.startsWith("[") ? escaped.replace(/!$/, "\\!") : escaped;
    const followsFormula = runs[index - 1]?.at(-1)?.text.endsWith("$");
    return followsFormula ? safe.replace(/^\d/, (digit) => `&#${digit.charCodeAt(0)};`) : safe;
  });
  return parts.join("");
}

function codeSpan(text: string): string {
  const code = text.replaceAll("\u00a0", " ");
  const ticks = "`".repeat(longestTicks(code) + 1);
  const padding = /^`|`$/.test(code) ? " " : "";
  return code && ticks + padding + code + padding + ticks;
}

function longestTicks(code: string): number {
  return (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function runsOf(pieces: Piece[], keyOf: (piece: Piece) => unknown): Piece[][] {
  const runs: Piece[][] = [];
  for (const [index, piece] of pieces.entries()) {
    const previous = pieces[index - 1];
    if (previous && keyOf(previous) === keyOf(piece)) runs.at(-1)?.push(piece);
    else runs.push([piece]);
  }
  return runs;
}
