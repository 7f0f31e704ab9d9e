import type { StatementFile } from "../model/problem.ts";
import type { Entry, PackageFolder } from "./package-folder.ts";

export const STATEMENT_ENDINGS = { markdown: "md", tex: "tex", pdf: "pdf", html: "html" };
const FORMATS = Object.keys(STATEMENT_ENDINGS) as StatementFile["format"][];

/** A list of one, or of none where the file's ending is no statement's. */
export function statementFile(
  folder: PackageFolder,
  file: Entry,
  kind: StatementFile["kind"],
  language: string,
): StatementFile[] {
  const format = FORMATS.find((each) => file.name.toLowerCase().endsWith(`.${STATEMENT_ENDINGS[each]}`));
  return format && !file.isFolder ? [{ kind, language, format, path: file.path, location: folder.locate(file) }] : [];
}
