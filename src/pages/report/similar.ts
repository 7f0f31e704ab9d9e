import type { ComparedFile, ComparedPair } from "../../model/report.ts";
import { html, type Markup } from "../html.ts";
import { displayed } from "../text.ts";

const MOST_LINES = 2000;

/** Each pair opens to show its two files side by side. */
export function similarPairs(pairs: ComparedPair[]): Markup {
  if (pairs.length === 0) return html`<p>No two submissions look like copies.</p>`;
  const items = pairs.map(
    ({ similarity, files }) =>
      html`<details class="pair"${pairs.length === 1 && " open"}><summary><b>${Math.round(similarity * 100)}%</b> ${displayed(files[0].path)} and ${displayed(files[1].path)}</summary>
<div>${files.map(listing)}</div></details>\n`,
  );
  return html`<p class="hint">Matching lines are marked. Similar code is no proof of copying, so read both files. No mark was changed.</p>
${items}`;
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
