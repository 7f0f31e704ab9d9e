import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeTex } from "../../formats/writing/tex.ts";
import { parse } from "../statement/syntax.ts";
import { type RenderSetup, render, SQUARE } from "../testing/statements.ts";
import { convertLatex } from "./convert.ts";

const tex = String.raw;

function convert(source: string, setup: RenderSetup = {}) {
  return render(source, { ...setup, file: { format: "tex", ...setup.file } });
}

test.each([
  ["a ``b'' --- c--d~e \\'e\\\"{o} 5\\% \\dots", "a “b” — c–d\u00a0e éö 5% …"],
  [tex`\section*{In \emph{put}} a\\ 1. b`, "## In *put*\n\na  \n1\\. b"],
  [tex`\textbf{a {\em b} }c {\tt x\_y--} \verb|a%b|`, "**a *b*** c `x_y--` `a%b`"],
  [tex`\textbf{Note:}yes`, "**Note:**&#121;es"],
  [tex`\(a<b\) \[ x^{{n}} \] $\text{if $k$}$`, "$a<b$\n\n$$\nx^{ {n}}\n$$\n\n$\\text{if \\(k\\)}$"],
  [tex`\begin{align*}a&=b\\c&=d\end{align*}`, "$$\n\\begin{aligned}a&=b\\\\c&=d\\end{aligned}\n$$"],
  [
    tex`\begin{enumerate}\item a\begin{itemize}\item[x] b\end{itemize}\item c\end{enumerate}`,
    "1. a\n\n   - **x** b\n2. c",
  ],
  [
    tex`\begin{tabular}{|l|l|}\hline \multicolumn{2}{c}{a} \\ \hline $|x|$ & b \\ \hline\end{tabular}`,
    "| a |  |\n|---|---|\n| $\\|x\\|$ | b |",
  ],
  [tex`\href{https://example.com/a%20b}{it} \href{javascript:x}{no}`, "[it](https://example.com/a%20b) no"],
  [tex`a\footnote{b} c`, "a$^{1}$ c\n\n$^{1}$ b"],
  [tex`See \ref{t}.\begin{figure}\caption{T}\label{t}\end{figure}`, "See 1.\n\nFigure 1: *T*"],
  [tex`\captionof{figure}{F}\begin{table}\caption{T}\end{table}`, "Figure 1: *F*\n\nTable 1: *T*"],
  ["\\begin{lstlisting}[language=C]\na % b\n\\end{lstlisting}", "```\na % b\n```"],
  [tex`\newcommand{\m}[2][n]{#1\le#2}\def\k{k}$\m{10^5}, \m[m]\k$ \constant{k}`, "$n\\le10^5, m\\le k$ 10"],
  [tex`\newenvironment{w}[1]{#1:}{!}\begin{w}{a} b\end{w}`, "a: b!"],
])("converts %s", (source, markdown) => {
  expect(convert(source)).toMatchObject({ markdown: `${markdown}\n`, diagnostics: [] });
});

test("Polygon's sections get headings in the statement's language, and the samples keep their place", () => {
  const source = tex`\begin{problem}{T}{stdin}{stdout}{1 s}{64 MB} a \InputFile b \Examples
    \begin{example}\exmpfile{example.01}{example.01.a}\end{example} \Note c \end{problem}`;
  expect(convert(source, { file: { language: "ru" } }).source).toBe(
    "a\n\n## Формат входных данных\n\nb\n\n{{samples}}\n\n## Примечание\n\nc\n",
  );
});

test("finds pictures and inputs without their endings", () => {
  const files = { "statement/a b.svg": SQUARE, "statement/part.tex": tex`\includegraphics[width=.5\textwidth]{a b}` };
  const { markdown, html, pictures } = convert(tex`\illustration{0.3}{a b.svg}{By me}\input{part}`, { files });
  expect(markdown).toBe('![By me](a%20b.svg "30%")\n\n![](a%20b.svg "50%")\n');
  expect(pictures).toMatchObject([{ name: "a b.svg" }]);
  expect(html).toContain('width="30%"');
});

