import { excerpt } from "../judge/excerpt.ts";
import type { StageResult } from "../model/diagnostic.ts";
import type { Test } from "../model/judgement.ts";
import type { CallOptions } from "../model/options.ts";
import { type Problem, titleOf } from "../model/problem.ts";
import type { Report } from "../model/report.ts";
import { renderReport } from "../pages/report/render.ts";
import { seal } from "../pages/seal.ts";
import { OutFolder, REPORT } from "./out-folder.ts";
import { describeLateFailure } from "./write-file.ts";

/** Writes report.html, and gives its path. A failure is a diagnostic, so that the results are still shown. */
export type WriteReport = (tests: Test[], content: Omit<Report, "title" | "tests">) => StageResult<string>;

/** Called before the work, so that none is done for a report that cannot be written. */
export function prepareReport({ problem }: { problem: Problem }, options: CallOptions): WriteReport {
  const folder = new OutFolder(problem, options);
  folder.checkPage(REPORT);
  return (tests, content) => {
    const built = tests.map(({ name, group, description, input, answer }) => ({
      name,
      group,
      description,
      input: excerpt(input),
      answer: excerpt(answer),
    }));
    // A reference that fails leaves no tests, but its own runs are worth showing.
    const tried = (content.judgements[0]?.tests ?? []).map(({ name }) => ({ name, group: "", input: "", answer: "" }));
    const unbuilt = built.length === 0;
    const page = renderReport({ ...content, title: titleOf(problem), tests: unbuilt ? tried : built, unbuilt });
    try {
      return { value: folder.writePage(REPORT, seal(page)), diagnostics: [] };
    } catch (cause) {
      return { diagnostics: [describeLateFailure(cause, REPORT)] };
    }
  };
}
