import { isCommand, isText, plainText, splitAt, type TexNode } from "./nodes.ts";
import { block, inline, LINE_BREAK, type Piece } from "./pieces.ts";
import { NodeReader } from "./reader.ts";

const MOST_COLUMNS = 50;

/** Markdown has no merged cells, so a merged cell's text goes in the first of its cells. */
export function writeTable(nodes: TexNode[], writeCell: (cell: TexNode[]) => string): Piece[] {
  const rows = splitAt(nodes, (node) => isCommand(node, "\\", "tabularnewline")).map((row) => {
    const reader = new NodeReader(row);
    if (isText(reader.peek(), "[")) reader.option();
    return splitAt(reader.rest(), (node) => isText(node, "&")).flatMap((cell) => [
      writeCell(cell),
      ...Array<string>(widthOf(cell) - 1).fill(""),
    ]);
  });
  const [head, ...body] = rows.filter((cells) => cells.length > 1 || cells[0]);
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  // One column is only a way to stack lines, often within another table's cell.
  if (!head || width === 1) return rows.flatMap(([cell = ""]) => [...inline(cell, {}), LINE_BREAK]);
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const fullHead = Array.from({ length: width }, (_, index) => head[index] ?? "");
  return block([line(fullHead), `|${"---|".repeat(width)}`, ...body.map(line)].join("\n"));
}

function widthOf(cell: TexNode[]): number {
  const at = cell.findIndex((node) => isCommand(node, "multicolumn"));
  const width = at < 0 ? 1 : Number.parseInt(plainText(cell[at + 1]?.children), 10);
  return width >= 1 ? Math.min(width, MOST_COLUMNS) : 1;
}
