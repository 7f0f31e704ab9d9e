import { closeSync, openSync, readSync } from "node:fs";
import type { Content, TextRange } from "../model/judgement.ts";

const WHOLE_BYTES = 600;
const BYTES_BEFORE = 200;
const LINES_BEFORE = 3;
const LINES_IN_ALL = 12;
/** Marks such as a BOM, and spaces other than the plain one. */
const INVISIBLE = /[\p{Cf}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;

/** The first lines of a file, with "…" where more is left out. A small file is given whole. */
export function excerpt(content: Content): string {
  return excerptAround(content, 0).text;
}

/** A few lines around a byte of a file, and where the token at that byte lies in them. */
export function excerptAround({ location, size }: Content, offset: number): { text: string; token: TextRange } {
  const from = size <= WHOLE_BYTES ? 0 : Math.max(0, offset - BYTES_BEFORE);
  const bytes = Buffer.alloc(Math.min(WHOLE_BYTES, size - from));
  const file = openSync(location, "r");
  readSync(file, bytes, 0, bytes.length, from);
  closeSync(file);

  // One character for each byte, so that offsets carry over.
  const raw = bytes.toString("latin1");
  const lines = raw.split(/(?<=\n)/);
  const at = offset - from;
  const first = lines.length <= LINES_IN_ALL ? 0 : Math.max(0, raw.slice(0, at).split("\n").length - 1 - LINES_BEFORE);
  const start = lines.slice(0, first).join("").length;
  const end = lines.slice(0, first + LINES_IN_ALL).join("").length;
  const tokenStart = start + raw.slice(start, at).search(/[^\t-\r ]*$/);
  const tokenEnd = at + raw.slice(at, end).search(/[\t-\r ]|$/);

  const show = (low: number, high: number): string => spellInvisible(bytes.toString("utf8", low, high));
  const before = (first > 0 ? "…\n" : from > 0 ? "…" : "") + show(start, tokenStart);
  const token = show(tokenStart, tokenEnd);
  const after = show(tokenEnd, end) + (from + end < size ? "…" : "");
  return { text: before + token + after, token: [before.length, before.length + token.length] };
}

/** The start and the end of a transcript. The runner cuts a very long transcript, so its end is then left out. */
export function excerptOfDialogue(transcript: string): string {
  const lines = transcript.split(/(?<=\n)/);
  const end = Buffer.byteLength(transcript) < 1_000_000 ? lines.slice(-LINES_IN_ALL) : [];
  const shown = lines.length <= 2 * LINES_IN_ALL ? lines : [...lines.slice(0, LINES_IN_ALL / 2), "…\n", ...end];
  return spellInvisible(shown.map((line) => (line.length > 200 ? `${line.slice(0, 200)}…\n` : line)).join(""));
}

/** Writes each character that cannot be seen as its code, such as \ufeff. */
export function spellInvisible(text: string): string {
  return text.replace(INVISIBLE, (char) => `\\u${char.codePointAt(0)?.toString(16).padStart(4, "0")}`);
}

/** A program's message at a readable length: its start and its end. */
export function shorten(text: string, length = 500): string {
  const trimmed = text.trim().replace(/\S{200,}/g, (word) => `${word.slice(0, 60)}…${word.slice(-20)}`);
  return trimmed.length <= length ? trimmed : `${trimmed.slice(0, length / 2)} … ${trimmed.slice(-length / 2)}`;
}
