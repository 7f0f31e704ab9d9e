import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { error, hasErrors, warning } from "../model/diagnostic.ts";
import type { Test } from "../model/judgement.ts";
import type { StatementFile } from "../model/problem.ts";
import { printPdf } from "../pages/pdf.ts";
import { seal, showsHtml } from "../pages/seal.ts";
import { renderStatement } from "../pages/statement/render.ts";
import { derivesTimeLimit, settleLimits } from "./build/time-limit.ts";
import { prepareData } from "./data/prepare.ts";
import { publicSamples } from "./dialogues.ts";
import { locatePackage } from "./locate.ts";
import { outFolder } from "./out-folder.ts";
import { checkPageTarget, ourPages, REPORT, writePage } from "./page-files.ts";
import { type Outcome, type SessionOptions, withSession } from "./session.ts";
import { type Workshop, withWorkshop } from "./workshop.ts";

/** Paths are absolute. */
interface Pages {
  files: string[];
  /** Pages of ours that were out of date. */
  removed: string[];
}

export type StatementOutcome = Outcome & Pages;

export function statement(session: SessionOptions, { pdf = false }: { pdf?: boolean }): Promise<StatementOutcome> {
  const root = locatePackage(session.directory);
  return withSession(session, [root], async (opened) => {
    const { result, diagnostics } = await withWorkshop(opened, root, (workshop) => writePages(workshop, pdf));
    return { files: [], removed: [], ...result, diagnostics };
  });
}

export function readSamples(samples: Test[]): { name: string; input: string; answer: string }[] {
  return samples.map(({ name, input, answer }) => ({
    name,
    input: readFileSync(input.location, "utf8"),
    answer: readFileSync(answer.location, "utf8"),
  }));
}

async function writePages(workshop: Workshop, pdf: boolean): Promise<Pages> {
  const { problem, diagnostics, options } = workshop;
  const sources = problem.statements.filter(({ format }) => format === "markdown");
  const folder = outFolder(workshop);
  const stemOf = ({ kind, language }: StatementFile): string => join(folder, language ? `${kind}.${language}` : kind);
  const targets = sources.flatMap((source) =>
    (pdf ? ["html", "pdf"] : ["html"]).map((end) => `${stemOf(source)}.${end}`),
  );
  for (const target of targets) checkPageTarget(workshop, target);

  const pages = await renderPages(workshop, sources);
  // All are printed before any is written, so that a failing browser leaves no new page beside an old print.
  const sealed = await Promise.all(
    pages.map(async ({ html }) => [
      seal(html),
      ...(pdf ? [seal(html, await workshop.engine.sandbox.slot(() => printPdf(html)))] : []),
    ]),
  );
  const files = sealed.flat().map((bytes, index) => writePage(workshop, targets[index] as string, bytes));

  const removed: string[] = [];
  // Any other folder may hold another package's pages too.
  const isOwnFolder = problem.policy.writable && !options.out;
  for (const file of ourPages(folder, (location) => basename(location) !== REPORT && !files.includes(location))) {
    const printed = pages.find(({ source }) => file === `${stemOf(source)}.pdf`);
    if (printed && showsHtml(readFileSync(file), printed.html)) continue;
    if (printed || (isOwnFolder && pages.length > 0)) {
      rmSync(file);
      removed.push(file);
    } else diagnostics.push(warning("outdated-page", "is left from an earlier run, and may be out of date", { file }));
  }
  return { files, removed };
}

/** None where any has a fault. */
async function renderPages(
  workshop: Workshop,
  sources: StatementFile[],
): Promise<{ source: StatementFile; html: string }[]> {
  const { problem, diagnostics } = workshop;
  if (sources.length === 0) {
    diagnostics.push(error("no-statement", "there is no Markdown statement; write statement/en.md"));
    return [];
  }
  const samplesSuffice = !derivesTimeLimit(workshop) && problem.plan.some(({ group }) => group === "sample");
  const { data } = await prepareData(workshop, { tests: samplesSuffice ? ["sample"] : undefined });
  if (!data) return [];
  const shown = { ...problem, limits: await settleLimits(workshop, data) };
  const samples = readSamples(await publicSamples(workshop, data));
  const pages = sources.map((source) => ({ source, ...renderStatement(shown, source, samples) }));
  diagnostics.push(...pages.flatMap((page) => page.diagnostics));
  return hasErrors(diagnostics) ? [] : pages;
}
