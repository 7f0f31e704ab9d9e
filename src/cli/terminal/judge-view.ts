import type { ContestantNote, Ranking } from "../../model/contest.ts";
import type { JudgeResult } from "../../model/documents.ts";
import { type Judgement, type ShownVerdict, shownVerdict } from "../../model/judgement.ts";
import { formatScore } from "../../model/units.ts";
import { paragraphs, showPath } from "./build-view.ts";
import { explainFailure, showGroups } from "./explain.ts";
import { formatGrid } from "./grid.ts";
import { type Look, paintVerdict } from "./look.ts";
import { inertName, plural, tabulate } from "./text.ts";

/** With more failures than this, each gets one line. */
const MOST_EXPLAINED = 5;
/** The rest are listed only in the sheets and by `--json`. */
const MOST_LISTED = 60;

export function showJudging(
  look: Look,
  { submissions, problems, ranking, skipped, similar, written = [], report }: JudgeResult,
): string[] {
  if (submissions.length + skipped.length === 0 && !ranking?.length) return [];
  const isGood = ({ verdict }: Judgement): boolean => verdict === "AC";
  const [only, another] = submissions;
  return paragraphs([
    ranking
      ? showRanking(look, ranking, submissions)
      : only
        ? formatGrid(look, submissions, problems[0]?.tests ?? [], { isGood })
        : [],
    only && !another && !ranking ? showGroups(look, only) : [],
    ...showFailures(
      look,
      submissions.filter((one) => !isGood(one)),
    ),
    shorten(
      look,
      skipped.map(({ path, reason }) => look.paint("dim", `skipped ${inertName(path)}: ${inertName(reason)}`)),
    ),
    similar ? showSimilar(look, similar) : [],
    another ? [tally(look, submissions)] : [],
    [...written, ...(report ? [report] : [])].map((file) => `wrote ${showPath(file)}`),
  ]);
}

function showFailures(look: Look, failures: Judgement[]): string[][] {
  if (failures.length <= MOST_EXPLAINED) return failures.map((failure) => explainFailure(look, failure));
  const cause = ({ path, message = "" }: Judgement): string => {
    // The line starts with the path already.
    const lines = message.split("\n").map((line) => (line.startsWith(`${path}:`) ? line.slice(path.length + 1) : line));
    return inertName((lines.find((line) => /error/i.test(line)) ?? lines[0] ?? "").slice(0, 120));
  };
  const lines = failures.map((one) => `${inertName(one.path)}: ${paintVerdict(look, shownVerdict(one))} ${cause(one)}`);
  return [[...shorten(look, lines), look.paint("dim", "The page that --report writes shows each input and output.")]];
}

/** A row for each contestant, and a column for each problem. */
function showRanking(look: Look, ranking: Ranking, submissions: Judgement[]): string[] {
  const isScored = submissions.some(({ score }) => score !== undefined);
  const partial = new Set(submissions.filter((one) => shownVerdict(one) === "partial").map(({ path }) => path));
  const rows = ranking.map(({ rank, contestant, total, problems, notes }) => [
    String(rank),
    inertName(contestant),
    ...Object.values(problems).map((mark) =>
      mark
        ? `${paintVerdict(look, partial.has(mark.path) ? "partial" : mark.verdict)}${isScored ? ` ${formatScore(mark.score)}` : ""}`
        : "-",
    ),
    formatScore(total),
    look.paint("dim", inertName(joinNotes(notes))),
  ]);
  const heading = [
    "",
    "contestant",
    ...Object.keys(ranking[0]?.problems ?? {}).map(inertName),
    isScored ? "score" : "solved",
    "",
  ];
  return rows.length === 0 ? [] : tabulate([heading.map((text) => look.paint("dim", text)), ...rows]);
}

/** Missing files come last and as one note, so that they do not hide the notes that need the teacher. */
function joinNotes(notes: ContestantNote[]): string {
  const missing = notes.filter(({ kind, files }) => kind === "no-file" && !files?.length);
  const others = notes.filter((note) => !missing.includes(note)).map(({ message }) => message);
  const last = missing.length > 0 ? [`${missing.map(({ problem }) => problem).join(", ")}: no file`] : [];
  return [...others, ...last].join("; ");
}

function showSimilar(look: Look, pairs: NonNullable<JudgeResult["similar"]>): string[] {
  if (pairs.length === 0) return ["No two submissions look copied."];
  const rows = pairs.map(({ paths, similarity }) => [`${Math.round(100 * similarity)}%`, ...paths.map(inertName)]);
  return ["These pairs may be copied. No mark was changed.", ...shorten(look, tabulate(rows))];
}

function shorten(look: Look, lines: string[]): string[] {
  const left = lines.length - MOST_LISTED;
  return left > 0 ? [...lines.slice(0, MOST_LISTED), look.paint("dim", `and ${left} more; --json lists all`)] : lines;
}

function tally(look: Look, judgements: Judgement[]): string {
  const counts = new Map<ShownVerdict, number>();
  for (const verdict of judgements.map(shownVerdict)) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([verdict, count]) => `${count} ${paintVerdict(look, verdict)}`);
  return `${plural(judgements.length, "submission")}: ${parts.join(", ")}`;
}
