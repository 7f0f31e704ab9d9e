import { readFileSync } from "node:fs";
import type { ExportServices, OutputFile, PackedProblem, PackedStatement } from "../../model/packed.ts";
import { STATEMENT_ENDINGS } from "../statements.ts";
import { originalsFirst, titleIn, warnNoStatement, warnOfLosses } from "../writing/demands.ts";
import { under } from "../writing/scripts.ts";
import { escapeTex } from "../writing/tex.ts";
import type { WrittenVersion } from "./write-data.ts";

/** One statement a language, and the titles by the format's codes for those languages. */
export async function statementFiles(
  problem: PackedProblem,
  version: WrittenVersion,
  services: ExportServices,
): Promise<{ files: OutputFile[]; names: Record<string, string> }> {
  const isLegacy = version === "legacy";
  const home = isLegacy ? "problem_statement" : "statement";
  const files = new Map<string, OutputFile>();
  const names: Record<string, string> = {};
  const done = new Set<string>();
  const usable = (["markdown", "tex", "pdf"] as const).flatMap((format) =>
    problem.statements.filter((statement) => statement.format === format && isUsable(statement, isLegacy)),
  );
  for (const statement of usable.sort(originalsFirst)) {
    const { kind, language, format, location, assets, rendered } = statement;
    const [code = "", region] = language.split(/[-_]/);
    const tag = region?.length === 2 ? `${code}-${region.toUpperCase()}` : code;
    if (done.has(kind + tag)) continue;
    done.add(kind + tag);
    warnOfLosses(statement, services);
    const title = titleIn(problem, language);
    const [folder, stem] = kind === "statement" ? [home, `problem.${tag}`] : ["solution", `solution.${tag}`];
    if (kind === "statement") names[tag] = title;
    // Neither problemtools, in the legacy format, nor BAPCtools takes a statement in Markdown.
    const typeset = kind === "statement" && rendered && (await services.typeset(statement));
    const own = typeset
      ? [{ path: `${stem}.tex`, content: texHead(title) + typeset.tex }, ...typeset.pictures]
      : [{ path: `${stem}.${STATEMENT_ENDINGS[format]}`, content: rendered?.markdown ?? { location } }, ...assets];
    for (const file of under(folder, own)) files.set(file.path, file);
  }
  if (Object.keys(names).length > 0) return { files: [...files.values()], names };
  warnNoStatement(["Markdown", "problemtools' LaTeX", "PDF"], services);
  const title = titleIn(problem);
  return {
    files: [...files.values(), { path: `${home}/problem.en.tex`, content: texHead(title) }],
    names: { en: title },
  };
}

/** Polygon's LaTeX needs a style of its own. */
function isUsable({ kind, format, location }: PackedStatement, isLegacy: boolean): boolean {
  if (kind === "editorial") return !isLegacy && format !== "tex";
  return format !== "tex" || readFileSync(location).includes("\\problemname");
}

function texHead(title: string): string {
  const line = title.replace(/\s+/g, " ");
  return `%% plainproblemname: ${line}\n\\problemname{${escapeTex(line)}}\n\n`;
}
