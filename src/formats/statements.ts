import type { StatementFile } from "../model/problem.ts";
import type { Entry, PackageFolder } from "./package-folder.ts";

export const STATEMENT_ENDINGS = { markdown: "md", tex: "tex", pdf: "pdf", html: "html" };
const FORMATS = Object.keys(STATEMENT_ENDINGS) as StatementFile["format"][];

/** The statement as a list of one item. Empty if the file does not have a statement's ending. */
export function statementFile(
  folder: PackageFolder,
  file: Entry,
  kind: StatementFile["kind"],
  language: string,
): StatementFile[] {
  const format = FORMATS.find((each) => file.name.toLowerCase().endsWith(`.${STATEMENT_ENDINGS[each]}`));
  return format && !file.isFolder ? [{ kind, language, format, path: file.path, location: folder.locate(file) }] : [];
}
