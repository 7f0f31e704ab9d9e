import { createHash } from "node:crypto";
import { formatExactSize } from "../../model/exact-size.ts";
import type { Report } from "../../model/report.ts";
import { formatTime } from "../../model/units.ts";
import { facts, html, Markup, page } from "../html.ts";
import theme from "../theme.css?raw";
import script from "./browser.js?raw";
import { gridData } from "./data.ts";
import dialogCss from "./dialog.css?raw";
import { auditResults, boundTable, findingList } from "./findings.ts";
import gridCss from "./grid.css?raw";
import reportCss from "./report.css?raw";
import solutionsCss from "./solutions.css?raw";

import { hardestTests, solutionTable } from "./solutions.ts";
import { displayed, section, VERDICT_NAMES } from "./text.ts";

const KINDS = { build: "Build report", judge: "Judging report", audit: "Audit report" };

/** One static page that needs no other file and no network. */
export function renderReport(report: Report): string {
  const { command, title, judgements, tests, diagnostics, bounds, audit } = report;
  const anyFailed = judgements.some((judgement) => judgement.tests.some(({ verdict }) => verdict !== "AC"));
  const isClass = command === "judge" && judgements.length > 1;
  const css = theme + reportCss + solutionsCss + gridCss + dialogCss;
  return page({
    language: "en",
    title: `${title} · ${KINDS[command]}`,
    allowed: `style-src ${policyHash(css)}; script-src ${policyHash(script)}`,
    css,
    body: html`<main>
<header><p class="hint">${KINDS[command]}</p><h1>${displayed(title)}</h1>${summary(report)}</header>
${section("findings", "Findings", diagnostics.length > 0, () => findingList(diagnostics))}
${audit && section("audit", "Strength of the tests", true, () => auditResults(audit))}
${section("hardest", "Tests that failed most submissions", isClass && anyFailed, () => hardestTests(report))}
${section("solutions", command === "judge" ? "Submissions" : "Solutions", judgements.length > 0, () => solutionTable(report))}
${section("results", "Test by test", judgements.length > 0 && tests.length > 0, gridFrame)}
${section("bounds", "Bounds reached", bounds.length > 0, () => boundTable(bounds))}
</main>
<dialog aria-labelledby="detail-title"><div><button type="button">Close</button><div id="detail"></div></div></dialog>
<script type="application/json" id="data">${new Markup(gridData(report))}</script>
<script type="module">${new Markup(script)}</script>`,
  });
}

function summary({ command, limits, tests, unbuilt, judgements, diagnostics, audit }: Report): Markup {
  const count = (severity: string): number =>
    diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
  const verdicts = Object.entries(VERDICT_NAMES).map(([verdict, name]) => {
    const total = judgements.filter((judgement) => judgement.verdict === verdict).length;
    return total > 0 && html`<span class="verdict ${verdict}" title="${name}">${total} ${verdict}</span> `;
  });
  const holes = audit?.holes.length ?? 0;
  const failure =
    (holes > 0 && "The tests have holes") || (command === "build" && count("error") > 0 && "Build failed");
  return facts([
    ["Result", failure && html`<span class="bad">${failure}</span>`],
    ["Time limit", formatTime(limits.timeMs)],
    ["Memory limit", formatExactSize(limits.memoryKiB)],
    ["Tests", unbuilt ? "not built" : tests.length],
    [command === "judge" ? "Submissions" : "Solutions", judgements.length > 0 && verdicts],
    ["Holes", audit && html`<span class="${holes > 0 ? "bad" : ""}">${holes}</span>`],
    ["Errors", count("error") > 0 ? html`<span class="bad">${count("error")}</span>` : holes === 0 && 0],
    ["Warnings", count("warning")],
  ]);
}

/** browser.js fills this in, a range of tests at a time. */
function gridFrame(): Markup {
  return html`<p class="hint">Open a cell for its input and output. Arrow keys move between cells. ✓ passed, · not run.</p>
<noscript><p>The grid needs JavaScript.</p></noscript>
<p class="controls"><label><input type="checkbox" id="failed-only"> Only tests that failed someone</label>
<label id="range-label">Tests <select id="range"></select></label></p>
<div class="grid-frame"><table id="grid" role="grid" aria-label="Verdicts by solution and test"></table></div>`;
}

function policyHash(source: string): string {
  // A browser hashes the text after it has turned CRLF into LF.
  return `'sha256-${createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("base64")}'`;
}
