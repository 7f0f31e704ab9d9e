import type { Ranking } from "../../model/contest.ts";
import type { JudgeResult } from "../../model/documents.ts";
import type { Judgement, Verdict } from "../../model/judgement.ts";
import { formatScore } from "../../model/units.ts";
import { paragraphs, showPath } from "./build-view.ts";
import { explainFailure, showGroups } from "./explain.ts";
import { formatGrid } from "./grid.ts";
import { type Look, paintVerdict } from "./look.ts";
import { inertName, plural, tabulate } from "./text.ts";

/** With more failures than this, each gets one line. */
const MOST_EXPLAINED = 5;

export function showJudging(look: Look, { submissions, problems, ranking, skipped }: JudgeResult): string[] {
  if (submissions.length + skipped.length === 0) return [];
  const isGood = ({ verdict }: Judgement): boolean => verdict === "AC";
  const isScored = submissions.some(({ score }) => score !== undefined);
  const [only, another] = submissions;
  return paragraphs([
    ranking
      ? showRanking(look, ranking, isScored)
      : only
        ? formatGrid(look, submissions, problems[0]?.tests ?? [], { isGood })
        : [],
    only && !another && !ranking ? showGroups(look, only) : [],
    ...showFailures(
      look,
      submissions.filter((one) => !isGood(one)),
    ),
    skipped.map(({ path, reason }) => look.paint("dim", `skipped ${inertName(path)}: ${reason}`)),
    another ? [tally(look, submissions)] : [],
    problems.flatMap(({ report }) => (report ? [`wrote ${showPath(report)}`] : [])),
  ]);
}

function showFailures(look: Look, failures: Judgement[]): string[][] {
  if (failures.length <= MOST_EXPLAINED) return failures.map((failure) => explainFailure(look, failure));
  const cause = ({ message = "" }: Judgement): string => {
    const lines = message.split("\n");
    return inertName((lines.find((line) => /error/i.test(line)) ?? lines[0] ?? "").slice(0, 120));
  };
  const lines = failures.map((one) => `${inertName(one.path)}: ${paintVerdict(look, one.verdict)} ${cause(one)}`);
  return [[...lines, look.paint("dim", "Judge one file alone to see its input and output.")]];
}

/** A row for each contestant, and a column for each problem. */
function showRanking(look: Look, ranking: Ranking, isScored: boolean): string[] {
  const rows = ranking.map(({ rank, contestant, total, problems }) => [
    String(rank),
    inertName(contestant),
    ...Object.values(problems).map((mark) =>
      mark ? `${paintVerdict(look, mark.verdict)}${isScored ? ` ${formatScore(mark.score)}` : ""}` : "-",
    ),
    formatScore(total),
  ]);
  const heading = [
    "",
    "student",
    ...Object.keys(ranking[0]?.problems ?? {}).map(inertName),
    isScored ? "score" : "solved",
  ];
  return rows.length === 0 ? [] : tabulate([heading.map((text) => look.paint("dim", text)), ...rows]);
}

function tally(look: Look, judgements: Judgement[]): string {
  const counts = new Map<Verdict, number>();
  for (const { verdict } of judgements) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([verdict, count]) => `${count} ${paintVerdict(look, verdict)}`);
  return `${plural(judgements.length, "submission")}: ${parts.join(", ")}`;
}
