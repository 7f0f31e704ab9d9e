import { type ExportServices, type PackedProblem, Unsupported } from "../../model/packed.ts";
import type { Comparison } from "../../model/problem.ts";

/** For a judge that compares line by line, and ignores spaces at a line's end and blank lines at the file's end. */
export function withJudgeComparison(problem: PackedProblem, services: ExportServices): PackedProblem {
  const { comparison, checker, interactor, tests } = problem;
  const tool = interactor ?? checker;
  if (tool || !comparison) {
    throw new Unsupported("export-checker", "the judge's own comparison cannot replace it", { file: tool?.path });
  }
  const used = [...new Set(tests.map((test) => test.comparison ?? comparison))];
  if (used.some((one) => one.by === "tokens" && (one.absolute ?? one.relative) !== undefined)) {
    throw new Unsupported("export-checker", "the judge's own comparison has no tolerance for numbers");
  }
  for (const difference of new Set(used.flatMap(differences))) {
    services.warn("export-comparison", `unlike ojpack, the judge's own comparison ${difference}`);
  }
  return { ...problem, usesJudgeComparison: true };
}

function differences(comparison: Comparison): string[] {
  const lenient = "accepts spaces at a line's end, and blank lines at the file's end";
  if (comparison.by === "lines") return [];
  if (comparison.by !== "tokens") {
    return [comparison.by.startsWith("exact") ? lenient : "rejects other spaces between the tokens of a line"];
  }
  return [
    comparison.exactSpace ? lenient : "rejects other spaces or line breaks between tokens",
    ...(comparison.ignoreCase ? ["rejects other letter case"] : []),
  ];
}
