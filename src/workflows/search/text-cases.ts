import type { TokenLines } from "./text-edits.ts";

/** One way to read an input as a count of test cases, and then the cases. */
export interface Cases {
  cases: TokenLines[];
  /** The input with other cases, and their count. */
  join(cases: TokenLines[]): TokenLines;
}

/** Gives the row after a part of a case, from the row at which it starts. NaN where it does not fit. */
type Part = (lines: TokenLines, row: number) => number;

/** The columns of a part's first line whose sum is the number of lines below it: n, m, n + m, 2n and so on. */
const COUNTING_COLUMNS = [[], [0], [1], [2], [0, 1], [0, 0], [0, 2], [1, 2], [3]];
/** A tree has one line fewer than its count. There may also be extra lines for one or two arrays. */
const EXTRA_LINES = [0, 1, -1, 2, 3];
const MOST_READINGS = 4;

/** Guesses where the cases start. A guess counts only if the stated number of cases ends exactly at the last line. */
export function* findCases(lines: TokenLines): Iterable<Cases> {
  const [header = []] = lines;
  const seen = new Set<string>();
  for (const [column, token] of header.slice(0, 2).entries()) {
    const count = Number(token);
    if (!Number.isInteger(count) || count < 2 || count >= lines.length) continue;
    for (const shape of shapes((lines.length - 1) / count)) {
      const starts = caseStarts(lines, count, shape);
      if (!starts || seen.size === seen.add(starts.join()).size) continue;
      yield {
        cases: starts.map((start, place) => lines.slice(start, starts[place + 1])),
        join: (cases) => [header.with(column, String(cases.length)), ...cases.flat()],
      };
      if (seen.size === MOST_READINGS) return;
    }
  }
}

/** A case of a fixed height, of one part, or of two, such as a graph and its queries. */
function* shapes(height: number): Iterable<Part[]> {
  if (Number.isInteger(height)) yield [(_, row) => row + height];
  const parts = COUNTING_COLUMNS.flatMap((columns) => EXTRA_LINES.map((extra) => countedPart(columns, extra)));
  for (const part of parts) yield [part];
  for (const first of parts) for (const second of parts) yield [first, second];
}

function countedPart(columns: number[], extra: number): Part {
  return (lines, row) => {
    const below = columns.reduce((sum, column) => sum + Number(lines[row]?.[column]), extra);
    return Number.isInteger(below) && below >= 0 ? row + 1 + below : Number.NaN;
  };
}

function caseStarts(lines: TokenLines, count: number, shape: Part[]): number[] | undefined {
  const starts: number[] = [];
  let row = 1;
  while (starts.length < count && row < lines.length) {
    starts.push(row);
    for (const part of shape) row = part(lines, row);
  }
  return starts.length === count && row === lines.length ? starts : undefined;
}
