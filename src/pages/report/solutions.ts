import type { Judgement, TestResult } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { formatSize, formatTime } from "../../model/units.ts";
import { type Content, html, type Markup } from "../html.ts";
import { displayed, VERDICT_NAMES } from "./text.ts";

const MOST_HARD_TESTS = 10;
/** A plot is 125 units wide, and its limit stands at 100. */
const PLOT_END = 124;

/** One sortable row for each solution, with every test's time and memory plotted against the limits. */
export function solutionTable({ command, judgements, tests, unbuilt }: Report): Markup {
  const scored = judgements.some(({ score }) => score !== undefined);
  const titles = [
    command === "judge" ? "Submission" : "Solution",
    "Verdict",
    scored && "Score",
    "Passed",
    "Time",
    "Memory",
  ];
  const rows = judgements.map((judgement, index) => {
    const { path, verdict, score, maxScore, asExpected, limits, tests: results } = judgement;
    const passed = results.filter((result) => result.verdict === "AC").length;
    const notRun = tests.length - results.length;
    const stopped = results.some((result) => result.stopped && result.verdict === "TLE");
    return html`<tr data-solution="${index}"><th scope="row" data-key="${displayed(path)}">${displayed(path)}</th>
<td data-key="${verdict}"><button type="button" class="verdict ${verdict}" title="${VERDICT_NAMES[verdict]}">${verdict}</button>${
      asExpected !== undefined &&
      (asExpected ? verdict !== "AC" && note("as expected") : html` <b class="bad">unexpected</b>`)
    }</td>
${scored && html`<td data-key="${score ?? -1}">${score === undefined ? "—" : rounded(score)}${maxScore !== undefined && ` / ${rounded(maxScore)}`}${groupScores(judgement)}</td>`}
<td data-key="${passed}">${passed}${unbuilt ? note(`of ${results.length} run`) : ` / ${tests.length}`}${notRun > 0 && note(`(${notRun} not run)`)}</td>
${plot(results, "cpuMs", limits.timeMs, (ms) => `${stopped ? "≥ " : ""}${formatTime(ms)}`)}
${plot(results, "memoryKiB", limits.memoryKiB, formatSize)}</tr>\n`;
  });
  return html`<p class="hint">Each tick is a test, and the red line is the limit. The figure is the worst test's.</p>
<table class="solutions"><thead><tr>${titles.map((title) => title && html`<th scope="col"><button type="button">${title}</button></th>`)}</tr></thead>
<tbody>\n${rows}</tbody></table>`;
}

/** The tests that failed most submissions. */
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
  return html`<table><thead><tr><th scope="col">Test</th><th scope="col">Failed, of those run on it</th></tr></thead>
<tbody>${rows}</tbody></table>`;
}

function plot(
  results: TestResult[],
  measure: "cpuMs" | "memoryKiB",
  limit: number,
  format: (value: number) => string,
): Markup {
  if (results.length === 0) return html`<td data-key="-1">—</td>`;
  const worst = results.reduce((most, result) => Math.max(most, result[measure]), 0);
  const position = (value: number): number => Math.min(PLOT_END, Math.round((value / limit) * 100));
  // Tests that fall on one spot share a tick, so a plot's size does not grow with the tests.
  const ticks = [...new Set(results.map((result) => position(result[measure])))].map((x) => `M${x} 2v8`);
  const level = worst > limit ? "over" : worst > limit / 2 ? "near" : "within";
  return html`<td data-key="${worst}" class="plot ${level}"><svg viewBox="-1 0 126 12" preserveAspectRatio="none" role="img" aria-label="${Math.round((worst / limit) * 100)}% of the limit"><rect width="${position(worst)}" y="2" height="8"/><path d="${ticks}"/><path class="limit" d="M100 0v12"/></svg> <span>${format(worst)}</span></td>`;
}

function groupScores({ groups = [] }: Judgement): Content {
  const scoring = groups.filter(({ maxScore }) => maxScore > 0);
  return (
    scoring.length > 1 && note(scoring.map(({ name, score }) => `${displayed(name)}\u00a0${rounded(score)}`).join(", "))
  );
}

function note(text: string): Markup {
  return html` <small>${text}</small>`;
}

/** Close enough to be declared as a solution's `score`. */
function rounded(score: number): number {
  return Number(score.toFixed(6));
}
