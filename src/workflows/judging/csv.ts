import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { type Diagnostic, Refusal } from "../../model/diagnostic.ts";
import type { JudgeResult } from "../../model/documents.ts";
import { describeLateFailure, requireWritable, writeWhole } from "../write-file.ts";
import { NOT_JUDGED } from "./judge-files.ts";

/** Asked before judging. In `--csv class/*.c`, the shell makes a student's file the target. */
export function checkCsvTarget(file: string): void {
  if (/\.xlsx$/i.test(file)) throw new Refusal("bad-csv-target", "Excel opens CSV only under a .csv name", { file });
  if (file.endsWith("/")) throw new Refusal("bad-csv-target", "names a folder; --csv takes a file", { file });
  const target = existsSync(file) ? realpathSync(file) : file;
  requireWritable(target, "bad-csv-target");
  if (!lstatSync(file, { throwIfNoEntry: false })) return;
  if (statSync(file, { throwIfNoEntry: false })?.isFile() && [file, target].every((name) => /\.csv$/i.test(name)))
    return;
  throw new Refusal("bad-csv-target", "exists and is not a .csv file, so --csv does not replace it", { file });
}

/** One row a submission. Excel needs the BOM to read UTF-8, and would run a cell that starts with "=". */
export function writeCsv(
  location: string,
  { submissions, problems }: JudgeResult,
  diagnostics: Diagnostic[],
): Diagnostic[] {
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
  const options = { header: true, columns, bom: true, escape_formulas: true, record_delimiter: "windows" } as const;
  const sheet = stringify([...judged, ...unjudged], { ...options, quoted_match: /[\r\n;\t]/ });
  try {
    writeWhole(location, sheet, "/");
    return [];
  } catch (cause) {
    return [describeLateFailure(cause, location)];
  }
}
