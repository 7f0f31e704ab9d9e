import stringWidth from "./width.ts";

// Control characters other than tab and newline, and the marks that reorder text.
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Makes users' text safe to print: each character that could control a terminal is written as its code. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (char) => {
    const code = char.charCodeAt(0).toString(16);
    return char === "\r" ? "\\r" : code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code}`;
  });
}

/** Like `inert`, for a name, which must also stay on one line. */
export function inertName(text: string): string {
  return inert(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

export function indent(text: string, spaces = 4): string {
  return text.replace(/^(?=.)/gm, " ".repeat(spaces));
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Columns of cells that may hold colours and wide characters. A row of one cell is a heading, and sets no width. */
export function tabulate(rows: string[][], rightAligned: number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows.filter((cells) => cells.length > 1)) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string => {
    const space = " ".repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell)));
    return rightAligned.includes(column) ? space + cell : cell + space;
  };
  return rows.map((row) =>
    row
      .map(pad)
      .filter((_, column) => widths[column] !== 0 || row.length === 1)
      .join("  ")
      .trimEnd(),
  );
}

export function widest(lines: string[]): number {
  return lines.reduce((most, line) => Math.max(most, stringWidth(line)), 0);
}
