import type { Problem, StatementFile } from "../../model/problem.ts";

/** The files that become pages: those in Markdown, and the LaTeX statement of each language that has no other. */
export function pageSources({ statements }: Pick<Problem, "statements">): StatementFile[] {
  const markdown = statements.filter(({ format }) => format === "markdown");
  const languages = new Set(markdown.filter(({ kind }) => kind === "statement").map(({ language }) => language));
  const latex = statements.filter(
    ({ kind, format, language }) => kind === "statement" && format === "tex" && !languages.has(language),
  );
  // A package may have both problem.tex and problem.en.tex.
  return [...markdown, ...new Map(latex.map((file) => [file.language, file])).values()];
}
