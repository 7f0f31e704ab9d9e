import type { ContestantNote, Mark, Ranking } from "../../model/contest.ts";
import { type ShownVerdict, shownVerdict } from "../../model/judgement.ts";
import type { ContestReport } from "../../model/report.ts";
import { formatScore } from "../../model/units.ts";
import { html, type Markup, table } from "../html.ts";
import { displayed, note, VERDICT_NAMES } from "../text.ts";

/** One row for each contestant. A mark opens its submission. */
export function rankingTable(ranking: Ranking, problems: ContestReport["problems"]): Markup {
  const indexes = problems.map(({ report }) => new Map(report?.judgements.map(({ path }, index) => [path, index])));
  // A dash already says that there was no file.
  const isShown = ({ kind }: ContestantNote): boolean => kind !== "no-file";
  const hasNotes = ranking.some(({ notes }) => notes.some(isShown));
  const rows = ranking.map(({ rank, contestant, total, problems: marks, notes }) => {
    const cells = problems.map(({ folder, report }, problem) => {
      const mark = marks[folder];
      if (!mark) return html`<td>—</td>`;
      const solution = indexes[problem]?.get(mark.path);
      const judgement = report?.judgements[solution ?? -1];
      return html`<td>${markButton(mark, judgement ? shownVerdict(judgement) : mark.verdict, problem, solution)}</td>`;
    });
    const reasons = hasNotes && html`<td>${notes.filter(isShown).map(({ message }) => note(displayed(message)))}</td>`;
    return html`<tr><td>${rank}</td><th scope="row">${displayed(contestant)}</th><td><b>${formatScore(total)}</b></td>${cells}${reasons}</tr>\n`;
  });
  const titles = problems.map(({ label, folder }) => displayed(`${label} ${folder}`));
  return html`<div class="long">${table(["Rank", "Contestant", "Total", ...titles, hasNotes && "Notes"], rows)}</div>`;
}

/** A mark that was kept from an earlier ranking has no submission to open. */
function markButton({ score }: Mark, verdict: ShownVerdict, problem: number, solution: number | undefined): Markup {
  const tone = verdict !== "AC" && score > 0 ? "partial" : verdict;
  const action = solution === undefined ? html`disabled` : html`data-open="${problem} ${solution}"`;
  return html`<button type="button" class="verdict ${tone}" title="${VERDICT_NAMES[verdict]}" ${action}>${formatScore(score)}${note(verdict)}</button>`;
}
