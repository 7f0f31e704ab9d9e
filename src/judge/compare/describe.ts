import { isUtf8 } from "node:buffer";
import type { Content } from "../../model/judgement.ts";
import type { Comparison } from "../../model/problem.ts";
import { spellInvisible } from "../excerpt.ts";
import { Cursor, END, isSpace } from "./cursor.ts";

const SHOWN_BYTES = 24;
const SPACE_NAMES: Record<number, string> = { 9: "a tab", 10: "a line end", 13: "a carriage return", 32: "a space" };

/** "line 3: expected 32, got 44", for cursors that stand on a difference. */
export function describeDifference(actual: Cursor, expected: Cursor, output: Content, comparison: Comparison): string {
  const spaceCounts = comparison.by !== "tokens" || comparison.exactSpace === true;
  // If neither cursor is at a token's start, one token is a prefix of the other, and both are shown whole.
  const nameSpace = spaceCounts || actual.atTokenStart() || expected.atTokenStart();
  const wanted = describePlace(expected, nameSpace);
  const got = describePlace(actual, nameSpace);
  const cause = describeMark(expected, "the answer file") ?? describeMark(actual, "the output");
  const hint = cause ?? (wanted === got ? "the white space before it differs" : "");
  return `line ${lineAt(output, actual.offset)}: expected ${wanted}, got ${got}${hint && ` (${hint})`}`;
}

/** Editors add these marks and never show them. */
function describeMark({ bytes, end, offset, position }: Cursor, file: string): string | undefined {
  const start = offset === position && offset < 3 ? bytes.toString("hex", 0, Math.min(3, end)) : "";
  if (start === "efbbbf") return `${file} starts with a BOM, an invisible mark; it must be UTF-8 without a BOM`;
  return /^(fffe|feff)/.test(start) ? `${file} is UTF-16; it must be UTF-8` : undefined;
}

function describePlace(cursor: Cursor, nameSpace: boolean): string {
  const byte = cursor.peek();
  if (nameSpace && byte === END) return "the end of the output";
  if (nameSpace && isSpace(byte)) return SPACE_NAMES[byte] ?? "white space";
  const [start, end] = cursor.tokenRange();
  const isInsideCharacter = (at: number): boolean => (cursor.bytes[at] as number) >> 6 === 2;
  let from = Math.max(start, cursor.position - SHOWN_BYTES);
  let to = Math.min(end, cursor.position + SHOWN_BYTES);
  for (let step = 0; step < 3 && from > start && isInsideCharacter(from); step++) from--;
  for (let step = 0; step < 3 && to < end && isInsideCharacter(to); step++) to++;
  return `"${from > start ? "…" : ""}${showBytes(cursor.bytes.subarray(from, to))}${to < end ? "…" : ""}"`;
}

/** Two tokens that differ must look different, also where they are not UTF-8. */
function showBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return spellInvisible(bytes.toString());
  return bytes.toString("latin1").replace(/[^ -~]/g, (byte) => `\\x${Buffer.from(byte, "latin1").toString("hex")}`);
}

function lineAt({ location, size }: Content, offset: number): number {
  const cursor = new Cursor(location, size);
  let line = 1;
  for (; cursor.offset < offset && cursor.peek() !== END; cursor.position++) {
    if (cursor.bytes[cursor.position] === 10) line++;
  }
  cursor.close();
  return line;
}
