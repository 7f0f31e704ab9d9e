import type { Diagnostic } from "../../model/diagnostic.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import { shownVerdict } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { formatTime } from "../../model/units.ts";
import { facts, type HtmlContent, html, type Markup } from "../html.ts";
import { VERDICT_NAMES } from "../text.ts";
import { auditResults } from "./audit.ts";
import { boundTable } from "./findings.ts";
import { solutionTable } from "./solutions.ts";
import { hardestTests, subtaskMaxima, subtaskScores } from "./tallies.ts";

export interface ReportSection {
  id: string;
  title: string;
  content: Markup;
}

/** The sections about one problem, with `false` for each that would be empty. `index` is its place in the page's data. */
export function problemSections(report: Report, index: number): (ReportSection | false)[] {
  const { command, judgements, tests, bounds, audit } = report;
  const anyFailed = judgements.some((judgement) => judgement.tests.some(({ verdict }) => verdict !== "AC"));
  const isClass = command === "judge" && judgements.length > 1;
  return [
    audit !== undefined && { id: "audit", title: "Strength of the tests", content: auditResults(audit) },
    isClass &&
      anyFailed && { id: "hardest", title: "Tests that failed most submissions", content: hardestTests(report) },
    judgements.length > 0 && { id: "solutions", title: kindOf(report), content: solutionTable(report, index) },
    subtaskMaxima(report).size > 1 && { id: "subtasks", title: "Subtask scores", content: subtaskScores(report) },
    judgements.length > 0 && tests.length > 0 && { id: "results", title: "Test by test", content: gridFrame() },
    bounds.length > 0 && { id: "bounds", title: "Bounds reached", content: boundTable(bounds) },
  ];
}

export function problemSummary(report: Report): Markup {
  const { command, limits, tests, unbuilt, judgements, diagnostics, audit } = report;
  const verdicts = Object.entries(VERDICT_NAMES).map(([verdict, name]) => {
    const total = judgements.filter((judgement) => shownVerdict(judgement) === verdict).length;
    return total > 0 && html`<span class="verdict ${verdict}" title="${name}">${total} ${verdict}</span> `;
  });
  return summary(command, diagnostics, audit?.holes.length, [
    ["Time limit", formatTime(limits.timeMs)],
    ["Memory limit", formatExactSize(limits.memoryKiB)],
    ["Tests", unbuilt ? "not built" : tests.length],
    [kindOf(report), judgements.length > 0 && verdicts],
  ]);
}

/** The main figures, between what went wrong and the counts of errors. `holes` is unset without an audit. */
export function summary(
  command: Report["command"],
  diagnostics: Diagnostic[],
  holes: number | undefined,
  figures: [label: string, value: HtmlContent][],
): Markup {
  const count = (wanted: string): number => diagnostics.filter(({ severity }) => severity === wanted).length;
  const bad = (value: HtmlContent): HtmlContent => value && html`<span class="bad">${value}</span>`;
  const buildFailed = command === "build" && count("error") > 0;
  return facts([
    ["Result", bad(holes ? "The tests have holes" : buildFailed && "Build failed")],
    ...figures,
    ["Holes", bad(holes)],
    // "0 errors" beside holes would look like a pass.
    ["Errors", (count("error") > 0 || !holes) && bad(count("error"))],
    ["Warnings", count("warning")],
  ]);
}

function kindOf({ command }: Report): string {
  return command === "judge" ? "Submissions" : "Solutions";
}

/** browser.js fills this in, a range of tests at a time. */
function gridFrame(): Markup {
  return html`<p class="hint">Open a cell for its input and output. Arrow keys move between cells. ✓ passed, · not run.</p>
<noscript><p>The grid needs JavaScript.</p></noscript>
<p class="controls"><label><input type="checkbox" class="failed-only"> Only tests that failed someone</label>
<label>Tests <select class="range"></select></label></p>
<div class="grid-frame"><table class="grid" role="grid" aria-label="Verdicts by solution and test"></table></div>
<div class="printed-grid"></div>`;
}
