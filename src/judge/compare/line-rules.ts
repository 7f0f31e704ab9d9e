// Comparisons that other judges use by default. Each steps over a difference at the cursors, if it forgives it.
import { type Cursor, END, isSpace } from "./cursor.ts";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Each line must hold the same tokens. Blank lines count, except at the end or with `skipsBlank`. */
export function forgiveSpaceInLines(actual: Cursor, expected: Cursor, skipsBlank: boolean): boolean {
  const next = [actual.peek(), expected.peek()];
  const isInSpace = actual.atTokenStart() ? next.some(isSpace) : next.every((byte) => byte === END || isSpace(byte));
  if (!isInSpace) return false;
  const isNewLine = startsLine(actual);
  const got = skipLineEnds(actual);
  const wanted = skipLineEnds(expected);
  if (actual.peek() === END || expected.peek() === END) return actual.peek() === expected.peek();
  return skipsBlank ? isNewLine || got > 0 === wanted > 0 : got === wanted;
}

/** Lines must be identical, but may end in CRLF, and the last needs no line end. */
export function forgiveLineEndKind(actual: Cursor, expected: Cursor): boolean {
  const isAfterLineEnd = actual.position === 0 || actual.bytes[actual.position - 1] === LINE_FEED;
  for (const cursor of [actual, expected]) while (cursor.peek() === CARRIAGE_RETURN) cursor.position++;
  if (actual.peek() === LINE_FEED && expected.peek() === LINE_FEED) return true;
  if (isAfterLineEnd) return false;
  for (const cursor of [actual, expected]) if (cursor.peek() === LINE_FEED) cursor.position++;
  return actual.peek() === END && expected.peek() === END;
}

/** Skips white space, and counts the line ends in it. */
function skipLineEnds(cursor: Cursor): number {
  let count = 0;
  for (; isSpace(cursor.peek()); cursor.position++) if (cursor.peek() === LINE_FEED) count++;
  return count;
}

/** Whether only white space stands before the cursor in its line. */
function startsLine({ bytes, position }: Cursor): boolean {
  let before = position - 1;
  while (before >= 0 && bytes[before] !== LINE_FEED && isSpace(bytes[before] as number)) before--;
  return before < 0 || bytes[before] === LINE_FEED;
}
