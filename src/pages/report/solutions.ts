import { formatExactSize } from "../../model/exact-size.ts";
import { type Judgement, type SolutionLimits, shownVerdict } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { formatScore, formatSize, formatTime } from "../../model/units.ts";
import { type HtmlContent, html, type Markup } from "../html.ts";
import { displayed, note, VERDICT_NAMES } from "../text.ts";

/** A plot is 125 units wide, and its limit stands at 100. */
const PLOT_END = 124;
const LONGEST_REASON = 160;

/** One sortable row for each solution, with every test's time and memory plotted against the limits. */
export function solutionTable({ command, judgements, tests, unbuilt, limits }: Report, problem: number): Markup {
  const scored = judgements.some(({ score }) => score !== undefined);
  const kind = command === "judge" ? "Submission" : "Solution";
  const titles = [kind, "Verdict", scored && "Score", "Passed", "Time", "Memory"];
  const testIndexes = new Map(tests.map(({ name }, index) => [name, index]));
  const rows = judgements.map((judgement, index) => {
    const { path, score, maxScore, tests: results } = judgement;
    const verdict = shownVerdict(judgement);
    const passed = results.filter((result) => result.verdict === "AC").length;
    const notRun = tests.length - results.length;
    const link = (name: string): Markup =>
      html`<button type="button" class="link" data-open="${problem} ${index} ${testIndexes.get(name)}">${displayed(name)}</button>`;
    return html`<tr data-solution="${index}"><th scope="row" data-key="${displayed(path)}">${displayed(path)}${ownLimits(judgement, limits)}</th>
<td data-key="${verdict}"><button type="button" class="verdict ${verdict}" title="${VERDICT_NAMES[verdict]}" data-open="${problem} ${index}">${verdict}</button>${expectation(judgement)}${reason(judgement)}</td>
${scored && html`<td data-key="${score ?? -1}">${score === undefined ? "—" : formatScore(score)}${maxScore !== undefined && ` / ${formatScore(maxScore)}`}</td>`}
<td data-key="${passed}">${passed}${unbuilt ? note(`of ${results.length} run`) : ` / ${tests.length}`}${notRun > 0 && note(`(${notRun} not run)`)}</td>
${plot(judgement, "cpuMs", link)}
${plot(judgement, "memoryKiB", link)}</tr>\n`;
  });
  return html`<p class="hint">Each tick is a test, and the red line is the limit. The figure is that of the worst test, named below it.</p>
<div${judgements.length > 30 && html` class="long"`}><table class="solutions"><thead><tr>${titles.map((title) => title && html`<th scope="col"><button type="button">${title}</button></th>`)}</tr></thead>
<tbody>\n${rows}</tbody></table></div>`;
}

function ownLimits({ isOracle, limits }: Judgement, usual: SolutionLimits): HtmlContent {
  if (!isOracle && limits.timeMs === usual.timeMs && limits.memoryKiB === usual.memoryKiB) return undefined;
  const figures = `${formatTime(limits.timeMs)}, ${formatExactSize(limits.memoryKiB)}`;
  return html` <small class="reason">${isOracle ? html`<b>oracle</b>, with its own limits` : "limits"}: ${figures}</small>`;
}

function expectation({ asExpected, verdict }: Judgement): HtmlContent {
  if (asExpected === false) return html` <b class="bad">unexpected</b>`;
  return asExpected && verdict !== "AC" && note("as expected");
}

/** One line of the message. A compiler's first line often names only the function. */
function reason({ verdict, message }: Judgement): HtmlContent {
  if (!message) return undefined;
  const line = (verdict === "CE" && /\b\w*error\b.+/i.exec(message)?.[0]) || message.trim().split("\n", 1).join("");
  const shown = line.length > LONGEST_REASON ? `${line.slice(0, LONGEST_REASON)}…` : line;
  return html` <small class="reason">${displayed(shown)}</small>`;
}

function plot({ tests, limits }: Judgement, measure: "cpuMs" | "memoryKiB", link: (test: string) => Markup): Markup {
  if (tests.length === 0) return html`<td data-key="-1">—</td>`;
  const worst = tests.reduce((most, result) => (result[measure] > most[measure] ? result : most));
  const value = worst[measure];
  const limit = measure === "cpuMs" ? limits.timeMs : limits.memoryKiB;
  const figure = measure === "cpuMs" ? `${worst.stopped ? "≥ " : ""}${formatTime(value)}` : formatSize(value);
  const position = (used: number): number => Math.min(PLOT_END, Math.round((used / limit) * 100));
  // Tests that fall on one spot share a tick, so a plot's size does not grow with the tests.
  const ticks = [...new Set(tests.map((result) => position(result[measure])))].map((x) => `M${x} 2v8`);
  const level = value > limit ? "over" : value > limit / 2 ? "near" : "within";
  return html`<td data-key="${value}" class="plot ${level}"><svg viewBox="-1 0 126 12" preserveAspectRatio="none" role="img" aria-label="${Math.round((value / limit) * 100)}% of the limit"><rect width="${position(value)}" y="2" height="8"/><path d="${ticks}"/><path class="limit" d="M100 0v12"/></svg> <span>${figure}</span> ${link(worst.name)}</td>`;
}
