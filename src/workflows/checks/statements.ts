import { digestKey } from "../../cache/digest.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { TestData } from "../data/answers.ts";

interface CheckedStatement {
  /** Each file that was read or looked for, with its hash. */
  reads: [string, string | null][];
  diagnostics: Diagnostic[];
}

/** Missing pictures, unknown constants and bad formulas. Memoised, since the renderer is slow to load. */
export async function validStatements({ jury: { problem, services } }: TestData): Promise<Diagnostic[]> {
  const { cache } = services;
  const pages = problem.statements.filter(({ format }) => format === "markdown");
  const found = problem.statements.some(({ kind }) => kind === "statement")
    ? []
    : [warning("no-statement", "there is no statement; write statement/en.md")];
  const table = cache.table<CheckedStatement>(["statements", problem.root]);
  const hashOf = (location: string): string | null => cache.files.find(location)?.hash ?? null;
  for (const page of pages) {
    const key = digestKey([page, problem.constants, problem.groups, problem.numbersTests]);
    let checked = table.get(key);
    if (!checked?.reads.every(([location, hash]) => hashOf(location) === hash)) {
      const { checkStatement } = await import("../../pages/statement/render.ts");
      const { reads, diagnostics } = checkStatement(problem, page);
      checked = { reads: [page.location, ...reads].map((location) => [location, hashOf(location)]), diagnostics };
      table.set(key, checked);
    }
    found.push(...checked.diagnostics);
  }
  return found;
}
