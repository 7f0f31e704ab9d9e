import type { Diagnostic } from "../../model/diagnostic.ts";
import type { JudgeResult } from "../../model/documents.ts";
import { formatCsv } from "../contest/sheets.ts";
import { writeWhole } from "../write-file.ts";
import { NOT_JUDGED } from "./judge-files.ts";

/** One row for each submission. */
export function writeCsv(location: string, { submissions, problems }: JudgeResult, diagnostics: Diagnostic[]): void {
  const judged = submissions.map(({ path, problem, language, verdict, score, message, tests }) => ({
    submission: path,
    problem,
    language,
    verdict,
    score,
    tests_passed: tests.filter((result) => result.verdict === "AC").length,
    tests_run: tests.length,
    tests_total: problems.find((one) => problem === undefined || one.problem === problem)?.tests.length,
    time_ms: Math.round(tests.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0)),
    memory_kib: tests.reduce((most, { memoryKiB }) => Math.max(most, memoryKiB), 0),
    message: message?.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 300),
  }));
  const unjudged = diagnostics
    .filter(({ code }) => code === NOT_JUDGED)
    .map(({ file, message }) => ({ submission: file, message }));
  const columns = [
    ...["submission", ...(judged.some(({ problem }) => problem) ? ["problem"] : []), "language", "verdict"],
    ...(judged.some(({ score }) => score !== undefined) ? ["score"] : []),
    ...["tests_passed", "tests_run", "tests_total", "time_ms", "memory_kib", "message"],
  ];
  const rows = [...judged, ...unjudged].map((row: Record<string, string | number | undefined>) =>
    columns.map((name) => row[name]),
  );
  writeWhole(location, formatCsv([columns, ...rows]), "/");
}
