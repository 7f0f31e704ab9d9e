import type { ComparedFile, ComparedPair } from "../../model/report.ts";
import { html, type Markup } from "../html.ts";
import { displayed } from "../text.ts";

const MOST_LINES = 2000;
/** Pairs past this many are only named, to keep the page small. */
const MOST_OPENED = 500;

/** Each pair opens to show its two files side by side. */
export function similarPairs(pairs: ComparedPair[]): Markup {
  if (pairs.length === 0) return html`<p>No two submissions look like copies.</p>`;
  const titleOf = ({ similarity, files }: ComparedPair): Markup =>
    html`<b>${Math.round(similarity * 100)}%</b> ${displayed(files[0].path)} and ${displayed(files[1].path)}`;
  const opened = pairs.slice(0, MOST_OPENED).map(
    (pair) => html`<details class="pair"${pairs.length === 1 && " open"}><summary>${titleOf(pair)}</summary>
<div>${pair.files.map(listing)}</div></details>\n`,
  );
  const named = pairs.slice(MOST_OPENED).map((pair) => html`<li>${titleOf(pair)}</li>\n`);
  return html`<p class="hint">Open a pair to compare it. Matching lines are marked. Similar code is no proof of copying, and no score was changed.</p>
<div${pairs.length > 30 && html` class="long"`}>${opened}</div>
${named.length > 0 && html`<details><summary>${named.length} more pairs, without their code</summary><ul>${named}</ul></details>`}`;
}

function listing({ path, text, ranges }: ComparedFile): Markup {
  const lines = text.trimEnd().split(/\r?\n/);
  const shown = lines.slice(0, MOST_LINES).map((line, index) => {
    const matches = ranges.some(([first, last]) => first <= index + 1 && index + 1 <= last);
    return matches ? html`<mark>${displayed(line)}\n</mark>` : html`<span>${displayed(line)}\n</span>`;
  });
  const omitted = lines.length - shown.length;
  return html`<div><h4>${displayed(path)}</h4><pre>${shown}</pre>${omitted > 0 && html`<p class="hint">… ${omitted} more lines</p>`}</div>`;
}
