import type { Judgement } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { formatScore } from "../../model/units.ts";
import { html, type Markup, table } from "../html.ts";
import { displayed, note } from "../text.ts";

const MOST_HARD_TESTS = 10;

/** The tests on which the most submissions failed. */
export function hardestTests({ judgements, tests }: Report): Markup {
  const tallies = new Map(tests.map((test) => [test.name, { test, run: 0, failed: 0 }]));
  for (const { name, verdict } of judgements.flatMap((judgement) => judgement.tests)) {
    const tally = tallies.get(name);
    if (!tally || verdict === "JE") continue;
    tally.run++;
    if (verdict !== "AC") tally.failed++;
  }
  const hardest = [...tallies.values()].filter(({ failed }) => failed > 0).sort((a, b) => b.failed - a.failed);
  const rows = hardest.slice(0, MOST_HARD_TESTS).map(
    ({ test, run, failed }) =>
      html`<tr><th scope="row">${displayed(test.name)}${test.description && note(displayed(test.description))}</th>
<td><progress max="${judgements.length}" value="${failed}" aria-hidden="true"></progress> ${failed} of ${run}</td></tr>\n`,
  );
  const stoppedEarly = judgements.some((one) => one.tests.length > 0 && one.tests.length < tests.length);
  const hint = stoppedEarly
    ? html`This counts first failures only: tests that could not change a result were not run. Pass <code>--all</code> to count every test.`
    : "Every submission that compiled was run on every test.";
  return html`<p class="hint">${hint}</p>${table(["Test", "Failed, of those run on it"], rows)}`;
}

/** The points of each subtask that has any, by its name. */
export function subtaskMaxima({ judgements }: Report): Map<string, number> {
  const groups = judgements.flatMap(({ groups = [] }) => groups).filter(({ maxScore }) => maxScore > 0);
  return new Map(groups.map(({ name, maxScore }) => [name, maxScore]));
}

export function subtaskScores(report: Report): Markup {
  const maxima = [...subtaskMaxima(report)];
  const groupOf = new Map(report.tests.map(({ name, group }) => [name, group]));
  const haveOwnTests = new Set(groupOf.values());
  const cell = ({ groups, tests }: Judgement, name: string): Markup => {
    const group = groups?.find((one) => one.name === name);
    const wasRun = !haveOwnTests.has(name) || tests.some((test) => groupOf.get(test.name) === name);
    if (!group || (!wasRun && group.score === 0)) return html`<td><small>not run</small></td>`;
    const tone = group.score >= group.maxScore ? "AC" : group.score > 0 ? "partial" : "WA";
    return html`<td><span class="verdict ${tone}">${formatScore(group.score)}</span></td>`;
  };
  const rows = report.judgements
    .filter(({ isOracle }) => !isOracle)
    .map(
      (one) =>
        html`<tr><th scope="row">${displayed(one.path)}</th>${maxima.map(([name]) => cell(one, name))}<td><b>${formatScore(one.score ?? 0)}</b></td></tr>\n`,
    );
  const total = report.judgements.find(({ maxScore }) => maxScore !== undefined)?.maxScore;
  const titles = maxima.map(([name, points]) => `${displayed(name)} /\u00a0${formatScore(points)}`);
  const totalTitle = total === undefined ? "Total" : `Total /\u00a0${formatScore(total)}`;
  return html`<div class="long subtasks">${table(["File", ...titles, totalTitle], rows)}</div>`;
}
