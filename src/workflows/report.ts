import { join } from "node:path";
import { excerpt } from "../judge/excerpt.ts";
import type { Test } from "../model/judgement.ts";
import type { Report } from "../model/report.ts";
import { renderReport } from "../pages/report/render.ts";
import { seal } from "../pages/seal.ts";
import { titleOf } from "./build/build-package.ts";
import { describeLateFailure, outFolder } from "./out-folder.ts";
import { checkPageTarget, REPORT, writePage } from "./page-files.ts";
import type { Workshop } from "./workshop.ts";

/** Asked before the work, so that none is done for a report that cannot be written. */
export function checkReportTarget(workshop: Workshop): void {
  checkPageTarget(workshop, join(outFolder(workshop), REPORT));
}

/** Writes report.html, and gives its path. A failure gives "" and a diagnostic, so that the results are still shown. */
export function writeReport(
  workshop: Workshop,
  tests: Test[],
  content: Omit<Report, "title" | "tests" | "diagnostics">,
): string {
  const built = tests.map(({ name, group, description, input, answer }) => ({
    name,
    group,
    description,
    input: excerpt(input),
    answer: excerpt(answer),
  }));
  // A reference that fails leaves no tests, but its own runs are worth showing.
  const tried = (content.judgements[0]?.tests ?? []).map(({ name }) => ({ name, group: "", input: "", answer: "" }));
  const page = renderReport({
    ...content,
    title: titleOf(workshop.problem),
    tests: built.length > 0 ? built : tried,
    unbuilt: built.length === 0,
    diagnostics: workshop.diagnostics,
  });
  try {
    return writePage(workshop, join(outFolder(workshop), REPORT), seal(page));
  } catch (cause) {
    workshop.diagnostics.push(describeLateFailure(cause, REPORT));
    return "";
  }
}
