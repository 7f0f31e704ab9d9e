import { basename } from "node:path";
import { excerpt } from "../judge/excerpt.ts";
import type { Contest } from "../model/contest.ts";
import type { StageResult } from "../model/diagnostic.ts";
import type { Test } from "../model/judgement.ts";
import type { CallOptions } from "../model/options.ts";
import { type Problem, titleOf } from "../model/problem.ts";
import type { ContestReport, Report } from "../model/report.ts";
import { renderContestReport, renderReport } from "../pages/report/render.ts";
import { seal } from "../pages/seal.ts";
import { titleIn } from "../pages/title.ts";
import { contestFolder, OutFolder, REPORT } from "./out-folder.ts";
import { describeLateFailure } from "./write-file.ts";

/** Writes report.html, and gives its path. A failure is a diagnostic, so that the results are still shown. */
export type WriteReport = (tests: Test[], content: ReportContent) => StageResult<string>;

type ReportContent = Omit<Report, "title" | "tests">;

export interface ContestReportWriter {
  /** Keeps a problem's results for `write`. It writes nothing, and so gives no path. */
  forProblem(opened: { problem: Problem }): WriteReport;
  write(content: Omit<ContestReport, "title" | "problems">): StageResult<string>;
}

/** Called before the work, so that no time is wasted if the report cannot be written. */
export function prepareReport({ problem }: { problem: Problem }, options: CallOptions): WriteReport {
  const folder = new OutFolder(problem, options);
  folder.checkPage(REPORT);
  return (tests, content) => save(folder, renderReport(reportOf(titleOf(problem), tests, content)));
}

/** Likewise for a contest, which has one report for all its problems. */
export function prepareContestReport(contest: Contest, options: CallOptions): ContestReportWriter {
  const folder = contestFolder(contest, options);
  folder.checkPage(REPORT);
  const [language = ""] = Object.keys(contest.names);
  const reports = new Map<string, Report>();
  return {
    forProblem:
      ({ problem }) =>
      (tests, content) => {
        const name = basename(problem.root);
        reports.set(name, reportOf(titleIn(problem.names, language) || name, tests, content));
        return { diagnostics: [] };
      },
    write(content) {
      const problems = contest.problems.map((problem) => ({ ...problem, report: reports.get(problem.folder) }));
      return save(folder, renderContestReport({ ...content, title: titleIn(contest.names, language), problems }));
    },
  };
}

function reportOf(title: string, tests: Test[], content: ReportContent): Report {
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
  return { ...content, title, tests: unbuilt ? tried : built, unbuilt };
}

function save(folder: OutFolder, page: string): StageResult<string> {
  try {
    return { value: folder.writePage(REPORT, seal(page)), diagnostics: [] };
  } catch (cause) {
    return { diagnostics: [describeLateFailure(cause, REPORT)] };
  }
}
