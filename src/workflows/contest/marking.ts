import {
  type Contest,
  type ContestantNote,
  type Mark,
  markOf,
  type Ranking,
  rank,
  totalOf,
} from "../../model/contest.ts";
import type { Outcome, Skipped } from "../../model/documents.ts";
import type { JudgedProblem } from "../judging/judge-files.ts";

/** What judging gives, before any sheet or page is written. */
export interface Marking extends Outcome {
  /** Unset for one problem. */
  contest?: Contest;
  problems: (JudgedProblem & { folder: string; label: string })[];
  skipped: Skipped[];
  ranking?: Ranking;
}

/** Whether a total is the number of solved problems, and not a sum of points. */
export function countsSolved(rules: Contest["rules"], problems: Pick<JudgedProblem, "problem">[]): boolean {
  return rules ? rules === "icpc" : problems.every(({ problem }) => problem.scoring.kind === "pass-fail");
}

/** Of a contestant's several files for one problem, the best counts. */
export function rankClass(
  { rules }: Pick<Contest, "rules">,
  contestants: { name: string; notes: ContestantNote[] }[],
  problems: (JudgedProblem & { folder: string; notes?: Map<string, ContestantNote> })[],
): Ranking {
  const bySolved = countsSolved(rules, problems);
  const best = problems.map(({ submissions }) => {
    const marks = new Map<string | undefined, Mark>();
    for (const judgement of submissions) {
      const mark = markOf(judgement, bySolved);
      if (mark.score > (marks.get(judgement.contestant)?.score ?? -1)) marks.set(judgement.contestant, mark);
    }
    return marks;
  });
  const rows = contestants.map(({ name, notes }) => {
    const marks = Object.fromEntries(problems.map(({ folder }, index) => [folder, best[index]?.get(name) ?? null]));
    const isAbsent = notes.some(({ kind }) => kind === "absent");
    const own = isAbsent ? [] : problems.flatMap((problem) => problem.notes?.get(name) ?? []);
    return { contestant: name, total: totalOf(marks), problems: marks, notes: [...notes, ...own] };
  });
  return rank(rows);
}