test.each([
  [tex`\includegraphics[height=2cm, width=4cm]{a}`, 25],
  [tex`\begin{minipage}{0.4\textwidth}\includegraphics[width=.5\linewidth]{a}\end{minipage}`, 20],
  [tex`\minipage{8cm}\includegraphics[width=\linewidth]{a}\endminipage`, 50],
])("a picture keeps its printed width: %s", (source, percent) => {
  expect(convert(source, { files: { "statement/a.svg": SQUARE } }).markdown).toBe(`![](a.svg "${percent}%")\n`);
});

test("names what it cannot convert, with file and line, and marks the gap", () => {
  const source = "a\n\\begin{tikzpicture}\n\\end{tikzpicture}\n$\\odd$\n\\includegraphics{p}\\input{part}";
  const { diagnostics, markdown } = convert(source, {
    files: { "statement/p.eps": "", "statement/part.tex": "\n\n\n\n\n\\strange" },
  });
  expect(diagnostics.map(({ severity, file, line, message }) => `${severity} ${file}:${line} ${message}`)).toEqual([
    "warning statement/en.md:2 the environment tikzpicture cannot be converted",
    expect.stringMatching(/:4 bad formula: Undefined control sequence/),
    expect.stringMatching(/:5 the picture p cannot be shown in a page; save it as p\.svg/),
    "warning statement/part.tex:6 \\strange cannot be converted",
  ]);
  expect(markdown.match(/…/g)).toHaveLength(3);
});

test.each([
  "% SECRET\n",
  "$a % SECRET\n$",
  "\\begin{align}a % SECRET\n\\end{align}",
  "\\\\% SECRET\n",
  tex`\begin{comment}SECRET\end{comment}`,
  tex`\iffalse \ifx a b \fi SECRET \else\fi`,
  tex`\newif\ifhint \hinttrue \hintfalse \ifhint SECRET\fi`,
  tex`\ifunknown SECRET\else SECRET\fi`,
  tex`\todo[inline]{SECRET} $\todo{SECRET}$`,
  tex`\newcommand{\note}[1]{}\note{SECRET}\newcommand{\unused}{SECRET}`,
  tex`\remark{SECRET} \remark {SECRET} \begin{solution}SECRET\end{solution}`,
  tex`\begin{document}a\end{document} SECRET`,
  tex`\endinput SECRET`,
  tex`\input{../../outside} \input{link} \verbatiminput{../../outside.tex}`,
])("hides %j", (source) => {
  const prepare = (root: string) => symlinkSync("../../outside.tex", join(root, "statement/link.tex"));
  const { html, markdown } = convert(`shown ${source}`, { files: { "../outside.tex": "SECRET" }, prepare });
  expect(markdown).toContain("shown");
  expect(html + markdown).not.toContain("SECRET");
});

test.each([
  [tex`\def\a{\a}\a`, "macros expand to more than"],
  [tex`\def\a#1{\a{#1#1}}\a x`, "macros expand to more than"],
  [tex`\def\a{{\a}}\a`, "nests more than 64 deep"],
  [tex`\input{en.md}`, "nests more than 64 deep"],
  [tex`{\iffalse a} b \fi`, "needs its \\fi"],
  ["{".repeat(5000), "nests more than 64 deep"],
  ["a ".repeat(60_000), "at most 100 kB"],
])("refuses a text that is broken or past a limit (%#)", (source, cause) => {
  expect(convert(source).diagnostics).toMatchObject([{ severity: "error", message: expect.stringContaining(cause) }]);
});

test("any text stays that text, and any mix of commands gives a result", () => {
  const { problem, file } = convert("");
  const joined = (parts: string[]) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 14 }).map((some) => some.join(""));
  const keepsText = fc.property(joined([..."a1.*_[]()<>!#$&+=|~\\{}", "a b", "{{k}}"]), (text) => {
    const { all } = parse(convertLatex(escapeTex(text), problem, file).markdown);
    expect(all.flatMap(({ type, content }) => (type === "text" ? content : [])).join("")).toBe(text);
  });
  const commands = tex`\item \def \a \ifx \fi \\ \begin{tabular} \end{tabular} \begin{itemize} \end{itemize} \emph \href \input \lstinline \'`;
  const givesResult = fc.property(joined([..."{}[]$&#%1 \n", ...commands.split(" ")]), (source) => {
    const { markdown, diagnostics } = convertLatex(source, problem, file);
    expect(markdown !== "" || diagnostics.length > 0).toBe(true);
  });
  for (const property of [keepsText, givesResult]) fc.assert(property, { seed: 1, numRuns: 400 });
});
