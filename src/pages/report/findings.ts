import { join } from "shlex";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { BoundReach } from "../../model/judgement.ts";
import { html, type Markup, table } from "../html.ts";
import { displayed } from "../text.ts";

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
  return table(["Value", grouped && "Group", "Lowest", "Highest"], rows);
}

export function place(file: string, line: number | undefined): Markup {
  return html`<code>${displayed(file)}${line !== undefined && `:${line}`}</code>`;
}
