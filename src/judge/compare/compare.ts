import type { Content } from "../../model/judgement.ts";
import type { Comparison } from "../../model/problem.ts";
import { Cursor, END, isSpace, skipCommon, TOKEN_REACH } from "./cursor.ts";
import { describeDifference } from "./describe.ts";
import { forgiveLineEndKind, forgiveSpaceInLines } from "./line-rules.ts";
import { differByRounding, withinTolerance } from "./tolerance.ts";

/** A byte of the output, and the matching one of the answer. */
export interface DifferencePlace {
  outputOffset: number;
  answerOffset: number;
}

export interface Difference {
  message: string;
  place: DifferencePlace;
  /** The comparison has no tolerance, and the two tokens are real numbers that a small tolerance would accept. */
  isRounding: boolean;
}

type ByTokens = Extract<Comparison, { by: "tokens" }>;

/**
 * The built-in checkers. Equal bytes satisfy all of them, so each only decides whether a place where the bytes
 * differ is forgiven.
 */
export function findDifference(output: Content, answer: Content, comparison: Comparison): Difference | undefined {
  if (output.hash === answer.hash) return undefined;
  const actual = new Cursor(output.location, output.size);
  const expected = new Cursor(answer.location, answer.size);
  try {
    do {
      skipCommon(actual, expected, comparison.by === "tokens" && !comparison.exactSpace);
      if (actual.peek() === END && expected.peek() === END) return undefined;
    } while (forgive(actual, expected, comparison));
    const message = describeDifference(actual, expected, output, comparison);
    const isRounding = !hasTolerance(comparison) && differByRounding(tokenAt(actual), tokenAt(expected));
    return { message, place: { outputOffset: actual.offset, answerOffset: expected.offset }, isRounding };
  } finally {
    actual.close();
    expected.close();
  }
}

/** Steps over the difference at the cursors where the comparison allows it. */
function forgive(actual: Cursor, expected: Cursor, comparison: Comparison): boolean {
  if (comparison.by === "exact") return false;
  if (comparison.by === "lines") return forgiveLineEnd(actual, expected);
  if (comparison.by === "exact-lines") return forgiveLineEndKind(actual, expected);
  if (comparison.by !== "tokens") return forgiveSpaceInLines(actual, expected, comparison.by !== "line-tokens");
  const got = actual.peek();
  const wanted = expected.peek();
  const betweenTokens = actual.atTokenStart() && expected.atTokenStart();
  if (betweenTokens ? isSpace(got) || isSpace(wanted) : endsToken(got) && endsToken(wanted)) {
    if (comparison.exactSpace) return false;
    actual.skipSpace();
    expected.skipSpace();
    return (actual.peek() === END) === (expected.peek() === END);
  }
  if (comparison.ignoreCase && (got ^ wanted) === 32 && (got | 32) >= 97 && (got | 32) <= 122) {
    actual.position++;
    expected.position++;
    return true;
  }
  return forgiveNumber(actual, expected, comparison);
}

function endsToken(byte: number): boolean {
  return byte === END || isSpace(byte);
}

function forgiveLineEnd(actual: Cursor, expected: Cursor): boolean {
  actual.skipSpaceInLine();
  expected.skipSpaceInLine();
  if (actual.peek() !== END && expected.peek() !== END) return actual.peek() === 10 && expected.peek() === 10;
  actual.skipSpace();
  expected.skipSpace();
  return actual.peek() === END && expected.peek() === END;
}

function forgiveNumber(actual: Cursor, expected: Cursor, comparison: ByTokens): boolean {
  if (!hasTolerance(comparison)) return false;
  const got = actual.tokenRange();
  const wanted = expected.tokenRange();
  if (!withinTolerance(tokenAt(actual, got), tokenAt(expected, wanted), comparison)) return false;
  actual.position = got[1];
  expected.position = wanted[1];
  return true;
}

function hasTolerance(comparison: Comparison): boolean {
  return comparison.by === "tokens" && (comparison.absolute ?? comparison.relative) !== undefined;
}

/** Empty where the token may be longer than the cursor can see. */
function tokenAt(cursor: Cursor, [start, end] = cursor.tokenRange()): string {
  return end - start < TOKEN_REACH ? cursor.bytes.toString("latin1", start, end) : "";
}
