import type { Judgement, Verdict } from "./judgement.ts";

/** A folder of packages. */
export interface Contest {
  /** Absolute. */
  root: string;
  /** The packages' folders in it, in order. */
  problems: string[];
}

export interface RankingRow {
  /** From 1. Contestants with the same total share a rank. */
  rank: number;
  contestant: string;
  total: number;
  /** By the problem's folder. Null where nothing was handed in. */
  problems: Record<string, { score: number; verdict: Verdict; path: string } | null>;
}

export type Ranking = RankingRow[];

/** Best first. Of several files for one problem the best counts, and a problem without points is worth 1. */
export function rankContestants(
  problems: string[],
  submissions: (Judgement & { problem: string; contestant: string })[],
): Ranking {
  const marks = new Map<string, RankingRow["problems"]>();
  for (const { contestant, problem, path, verdict, score = Number(verdict === "AC") } of submissions) {
    const own = marks.get(contestant) ?? Object.fromEntries(problems.map((name) => [name, null]));
    if (score > (own[problem]?.score ?? -1)) own[problem] = { score, verdict, path };
    marks.set(contestant, own);
  }
  const rows = [...marks]
    .map(([contestant, problems]) => {
      const total = Object.values(problems).reduce((sum, mark) => sum + (mark?.score ?? 0), 0);
      return { contestant, total: Number(total.toPrecision(12)), problems };
    })
    .sort((a, b) => b.total - a.total || a.contestant.localeCompare(b.contestant, "en", { numeric: true }));
  let rank = 0;
  return rows.map((row, index) => {
    if (row.total !== rows[index - 1]?.total) rank = index + 1;
    return { rank, ...row };
  });
}
