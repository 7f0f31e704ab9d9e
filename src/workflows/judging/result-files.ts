import { resolve } from "node:path";
import type { Contest, Ranking } from "../../model/contest.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { JudgeResult } from "../../model/documents.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Problem } from "../../model/problem.ts";
import type { Marking } from "../contest/marking.ts";
import type { RankingSheet } from "../contest/ranking-sheet.ts";
import type { WriteReport } from "../report.ts";
import { describeLateFailure } from "../write-file.ts";

type Written = Pick<JudgeResult, "written" | "report" | "ranking"> & { faults: Diagnostic[] };

/** The sheets and pages that a judge call writes. Each place is checked before the judging, so that none is done in vain. */
export class ResultFiles {
  readonly #options: JudgeOptions;
  readonly #sheet?: RankingSheet;
  #writeReport?: WriteReport;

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

  async prepareForProblem(problem: Problem): Promise<void> {
    if (this.#options.report)
      this.#writeReport = (await import("../report.ts")).prepareReport({ problem }, this.#options);
  }

  async prepareForContest(_contest: Contest): Promise<void> {}

  async write(marking: Marking, result: JudgeResult): Promise<Written> {
    const { csv } = this.#options;
    const { diagnostics, problems } = marking;
    const written: string[] = [];
    const faults: Diagnostic[] = [];
    const attempt = async (file: string, write: (location: string) => unknown): Promise<void> => {
      try {
        await write(resolve(file));
        written.push(resolve(file));
      } catch (cause) {
        faults.push(describeLateFailure(cause, file));
      }
    };
    if (csv) await attempt(csv, async (location) => (await import("./csv.ts")).writeCsv(location, result, diagnostics));
    const sheet = this.#sheet;
    const ranking: Ranking | undefined = result.ranking && (sheet?.merge(result.ranking) ?? result.ranking);
    const folders = problems.map(({ folder }) => folder);
    if (sheet && ranking) await attempt(sheet.file, () => sheet.write(folders, ranking));
    const { setup, submissions = [] } = problems[0] ?? {};
    const report =
      setup &&
      this.#writeReport?.(setup.tests, {
        command: "judge",
        limits: setup.limits,
        judgements: submissions,
        bounds: [],
        diagnostics,
      });
    return { ranking, written, report: report?.value, faults: [...faults, ...(report?.diagnostics ?? [])] };
  }
}
