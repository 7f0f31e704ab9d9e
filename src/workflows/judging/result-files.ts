import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Contest, Ranking } from "../../model/contest.ts";
import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { JudgeResult } from "../../model/documents.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Problem } from "../../model/problem.ts";
import type { ComparedPair, Report } from "../../model/report.ts";
import type { Marking } from "../contest/marking.ts";
import type { RankingSheet } from "../contest/ranking-sheet.ts";
import type { WriteFeedback } from "../feedback.ts";
import type { WriteReport } from "../report.ts";
import { describeLateFailure } from "../write-file.ts";
import type { JudgedProblem } from "./judge-files.ts";

type WriteMarking = (marking: Marking, ranking?: Ranking, similar?: ComparedPair[]) => StageResult<string>;

/** The sheets and pages that a judge call writes. Each place is checked first, so that no judging is wasted. */
export class ResultFiles {
  readonly #options: JudgeOptions;
  readonly #sheet?: RankingSheet;
  #writeReport?: WriteMarking;
  #writeFeedback?: WriteFeedback;

  private constructor(options: JudgeOptions, sheet?: RankingSheet) {
    this.#options = options;
    this.#sheet = sheet;
  }

  static async open(options: JudgeOptions): Promise<ResultFiles> {
    const { csv, ranking } = options;
    if (csv) (await import("../contest/sheets.ts")).checkSheetTarget(csv, "--csv", [".csv"]);
    const sheet = ranking ? await (await import("../contest/ranking-sheet.ts")).RankingSheet.open(ranking) : undefined;
    return new ResultFiles(options, sheet);
  }

  /** The contestants in the ranking that is already there. */
  get ranked(): string[] {
    return this.#sheet?.contestants ?? [];
  }

  /** Only some contestants are judged, so the others' rows in the ranking stay. */
  keepOtherRows(problems: string[]): void {
    this.#sheet?.keepRows(problems);
  }

  async prepareFeedback(contestants: string[]): Promise<void> {
    if (!this.#options.feedback) return;
    this.#writeFeedback = (await import("../feedback.ts")).prepareFeedback(this.#options, contestants);
  }

  async prepareProblemReport(problem: Problem): Promise<void> {
    if (!this.#options.report) return;
    const write = (await import("../report.ts")).prepareReport({ problem }, this.#options);
    this.#writeReport = ({ problems: [judged], diagnostics }, _, similar) =>
      reportOn(judged, write, { diagnostics, similar });
  }

  async prepareContestReport(contest: Contest): Promise<void> {
    if (!this.#options.report) return;
    const report = (await import("../report.ts")).prepareContestReport(contest, this.#options);
    this.#writeReport = ({ problems, diagnostics }, ranking, similar) => {
      for (const judged of problems) reportOn(judged, report.forProblem(judged), { diagnostics: [] });
      return report.write({ command: "judge", diagnostics, ranking, similar });
    };
  }

  /** The ranking that comes back includes the rows that were kept. */
  async write(
    marking: Marking,
    result: JudgeResult,
    similar?: ComparedPair[],
  ): Promise<StageResult<Pick<JudgeResult, "written" | "report" | "ranking">>> {
    const { csv, feedback = "" } = this.#options;
    const found = new DiagnosticList();
    const written: string[] = [];
    const attempt = async (file: string, write: (location: string) => unknown): Promise<void> => {
      try {
        await write(resolve(file));
        written.push(resolve(file));
      } catch (cause) {
        found.add([describeLateFailure(cause, file)]);
      }
    };
    if (csv)
      await attempt(csv, async (location) =>
        (await import("./csv.ts")).writeCsv(location, result, marking.diagnostics),
      );
    const sheet = this.#sheet;
    const byFile = this.#options.paths.every((path) => statSync(path).isFile() && !/\.zip$/i.test(path));
    const ranking = result.ranking && (sheet?.merge(result.ranking, byFile) ?? result.ranking);
    const folders = marking.problems.map(({ folder }) => folder);
    if (sheet && ranking) await attempt(sheet.file, () => sheet.write(folders, ranking));
    const pages = this.#writeFeedback?.(marking, byFile ? (sheet?.keptRows ?? []) : undefined);
    if (pages && found.take(pages)?.length) written.push(resolve(feedback));
    const report = this.#writeReport && found.take(this.#writeReport(marking, ranking, similar));
    return found.result({ ranking, written, report });
  }
}

function reportOn(
  judged: JudgedProblem | undefined,
  write: WriteReport,
  content: Pick<Report, "diagnostics" | "similar">,
): StageResult<string> {
  if (!judged?.setup) return { diagnostics: [] };
  const { tests, limits } = judged.setup;
  return write(tests, { ...content, command: "judge", limits, judgements: judged.submissions, bounds: [] });
}
