import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Problem, StatementFile } from "../../model/problem.ts";
import { Expander } from "./expand.ts";
import { LatexFiles } from "./files.ts";
import { type LatexOrigin, UnreadableLatex } from "./nodes.ts";
import { MarkdownWriter } from "./write.ts";

const MOST_LOSSES = 100;

/** A LaTeX statement as Markdown. Each thing that is left out gets a warning; a broken text, or one past a limit, gets an error. */
export function convertLatex(
  source: string,
  { root, constants, limits }: Problem,
  statement: StatementFile,
): { markdown: string; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const onLoss = (message: string, { file, line }: LatexOrigin): void => {
    if (diagnostics.length < MOST_LOSSES) diagnostics.push(warning("statement-latex", message, { file, line }));
  };
  const files = new LatexFiles(root, statement, onLoss);
  const expander = new Expander({
    input: (name, place) => files.input(name, place),
    constant(name) {
      const key = name.replace(/\.value$/, "");
      return Object.hasOwn(constants, key) ? String(constants[key]) : undefined;
    },
  });
  try {
    const known = files.parse(`\\def\\timelimit{${limits.timeMs / 1000}}`, statement.path);
    const nodes = expander.expand([...known, ...files.parse(source, statement.path)]);
    return { markdown: `${new MarkdownWriter(statement.language, files, onLoss).write(nodes)}\n`, diagnostics };
  } catch (cause) {
    if (!(cause instanceof UnreadableLatex)) throw cause;
    const { file, line } = cause.place;
    return { markdown: "", diagnostics: [error("statement-latex", cause.message, { file, line })] };
  }
}
