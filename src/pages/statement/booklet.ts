import type { Contest, ContestProblem } from "../../model/contest.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { formatTime } from "../../model/units.ts";
import { html, type Markup, table } from "../html.ts";
import { titleIn } from "../title.ts";
import bookletCss from "./booklet.css?raw";
import { labelsFor, type PageLabels } from "./labels.ts";
import { languageTag, renderProblem, type ShownSample, statementPage } from "./render.ts";

export interface BookletProblem extends ContestProblem {
  problem: Problem;
  samples: ShownSample[];
  /** It may be in another language than the booklet. Unset where the problem has no editorial. */
  file?: StatementFile;
}

/** All of a contest's statements, or all its editorials, behind a cover with the table of problems. */
export function renderBooklet(
  contest: Pick<Contest, "names" | "rules">,
  { kind, language }: Pick<StatementFile, "kind" | "language">,
  problems: BookletProblem[],
): string {
  const labels = labelsFor(language);
  const name = titleIn(contest.names, language);
  const subtitle = kind === "editorial" && labels.editorial;
  const title = subtitle ? `${name} · ${subtitle}` : name;
  const parts = problems.map(({ label, problem, samples, file }, index) => {
    if (!file) return undefined;
    const notice =
      file.language !== language &&
      file.language !== "" &&
      html`<p class="notice" lang="${languageTag(language)}">${labels.untranslated}</p>`;
    return html`<section class="problem" id="problem-${index}" lang="${languageTag(file.language || language)}" style="page: problem-${index}">
${renderProblem(problem, file, samples, { label, notice })}</section>\n`;
  });
  const heads = problems.map(({ label, problem, file }, index) =>
    runningHead(`problem-${index}`, title, `${label}. ${titleIn(problem.names, file?.language ?? language)}`),
  );
  const cover = html`<section class="cover"><header><h1>${name}</h1>${subtitle && html`<p class="kind">${subtitle}</p>`}</header>
${problemTable(problems, language, labels, contest.rules === "csp" ? ".cpp" : ".*")}</section>\n`;
  return statementPage(language, title, html`${cover}${parts}`, bookletCss + heads.join(""));
}

function problemTable(problems: BookletProblem[], language: string, labels: PageLabels, ending: string): Markup {
  const usesFiles = problems.some(({ problem }) => problem.io.input || problem.io.output);
  const fileCell = (name: string | undefined, stream: string): Markup =>
    html`<td>${name ? html`<code>${name}</code>` : stream}</td>`;
  const rows = problems.map(({ label, folder, problem: { names, limits, io, isOutputOnly }, file }, index) => {
    const title = titleIn(names, language) || folder;
    const files = usesFiles && [fileCell(io.input, labels.standardInput), fileCell(io.output, labels.standardOutput)];
    const handIn = isOutputOnly
      ? html`<td><code>${folder}/*.out</code></td><td colspan="${usesFiles ? 4 : 2}">${labels.outputOnly}</td>`
      : html`<td><code>${folder}${ending}</code></td>${files}
<td>${formatTime(limits.timeMs)}</td><td>${formatExactSize(limits.memoryKiB)}</td>`;
    return html`<tr><td><b>${label}</b></td><td>${file ? html`<a href="#problem-${index}">${title}</a>` : html`${title} <span class="notice">(${labels.noEditorial})</span>`}</td>
${handIn}</tr>\n`;
  });
  const fileTitles = usesFiles ? [labels.inputFile, labels.outputFile] : [];
  return table(["", labels.problem, labels.sourceFile, ...fileTitles, labels.time, labels.memory], rows);
}

function runningHead(pageName: string, left: string, right: string): string {
  const box = (side: string, text: string): string =>
    `@top-${side} { content: ${cssString(text)}; color: #566173; font: 8pt sans-serif; }`;
  return `@page ${pageName} { ${box("left", left)} ${box("right", right)} }\n`;
}

/** All but letters and digits is escaped, so a title can end neither the string nor the style sheet. */
function cssString(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N}]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `)}"`;
}
