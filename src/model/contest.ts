import type { Judgement, Verdict } from "./judgement.ts";

/** A folder of packages, with what its contest.yaml says where it has one. */
export interface Contest {
  /** Absolute. */
  root: string;
  /** Titles by language code, the contest's own language first. A title in no stated language has the key "". */
  names: Record<string, string>;
  /** In order. */
  problems: ContestProblem[];
  rules?: ContestRules;
  /** The file that names the contestants, from the contest's folder. */
  roster?: string;
}

export type ContestRules = "csp" | "ioi" | "icpc";

export interface ContestProblem {
  /** In the contest's folder. */
  folder: string;
  /** "A", "B" and so on, unless the contest states others. */
  label: string;
}

export interface Mark {
  score: number;
  verdict: Verdict;
  path: string;
}

export interface RankingRow {
  /** From 1. Contestants with the same total share a rank. */
  rank: number;
  contestant: string;
  total: number;
  /** By the problem's folder. Null where no file was judged. */
  problems: Record<string, Mark | null>;
  /** Why marks are missing, and which files were judged although their names did not match. */
  notes: ContestantNote[];
}

/** `problem` is unset where the note is about the contestant as a whole. */
export interface ContestantNote {
  kind:
    | "absent"
    | "not-on-roster"
    | "no-file"
    | "unreadable"
    | "near-miss"
    | "near-miss-taken"
    | "ambiguous"
    | "unclaimed"
    | "not-judged"
    // The contestant was not judged again, so the row is kept from the earlier sheet.
    | "kept";
  problem?: string;
  /** The files that it is about, from the contestant's folder. */
  files?: string[];
  /** All of the above, in English. */
  message: string;
}

export type Ranking = RankingRow[];

const FULL_MARKS = 100;

/** Where the contest counts solved problems, a problem is worth 1. Otherwise one without points is worth 100. */
export function markOf({ path, verdict, score, maxScore }: Judgement, countsSolved: boolean): Mark {
  if (!countsSolved) return { score: score ?? (verdict === "AC" ? FULL_MARKS : 0), verdict, path };
  return { score: Number(verdict === "AC" && (score ?? 0) >= (maxScore ?? 0)), verdict, path };
}

export function totalOf(marks: RankingRow["problems"]): number {
  return Number(
    Object.values(marks)
      .reduce((sum, mark) => sum + (mark?.score ?? 0), 0)
      .toFixed(6),
  );
}

/** Best first, and ties in the order of their names. */
export function rank<Row extends Omit<RankingRow, "rank">>(rows: Row[]): (Row & { rank: number })[] {
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const sorted = rows.toSorted((a, b) => b.total - a.total || byName(a.contestant, b.contestant));
  let place = 0;
  return sorted.map((row, index) => {
    if (row.total !== sorted[index - 1]?.total) place = index + 1;
    return Object.assign({ rank: place }, row, { rank: place });
  });
}
