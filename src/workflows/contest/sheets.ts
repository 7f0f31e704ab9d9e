import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { Refusal } from "../../model/diagnostic.ts";
import { requireWritable } from "../write-file.ts";

export type Cell = string | number | undefined;

/** Asked before judging. In `--csv class/*.c`, the shell makes a student's file the target. */
export function checkSheetTarget(file: string, option: string, endings: string[]): void {
  const refuse = (message: string): never => {
    throw new Refusal("bad-csv-target", message, { file });
  };
  const fits = (name: string): boolean => endings.some((ending) => name.toLowerCase().endsWith(ending));
  if (/\.xlsx?$/i.test(file) && !fits(file))
    refuse(`Excel opens what ${option} writes only under a ${endings.join(" or ")} name`);
  if (file.endsWith("/")) refuse(`names a folder; ${option} takes a file`);
  const target = existsSync(file) ? realpathSync(file) : file;
  requireWritable(target, "bad-csv-target");
  const isReplaceable = statSync(file, { throwIfNoEntry: false })?.isFile() && fits(file) && fits(target);
  if (lstatSync(file, { throwIfNoEntry: false }) && !isReplaceable) {
    refuse(`exists and is not a ${endings.join(" or ")} file, so ${option} does not replace it`);
  }
}

/** Excel needs the BOM to read UTF-8, and would run a cell that starts with "=". */
export function formatCsv(rows: Cell[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n;\t]/ });
}

/** The first row is the heading. Text is stored as text, so no cell is a formula. */
export async function formatXlsx([heading = [], ...rows]: Cell[][]): Promise<Buffer> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const bold = heading.map((value) => ({ value: String(value), fontWeight: "bold" as const }));
  const widthOf = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, 2 + String(row[column] ?? "").length), 12);
  const columns = heading.map((_, column) => ({ width: Math.min(widthOf(column), 50) }));
  return writeExcelFile([bold, ...rows], { columns, stickyRowsCount: 1 }).toBuffer();
}

/** The rows, or why the text is not CSV. Excel writes semicolons in some countries. */
export function readCsv(text: string): string[][] | string {
  const options = {
    delimiter: [",", ";", "\t"],
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  };
  try {
    const rows: string[][] = parse(text.replace(/^sep=.\r?\n/i, ""), options);
    return rows.map((row) => row.map((cell) => cell.replace(/^'(?=[=+\-@\t\r＝＋－＠])/, "")));
  } catch (cause) {
    return `cannot be read as CSV: ${(cause as Error).message}`;
  }
}

/** The first sheet's rows, or why the bytes are not a workbook. */
export async function readXlsx(bytes: Buffer): Promise<string[][] | string> {
  const { readSheet } = await import("read-excel-file/node");
  return readSheet(bytes).then(
    (rows) => rows.map((row) => row.map((cell) => String(cell ?? ""))),
    (cause: Error) => `cannot be read as an Excel file: ${cause.message}`,
  );
}
