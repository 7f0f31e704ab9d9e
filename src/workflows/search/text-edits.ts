import { Components } from "../../authoring/grammar/components.ts";

/** An input, split into lines of tokens. Each edit below gives several guesses, and few of them are valid. */
export type TokenLines = string[][];
type Place = [row: number, column: number];

const INTEGER = /^-?\d+$/;
/** A line with more tokens is data, not a header. */
const WIDEST_HEADER = 5;

/** Removes lines and lowers a count above them. If they are edges, also tries merging their ends into one node. */
export function* withoutLines(lines: TokenLines, from: number, to: number): Iterable<TokenLines> {
  const rest = lines.toSpliced(from, to - from);
  for (const place of counts(lines, from, (value) => value >= to - from)) yield reduced(rest, place, to - from);
  yield rest;
  if (from > 0) yield* renumbered(lines, rest, lines.slice(from, to));
}

/** Removes a test case of several lines, and lowers the first number by one. */
export function* withoutCase(lines: TokenLines, row: number): Iterable<TokenLines> {
  if (!INTEGER.test(lines[0]?.[0] ?? "")) return;
  const stated = (lines[row] ?? []).slice(0, 2).flatMap((token) => [0, 1, 2].map((extra) => Number(token) + extra));
  for (const height of new Set([2, 3, 4, ...stated])) {
    if (Number.isInteger(height) && height > 1 && row + height <= lines.length)
      yield reduced(lines.toSpliced(row, height), [0, 0], 1);
  }
}

/** Removes tokens or characters from one line, or from all lines of its length, and lowers a count above them. */
export function* withoutTokens(lines: TokenLines, row: number, from: number, to: number): Iterable<TokenLines> {
  const line = lines[row] ?? [];
  const isWord = line.length === 1;
  const length = (tokens: string[]): number =>
    isWord ? (tokens.length === 1 ? String(tokens).length : 0) : tokens.length;
  const cut = (tokens: string[]): string[] =>
    isWord ? [String(tokens).slice(0, from) + String(tokens).slice(to)] : tokens.toSpliced(from, to - from);
  const alone = lines.with(row, cut(line));
  const alike = lines.map((tokens, other) => (other >= row && length(tokens) === length(line) ? cut(tokens) : tokens));
  for (const place of counts(lines, row, (value) => value === length(line) || value === length(line) + 1)) {
    for (const edited of [alone, alike, ...ranked(alone, row)]) yield reduced(edited, place, to - from);
  }
  if (!isWord && Number(line[0]) === line.length - 1 && from > 0) yield reduced(alone, [row, 0], to - from);
  yield alone;
}

/** Removes the nodes that no edge touches. */
export function compactLabels(lines: TokenLines): Iterable<TokenLines> {
  return renumbered(lines, lines, []);
}

/** Sets all numbers of a line to one low value, or to their ranks. */
export function* lowerAll(lines: TokenLines, row: number): Iterable<TokenLines> {
  for (const low of ["0", "1"]) {
    yield lines.with(row, lines[row]?.map((token) => (INTEGER.test(token) ? low : token)) ?? []);
  }
  yield* ranked(lines, row);
}

/** Moves one number towards zero, by shorter and shorter steps. */
export function* lowerOne(lines: TokenLines, row: number, column: number): Iterable<TokenLines> {
  const token = lines[row]?.[column] ?? "";
  if (!/^-?\d{1,40}$/.test(token)) return;
  const value = BigInt(token);
  for (const low of [0n, 1n, 2n, -value]) yield withToken(lines, [row, column], low);
  for (let step = value / 2n; step !== 0n; step /= 2n) yield withToken(lines, [row, column], value - step);
}

/** Reads the first line as "n" or "n m" and the rest as edges, and renumbers the nodes. `merged` edges become nodes. */
function* renumbered([header = [], ...edges]: TokenLines, rest: TokenLines, merged: TokenLines): Iterable<TokenLines> {
  const nodes = Number(header[0]);
  const isNode = (token = ""): boolean => /^\d+$/.test(token) && Number(token) <= nodes;
  if (!(nodes <= 2 ** 24) || edges.length === 0 || !edges.every(([u, v]) => isNode(u) && isNode(v))) return;
  const components = new Components(nodes + 1);
  for (const [u, v] of merged) components.join(Number(u), Number(v));
  const nodeOf = (token: string): number => components.find(Number(token));
  const first = edges.some(([u, v]) => u === "0" || v === "0") ? 0 : 1;
  const used = new Set(rest.slice(1).flatMap((edge) => edge.slice(0, 2).map(nodeOf)));
  const labels = new Map([...used].sort((a, b) => a - b).map((node, rank) => [node, String(first + rank)]));
  const counted = header.map((token, column) => {
    if (column === 0) return String(Math.max(labels.size, 1));
    return Number(token) === edges.length ? String(rest.length - 1) : token;
  });
  const relabel = (token: string, column: number): string => (column < 2 && labels.get(nodeOf(token))) || token;
  yield [counted, ...rest.slice(1).map((edge) => edge.map(relabel))];
}

function* ranked(lines: TokenLines, row: number): Iterable<TokenLines> {
  const line = lines[row] ?? [];
  if (!line.every((token) => INTEGER.test(token))) return;
  const ranks = new Map([...new Set(line)].sort((a, b) => +a - +b).map((token, rank) => [token, String(rank + 1)]));
  yield lines.with(
    row,
    line.map((token) => ranks.get(token) as string),
  );
}

/** Numbers that might count what stands in a row: those of the nearest line of another shape, and of the first two. */
function counts(lines: TokenLines, row: number, fits: (value: number) => boolean): Place[] {
  const nearest = lines.findLastIndex((tokens, other) => other < row && tokens.length !== lines[row]?.length);
  return [...new Set([nearest, 0, 1, row - 1, row - 2])]
    .filter((other) => other >= 0 && other < row && (lines[other]?.length ?? 0) <= WIDEST_HEADER)
    .flatMap((other) =>
      (lines[other] ?? []).flatMap((token, column): Place[] =>
        INTEGER.test(token) && fits(+token) ? [[other, column]] : [],
      ),
    );
}

function reduced(lines: TokenLines, [row, column]: Place, amount: number): TokenLines {
  return withToken(lines, [row, column], BigInt(lines[row]?.[column] ?? 0) - BigInt(amount));
}

function withToken(lines: TokenLines, [row, column]: Place, value: bigint): TokenLines {
  return lines.with(row, lines[row]?.with(column, String(value)) ?? []);
}
