import type { TextRange } from "../../model/judgement.ts";
import type { ChangedLine, Report, ReportedHole } from "../../model/report.ts";
import { facts, html, type Markup } from "../html.ts";
import { marked, pane } from "../text.ts";
import { place } from "./findings.ts";

const TOKEN = /[\p{L}\p{N}_]+|[<>=!+\-*/%&|^]+|./gsu;

export function auditResults({ mutants, killed, holes, possiblyEquivalent }: NonNullable<Report["audit"]>): Markup {
  const notReached = mutants - killed - holes.length - possiblyEquivalent.length;
  const byInput = new Map<string, ReportedHole[]>();
  for (const hole of holes) byInput.set(hole.input, [...(byInput.get(hole.input) ?? []), hole]);
  return html`<p>A <dfn>mutant</dfn> is a copy of the reference solution with one small change, like a mistake that a contestant could make.
Good tests reject it. A <dfn>hole</dfn> is a mutant that passes every test, although it is wrong on another valid input.</p>
${facts([
  ["Mutants", mutants],
  ["Caught by the tests", killed],
  ["Holes", holes.length],
  ["Possibly equivalent", possiblyEquivalent.length],
  ["Not reached", notReached > 0 && notReached],
])}
${[...byInput].map(([input, exposed]) => holesOn(input, exposed))}
${holes.length > 0 && html`<p><code>ojpack audit --fix</code> adds these inputs to the tests.</p>`}
${
  possiblyEquivalent.length > 0 &&
  html`<details><summary>Possibly equivalent: mutants that were right on every input that was tried</summary>
${possiblyEquivalent.map((mutant) => html`<div class="finding">${change(mutant)}</div>\n`)}</details>`
}`;
}

function holesOn(input: string, holes: ReportedHole[]): Markup {
  const expected = holes[0]?.expected;
  const mutants = holes.map((hole) => {
    const title = `Actual output${hole.verdict && hole.verdict !== "WA" ? ` (${hole.verdict})` : ""}`;
    return html`<div class="panes"><div>${change(hole)}</div>${hole.actual !== undefined && pane(title, hole.actual)}</div>\n`;
  });
  return html`<div class="finding error"><b>This input exposes ${holes.length} ${holes.length === 1 ? "hole" : "holes"}</b>
<div class="panes">${pane("Input", input)}${expected !== undefined && pane("Expected output", expected)}</div>
${mutants}</div>\n`;
}

function change({ file, line, before, after }: ChangedLine): Markup {
  return html`<h4>${place(file, line)}</h4><pre class="change"><del>− ${marked(before, differingRange(before, after))}</del>
<ins>+ ${marked(after, differingRange(after, before))}</ins></pre>`;
}

/** What is left of `text` without the tokens that both texts start and end with. */
function differingRange(text: string, other: string): TextRange {
  const own: string[] = text.match(TOKEN) ?? [];
  const others: string[] = other.match(TOKEN) ?? [];
  const shorter = Math.min(own.length, others.length);
  let same = 0;
  while (same < shorter && own[same] === others[same]) same++;
  let sameAtEnd = 0;
  while (same + sameAtEnd < shorter && own.at(-1 - sameAtEnd) === others.at(-1 - sameAtEnd)) sameAtEnd++;
  return [own.slice(0, same).join("").length, own.slice(0, own.length - sameAtEnd).join("").length];
}
