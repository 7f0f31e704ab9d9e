import type { Diagnostic } from "../../model/diagnostic.ts";
import { formatExactSize } from "../../model/exact-size.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { formatTime } from "../../model/units.ts";
import { facts, type HtmlContent, html, Markup, page, policyHash } from "../html.ts";
import theme from "../theme.css?raw";
import { titleIn } from "../title.ts";
import { renderArticle } from "./article.ts";
import copyScript from "./copy.js?raw";
import { labelsFor, type PageLabels } from "./labels.ts";
import { plainMarkdown } from "./markdown.ts";
import { mathsCss } from "./maths.ts";
import { type Picture, readStatement, type Statement } from "./read.ts";
import style from "./statement.css?raw";

export interface ShownSample {
  /** From 1, where the sample has several passes. They follow each other. */
  pass?: number;
  name: string;
  input: string;
  answer: string;
}

type BookletExtras = { label: string; notice: HtmlContent };

export interface StatementCheck {
  /** Every file that was read or looked for: absolute. */
  reads: string[];
  diagnostics: Diagnostic[];
}

export interface RenderedStatement extends StatementCheck {
  /** One page that needs no other file and no network. */
  html: string;
  /** For judges that embed HTML: without title, limits or samples, and with MathML, which needs no style sheet. */
  body: string;
  /** The source with constants, listings and subtasks filled in. */
  markdown: string;
  /** The same, with the directives that place samples. */
  source: string;
  /** `body` and `markdown` refer to each by its `name`, URL-encoded: a relative path that never leads upward. */
  pictures: Picture[];
}

/** Renders a statement or editorial. Where `diagnostics` has errors, the texts have gaps. */
export function renderStatement(problem: Problem, file: StatementFile, samples: ShownSample[]): RenderedStatement {
  const statement = readStatement(problem, file);
  const name = titleIn(problem.names, file.language);
  dropRepeatedTitle(statement, name);
  const title = file.kind === "editorial" ? `${name} · ${labelsFor(file.language).editorial}` : name;
  return {
    html: statementPage(file.language, title, renderContent(problem, file, statement, samples)),
    body: renderArticle(statement, { maths: "mathml", address: ({ name }) => encodeURI(name), samples: () => html`` })
      .text,
    markdown: plainMarkdown(statement),
    source: plainMarkdown(statement, true),
    pictures: [...new Map([...statement.pictures.values()].map((picture) => [picture.name, picture])).values()],
    reads: statement.reads,
    diagnostics: statement.diagnostics,
  };
}

/** The diagnostics of `renderStatement`, without the cost of highlighting and fonts. */
export function checkStatement(problem: Problem, file: StatementFile): StatementCheck {
  const { reads, diagnostics } = readStatement(problem, file);
  return { reads, diagnostics };
}

/** A problem's heading, limits and text, for a booklet. `notice` stands above the text. */
export function renderProblem(
  problem: Problem,
  file: StatementFile,
  samples: ShownSample[],
  inBooklet: BookletExtras,
): Markup {
  const statement = readStatement(problem, file);
  dropRepeatedTitle(statement, titleIn(problem.names, file.language));
  return renderContent(problem, file, statement, samples, inBooklet);
}

/** The page around a statement or a booklet. */
export function statementPage(language: string, title: string, content: Markup, moreCss = ""): string {
  const { copy, copied } = labelsFor(language);
  return page({
    language: languageTag(language),
    title,
    // KaTeX lays formulas out with style attributes.
    allowed: `img-src data:; font-src data:; style-src 'unsafe-inline'; script-src ${policyHash(copyScript)}`,
    css: mathsCss(content.text) + theme + style + moreCss,
    body: html`<main>
${content}
</main>
<script data-copy="${copy}" data-copied="${copied}">${new Markup(copyScript)}</script>`,
  });
}

export function languageTag(language: string): string {
  return language.replaceAll("_", "-");
}

function renderContent(
  problem: Problem,
  file: StatementFile,
  statement: Statement,
  samples: ShownSample[],
  inBooklet?: BookletExtras,
): Markup {
  const labels = labelsFor(file.language);
  const unplaced = renderSamples(samples, labels);
  const placeSamples = (directive: string): Markup => {
    if (directive === "nextsample") return html`${unplaced.shift()}`;
    return html`${unplaced.length > 0 && html`<h2>${labels.samples}</h2>\n`}${unplaced.splice(0)}`;
  };
  const article = renderArticle(statement, {
    maths: "htmlAndMathml",
    address: ({ mediaType, bytes }) => `data:${mediaType};base64,${bytes.toString("base64")}`,
    samples: placeSamples,
  });
  const isEditorial = file.kind === "editorial";
  const name = titleIn(problem.names, file.language);
  return html`<header>${isEditorial && html`<p class="kind">${labels.editorial}</p>`}<h1>${inBooklet && `${inBooklet.label}. `}${name}</h1>${renderLimits(problem, labels)}</header>
${inBooklet?.notice}<article>
${article}${!isEditorial && placeSamples("samples")}</article>`;
}

function renderLimits(
  { limits, languages, io, interactor, passes, isOutputOnly }: Problem,
  labels: PageLabels,
): Markup {
  if (isOutputOnly) return facts([[labels.kind, labels.outputOnly]]);
  const limit = (value: number, factor: "timeFactor" | "memoryFactor", format: (value: number) => string): string => {
    const others = Object.entries(languages)
      .map(([id, settings]) => [languageName(id), Math.round(value * (settings[factor] ?? 1))] as const)
      .filter(([, own]) => own !== value)
      .map(([name, own]) => `${name}: ${format(own)}`);
    return others.length > 0 ? `${format(value)} (${others.join(", ")})` : format(value);
  };
  return facts([
    [labels.time, limit(limits.timeMs, "timeFactor", formatTime)],
    [labels.memory, limit(limits.memoryKiB, "memoryFactor", formatExactSize)],
    [labels.inputFile, io.input],
    [labels.outputFile, io.output],
    [labels.kind, interactor && labels.interactive],
    [labels.passes, passes ? String(passes) : undefined],
  ]);
}

const SPELLINGS = new Map(
  Object.entries({ cpp: "C++", csharp: "C#", javascript: "JavaScript", typescript: "TypeScript", pypy: "PyPy" }),
);

function languageName(id: string): string {
  return SPELLINGS.get(id) ?? id.charAt(0).toUpperCase() + id.slice(1);
}

/** One item for each sample, with all its passes. */
function renderSamples(samples: ShownSample[], labels: PageLabels): Markup[] {
  const starts = samples.flatMap(({ pass = 1 }, index) => (pass === 1 ? index : []));
  return starts.map((start, index) => {
    const number = starts.length > 1 ? ` ${index + 1}` : "";
    const passes = samples.slice(start, starts[index + 1]);
    return html`${passes.map((one) => renderSample(one, one.pass ? `${number} (${labels.pass} ${one.pass})` : number, labels))}`;
  });
}

function renderSample({ input, answer }: ShownSample, number: string, labels: PageLabels): Markup {
  // HTML drops one newline after <pre>, which would otherwise be a sample's own blank first line.
  return html`<section class="sample">
<div><h3>${labels.sampleInput}${number}</h3><pre>\n${input}</pre></div>
<div><h3>${labels.sampleOutput}${number}</h3><pre>\n${answer}</pre></div>
</section>\n`;
}

/** Many statements open with the problem's name as a heading, which the page has already. */
function dropRepeatedTitle({ tokens }: Statement, name: string): void {
  if (tokens[0]?.tag === "h1" && tokens[1]?.content === name) tokens.splice(0, 3);
}
