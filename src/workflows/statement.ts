import { readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { DiagnosticList, error, type StageResult, warning } from "../model/diagnostic.ts";
import type { Outcome, StatementResult } from "../model/documents.ts";
import type { StatementOptions } from "../model/options.ts";
import type { StatementFile } from "../model/problem.ts";
import { printPdf } from "../pages/pdf.ts";
import { seal, showsHtml } from "../pages/seal.ts";
import { renderStatement } from "../pages/statement/render.ts";
import { settleLimits } from "./build/time-limit.ts";
import { prepareData } from "./data/prepare.ts";
import type { Engine } from "./engine.ts";
import { callOnPackage, type OpenPackage } from "./open-package.ts";
import { OutFolder, ourPages, REPORT } from "./out-folder.ts";
import { publicSamples, readSamples } from "./public-samples.ts";

/** `stem` is the file's name without its ending. */
type Page = { stem: string; html: string };

export async function statement(
  engine: Engine,
  options: StatementOptions,
): Promise<Outcome & Partial<StatementResult>> {
  const { value, ...outcome } = await callOnPackage(engine, options, [], (opened) => writePages(opened, options));
  return { ...outcome, ...value };
}

async function writePages(opened: OpenPackage, options: StatementOptions): Promise<StageResult<StatementResult>> {
  const { problem, services } = opened;
  const found = new DiagnosticList();
  const folder = new OutFolder(problem, options);
  const sources = problem.statements.filter(({ format }) => format === "markdown");
  const endings = options.pdf ? ["html", "pdf"] : ["html"];
  const names = sources.flatMap((source) => endings.map((ending) => `${stemOf(source)}.${ending}`));
  for (const name of names) folder.checkPage(name);

  const pages = found.take(await renderPages(opened, sources)) ?? [];
  // All are printed before any is written, so that a failing browser leaves no new page beside an old print.
  const sealed = await services.sandbox.map(pages, async ({ html }) =>
    options.pdf
      ? [seal(html), seal(html, await services.sandbox.slot((signal) => printPdf(html, signal)))]
      : [seal(html)],
  );
  const files = sealed.flat().map((bytes, index) => folder.writePage(names[index] as string, bytes));
  const removed = found.take(removeOutdated(folder, pages, files)) ?? [];
  return found.result({ files, removed });
}

function stemOf({ kind, language }: StatementFile): string {
  return language ? `${kind}.${language}` : kind;
}

async function renderPages(opened: OpenPackage, sources: StatementFile[]): Promise<StageResult<Page[]>> {
  const { problem } = opened;
  if (sources.length === 0)
    return { diagnostics: [error("no-statement", "there is no Markdown statement; write statement/en.md")] };
  const found = new DiagnosticList();
  const hasSamples = problem.plan.some(({ group }) => group === "sample");
  const data = found.take(await prepareData(opened, hasSamples ? ["sample"] : undefined));
  if (!data) return found.result(undefined);
  const shown = { ...problem, limits: await settleLimits(opened, data) };
  const samples = readSamples(await publicSamples(opened, data));
  const pages = sources.map((source) => ({ stem: stemOf(source), ...renderStatement(shown, source, samples) }));
  found.add(pages.flatMap((page) => page.diagnostics));
  return found.result(found.hasErrors ? undefined : pages);
}

/** A page that may be another package's is only named. */
function removeOutdated(folder: OutFolder, pages: Page[], written: string[]): StageResult<string[]> {
  const found = new DiagnosticList();
  const removed: string[] = [];
  for (const file of ourPages(
    folder.path,
    (location) => basename(location) !== REPORT && !written.includes(location),
  )) {
    const printed = pages.find(({ stem }) => basename(file) === `${stem}.pdf`);
    if (printed && showsHtml(readFileSync(file), printed.html)) continue;
    if (printed || (folder.isInPackage && pages.length > 0)) {
      rmSync(file);
      removed.push(file);
    } else found.add([warning("outdated-page", "is left from an earlier run, and may be out of date", { file })]);
  }
  return found.result(removed);
}
