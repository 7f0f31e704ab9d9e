import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ContestantNote, type Ranking, type RankingRow, rank, totalOf } from "../../model/contest.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { Verdict } from "../../model/judgement.ts";
import { formatScore } from "../../model/units.ts";
import { writeWhole } from "../write-file.ts";
import { type Cell, checkSheetTarget, formatCsv, formatXlsx, readCsv, readXlsx } from "./sheets.ts";

/** A row for each contestant: the scores side by side, then each problem's verdict and file. */
function headingFor(problems: string[]): string[] {
  return [
    "rank",
    "contestant",
    "total",
    ...problems,
    "notes",
    ...problems.flatMap((name) => [`${name} verdict`, `${name} file`]),
  ];
}

function isXlsx(file: string): boolean {
  return /\.xlsx$/i.test(file);
}

/** The file that `--ranking` names, with what it held before the call. */
export class RankingSheet {
  readonly file: string;
  /** Empty where there was no file. */
  readonly #earlier: string[][];
  #kept: Ranking = [];

  private constructor(file: string, earlier: string[][]) {
    this.file = file;
    this.#earlier = earlier;
  }

  /** Refuses a file that is not a ranking written by ojpack, or that holds data which a rewrite would lose. */
  static async open(file: string): Promise<RankingSheet> {
    checkSheetTarget(file, "--ranking", [".csv", ".xlsx"]);
    if (!/\.(csv|xlsx)$/i.test(file))
      throw new Refusal("bad-ranking", "--ranking writes a .csv or an .xlsx file", { file });
    if (!statSync(file, { throwIfNoEntry: false })?.size) return new RankingSheet(file, []);
    const bytes = readFileSync(file);
    const read = isXlsx(file) ? await readXlsx(bytes) : readCsv(new TextDecoder().decode(bytes));
    const rows = typeof read === "string" ? [] : read.filter((row) => row.some(Boolean));
    const [heading = []] = rows;
    const isOurs = isHeadingFor(heading, heading.slice(3, heading.lastIndexOf("notes")));
    if (isOurs && !rows.some((row) => row.slice(heading.length).some(Boolean))) return new RankingSheet(file, rows);
    throw new Refusal(
      "in-the-way",
      "is not a ranking as ojpack writes it, so it is kept; move it, or name another file",
      { file },
    );
  }

  get contestants(): string[] {
    return this.#earlier.slice(1).map(([, contestant = ""]) => contestant);
  }

  get keptRows(): Ranking {
    return this.#kept;
  }

  /** Keeps the earlier rows for `merge`, with any marks that were changed by hand. */
  keepRows(problems: string[]): void {
    const [heading, ...rows] = this.#earlier;
    const refuse = (cause: string): never => {
      throw new Refusal("bad-ranking", `cannot be updated, since ${cause}; judge the whole class again`, {
        file: this.file,
      });
    };
    if (heading && !isHeadingFor(heading, problems)) refuse("it is for other problems");
    if (rows.some((row) => row.join("").includes("\ufffd"))) refuse("it is no longer UTF-8");
    const odd = rows.flatMap((row) => row.slice(2, 3 + problems.length)).find((cell) => !Number.isFinite(Number(cell)));
    if (odd !== undefined) refuse(`"${odd}" is not a score`);
    this.#kept = rows.map((row) => parseRow(row, problems));
  }

  /** Puts the rows of the judged contestants among the kept ones. With `byFile`, only the problems that had a file change. */
  merge(rows: Ranking, byFile: boolean): Ranking {
    const earlier = new Map(this.#kept.map((row) => [row.contestant, row]));
    const judged = rows.map((row) => (byFile ? withOtherMarks(row, earlier.get(row.contestant)) : row));
    const names = new Set(judged.map(({ contestant }) => contestant));
    return rank([...this.#kept.filter(({ contestant }) => !names.has(contestant)), ...judged]);
  }

  async write(problems: string[], ranking: Ranking): Promise<void> {
    const rows = ranking.map(({ rank, contestant, total, problems: marks, notes }): Cell[] => [
      rank,
      contestant,
      total,
      ...problems.map((name) => (marks[name] ? Number(formatScore(marks[name].score)) : undefined)),
      notes.map(({ message }) => message).join("; "),
      ...problems.flatMap((name) => [marks[name]?.verdict, marks[name]?.path]),
    ]);
    const sheet = [headingFor(problems), ...rows];
    writeWhole(resolve(this.file), isXlsx(this.file) ? await formatXlsx(sheet) : formatCsv(sheet), "/");
  }
}

function withOtherMarks(row: RankingRow, earlier: RankingRow | undefined): RankingRow {
  const problems = Object.fromEntries(
    Object.entries(row.problems).map(([name, mark]) => [name, mark ?? earlier?.problems[name] ?? null]),
  );
  // A problem's note starts with its name, and may itself hold "; ".
  const earlierNotes = earlier?.notes.flatMap(({ message }) => message.split(/; (?=[^;]*: )/)) ?? [];
  const notes = row.notes.flatMap((note): ContestantNote[] => {
    const { kind, problem = "" } = note;
    if (kind !== "no-file") return [note];
    const message = earlierNotes.find((text) => text.startsWith(`${problem}: `));
    if (message && message !== note.message) return [{ kind: "kept", problem, message }];
    return problems[problem] ? [] : [note];
  });
  return { ...row, problems, notes, total: totalOf(problems) };
}

function isHeadingFor(heading: string[], problems: string[]): boolean {
  return heading.join("\0") === headingFor(problems).join("\0");
}

function parseRow([place, contestant = "", total, ...cells]: string[], problems: string[]): RankingRow {
  const [message, ...details] = cells.slice(problems.length);
  const markOf = (index: number): RankingRow["problems"][string] =>
    cells[index]
      ? { score: Number(cells[index]), verdict: details[2 * index] as Verdict, path: details[2 * index + 1] ?? "" }
      : null;
  const marks = Object.fromEntries(problems.map((name, index) => [name, markOf(index)]));
  return {
    rank: Number(place),
    contestant,
    total: Number(total),
    problems: marks,
    notes: message ? [{ kind: "kept", message }] : [],
  };
}
