import { join } from "shlex";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { BoundReach, Hole } from "../../model/judgement.ts";
import type { Report } from "../../model/report.ts";
import { facts, html, type Markup } from "../html.ts";
import { displayed, place } from "./text.ts";

/** More than this many findings would push the results off the screen, so the rest are folded. */
const UNFOLDED_FINDINGS = 8;

/** Errors first. */
export function findingList(diagnostics: Diagnostic[]): Markup {
  const items = diagnostics
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .map(
      ({ severity, code, message, file, line, reproduce }) =>
        html`<div class="finding ${severity}"><b>${severity}</b> ${file !== undefined && place(file, line)} <small>${code}</small>
<p>${displayed(message)}</p>${reproduce && html`<pre>ojpack ${displayed(join(reproduce))}</pre>`}</div>\n`,
    );
  const folded = items.splice(UNFOLDED_FINDINGS);
  return html`${items}${folded.length > 0 && html`<details><summary>${folded.length} more</summary>${folded}</details>`}`;
}

export function boundTable(bounds: BoundReach[]): Markup {
  const grouped = bounds.some(({ group }) => group !== undefined);
  const end = (value: string, reached: boolean): Markup =>
    html`<td><code>${displayed(value)}</code> ${reached ? html`<span class="good">✓ reached</span>` : html`<b class="bad">✗ not reached</b>`}</td>`;
  const rows = bounds.map(
    ({ name, group = "all", low, high, reachedLow, reachedHigh }) =>
      html`<tr><th scope="row">${displayed(name)}</th>${grouped && html`<td>${displayed(group)}</td>`}${end(low, reachedLow)}${end(high, reachedHigh)}</tr>\n`,
  );
  const titles = ["Value", ...(grouped ? ["Group"] : []), "Lowest", "Highest"];
  return html`<div class="scroll"><table><thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

export function auditResults({ mutants, killed, holes, possiblyEquivalent }: NonNullable<Report["audit"]>): Markup {
  const notReached = mutants - killed - holes.length - possiblyEquivalent.length;
  return html`${facts([
    ["Mutants", mutants],
    ["Caught by the tests", killed],
    ["Holes", holes.length],
    ["Possibly equivalent", possiblyEquivalent.length],
    ["Not reached", notReached > 0 && notReached],
  ])}
${holes.map(
  (hole) => html`<div class="finding error"><b>hole</b> ${place(hole.file, hole.line)}
<p>This change passes every test:</p>${change(hole)}
<p>This input exposes it:</p><pre>\n${displayed(hole.input)}</pre></div>\n`,
)}
${
  possiblyEquivalent.length > 0 &&
  html`<details><summary>Changes that no input was found to expose</summary>
${possiblyEquivalent.map((mutant) => html`<div class="finding">${place(mutant.file, mutant.line)}${change(mutant)}</div>\n`)}</details>`
}`;
}

function change({ before, after }: Omit<Hole, "input">): Markup {
  return html`<pre><del>− ${displayed(before)}</del>\n<ins>+ ${displayed(after)}</ins></pre>`;
}
