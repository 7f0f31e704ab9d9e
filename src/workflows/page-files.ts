import { readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { DiagnosticList, type StageResult, warning } from "../model/diagnostic.ts";
import type { StatementResult } from "../model/documents.ts";
import { printPdf } from "../pages/pdf.ts";
import { seal, showsHtml } from "../pages/seal.ts";
import type { Call } from "./engine.ts";
import { type OutFolder, ourPages, REPORT } from "./out-folder.ts";

/** `stem` is the file's name without its ending. */
export type NamedPage = { stem: string; html: string };

/** Checks the places of the planned pages. Gives the function that writes them, and removes the outdated ones. */
export function preparePages(
  { services: { sandbox } }: Call,
  folder: OutFolder,
  planned: { stem: string }[],
  { pdf }: { pdf?: boolean },
): (pages: NamedPage[]) => Promise<StageResult<StatementResult>> {
  for (const { stem } of planned) {
    folder.checkPage(`${stem}.html`);
    if (pdf) folder.checkPage(`${stem}.pdf`);
  }
  return async (pages) => {
    // All are printed before any is written, so that a failing browser leaves no new page beside an old PDF.
    const prints = pdf ? await sandbox.map(pages, ({ html }) => sandbox.slot((signal) => printPdf(html, signal))) : [];
    const files = pages.flatMap(({ stem, html }, index) => [
      folder.writePage(`${stem}.html`, seal(html)),
      ...(pdf ? [folder.writePage(`${stem}.pdf`, seal(html, prints[index]))] : []),
    ]);
    const { value: removed = [], diagnostics } = removeOutdated(folder, pages, files);
    return { value: { files, removed }, diagnostics };
  };
}

/** A page that may belong to another package gets a warning, and stays. */
function removeOutdated(folder: OutFolder, pages: NamedPage[], written: string[]): StageResult<string[]> {
  const found = new DiagnosticList();
  const removed: string[] = [];
  const isOlder = (location: string): boolean => basename(location) !== REPORT && !written.includes(location);
  for (const file of ourPages(folder.path, isOlder)) {
    const printed = pages.find(({ stem }) => basename(file) === `${stem}.pdf`);
    if (printed && showsHtml(readFileSync(file), printed.html)) continue;
    if (printed || (folder.isInPackage && pages.length > 0)) {
      rmSync(file);
      removed.push(file);
    } else found.add([warning("outdated-page", "is left from an earlier run, and may be out of date", { file })]);
  }
  return found.result(removed);
}
