import type { ContestReport, Report } from "../../model/report.ts";
import { html, Markup, page, policyHash } from "../html.ts";
import resultsCss from "../results.css?raw";
import { displayed, note } from "../text.ts";
import theme from "../theme.css?raw";
import script from "./browser.js?raw";
import { gridData } from "./data.ts";
import dialogCss from "./dialog.css?raw";
import { findingList } from "./findings.ts";
import gridCss from "./grid.css?raw";
import partsCss from "./parts.css?raw";
import { problemSections, problemSummary, type ReportSection, summary } from "./problem.ts";
import { rankingTable } from "./ranking.ts";
import { similarPairs } from "./similar.ts";
import solutionsCss from "./solutions.css?raw";

const KINDS = { build: "Build report", judge: "Judging report", audit: "Audit report" };
/** With more submissions than this, each problem starts folded: laying out their rows would take seconds. */
const MOST_UNFOLDED = 200;

/** One static page that needs no other file and no network. */
export function renderReport(report: Report): string {
  const sections = [...commonSections(report), ...problemSections(report, 0)].map((one) => section(one));
  return reportPage(report, [report], problemSummary(report), html`<div data-problem="0">${sections}</div>`);
}

/** The ranking first, then each problem. */
export function renderContestReport(contest: ContestReport): string {
  const { command, ranking, problems, diagnostics } = contest;
  const reports = problems.map(({ report }) => report);
  const sum = (count: (report: Report) => number): number =>
    reports.reduce((total, report) => total + (report ? count(report) : 0), 0);
  const judged = sum(({ judgements }) => judgements.length);
  const sections = [
    ranking !== undefined && { id: "ranking", title: "Ranking", content: rankingTable(ranking, problems) },
    ...commonSections(contest),
  ].filter((one) => one !== false);
  const links = [
    sections.map(({ id, title }) => html`<a href="#${id}">${title}</a> `),
    problems.map(
      ({ label, folder }, index) => html`<a href="#problem-${index}">${displayed(`${label} ${folder}`)}</a> `,
    ),
  ];
  const figures = summary(
    command,
    diagnostics,
    command === "audit" ? sum(({ audit }) => audit?.holes.length ?? 0) : undefined,
    [
      ["Problems", problems.length],
      ["Contestants", ranking?.length],
      ["Submissions", command === "judge" && judged],
      ["Similar pairs", contest.similar?.length],
    ],
  );
  const parts = problems.map((problem, index) => problemPart(problem, index, judged <= MOST_UNFOLDED));
  return reportPage(
    contest,
    reports,
    html`${figures}<nav>${links}</nav>`,
    html`${sections.map((one) => section(one))}${parts}`,
  );
}

function problemPart(
  { label, folder, report }: ContestReport["problems"][number],
  index: number,
  isOpen: boolean,
): Markup {
  const id = `problem-${index}`;
  const content = report
    ? [problemSummary(report), problemSections(report, index).map((one) => section(one, id))]
    : html`<p>There are no results for this problem.</p>`;
  return html`<details class="problem" id="${id}" data-problem="${index}"${isOpen && " open"}>
<summary><h2>${displayed(`${label}. ${report?.title ?? folder}`)}</h2>${report && report.title !== folder && note(displayed(folder))}</summary>
${content}</details>\n`;
}

function commonSections({ diagnostics, similar }: Report | ContestReport): (ReportSection | false)[] {
  return [
    diagnostics.length > 0 && { id: "findings", title: "Findings", content: findingList(diagnostics) },
    similar !== undefined && { id: "similar", title: "Similar submissions", content: similarPairs(similar) },
  ];
}

/** `parent` is the id of the contest's problem that the section belongs to. */
function section(one: ReportSection | false, parent?: string): Markup {
  if (!one) return html``;
  const heading = parent ? html`<h3>${one.title}</h3>` : html`<h2>${one.title}</h2>`;
  return html`<section id="${parent && `${parent}-`}${one.id}">${heading}\n${one.content}</section>\n`;
}

function reportPage(
  { command, title }: Report | ContestReport,
  reports: (Report | undefined)[],
  figures: Markup,
  content: Markup,
): string {
  const css = theme + resultsCss + partsCss + solutionsCss + gridCss + dialogCss;
  return page({
    language: "en",
    title: `${title} · ${KINDS[command]}`,
    allowed: `style-src ${policyHash(css)}; script-src ${policyHash(script)}`,
    css,
    body: html`<main>
<header><p class="hint">${KINDS[command]}</p><h1>${displayed(title)}</h1>${figures}</header>
${content}
</main>
<dialog aria-labelledby="detail-title"><div><button type="button" class="close">Close</button><div id="detail"></div></div></dialog>
<script type="application/json" id="data">${new Markup(gridData(reports))}</script>
<script type="module">${new Markup(script)}</script>`,
  });
}
