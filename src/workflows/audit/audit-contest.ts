import { join } from "node:path";
import type { Contest } from "../../model/contest.ts";
import type { Diagnostic, StageResult } from "../../model/diagnostic.ts";
import type { Audit, AuditResult, Outcome } from "../../model/documents.ts";
import type { AuditOptions } from "../../model/options.ts";
import type { Call } from "../engine.ts";
import { eachProblem } from "../open-contest.ts";
import type { ContestReportWriter } from "../report.ts";
import { wasSaveRefused } from "../search/save.ts";

/** One problem after another, since each keeps every processor busy and `--time` holds for each. */
export async function auditContest(
  call: Call,
  contest: Contest,
  options: AuditOptions,
  auditAt: (root: string, report?: ContestReportWriter) => Promise<StageResult<Audit>>,
): Promise<Outcome & AuditResult> {
  const writer = options.report ? (await import("../report.ts")).prepareContestReport(contest, options) : undefined;
  const outcomes = [];
  for (const problem of contest.problems)
    outcomes.push(await eachProblem(call, { ...contest, problems: [problem] }, (root) => auditAt(root, writer)));
  const packages = outcomes
    .flatMap(({ problems }) => problems)
    .flatMap(({ folder, value }) => (value ? { name: folder, ...value } : []));
  const outcome = outcomeOf(
    packages,
    outcomes.flatMap(({ diagnostics }) => diagnostics),
  );
  const report = writer?.write({ command: "audit", diagnostics: outcome.diagnostics });
  return {
    ...outcome,
    diagnostics: [...outcome.diagnostics, ...(report?.diagnostics ?? [])],
    report: report?.value,
    incomplete: outcome.incomplete || outcomes.some(({ incomplete }) => incomplete),
    mutants: packages.reduce((sum, { mutants }) => sum + mutants, 0),
    killed: packages.reduce((sum, { killed }) => sum + killed, 0),
    holes: packages.flatMap(({ name, holes }) => holes.map((hole) => ({ ...hole, file: join(name, hole.file) }))),
    packages,
  };
}

export function outcomeOf(audits: (Audit | undefined)[], diagnostics: Diagnostic[]): Outcome {
  const failed = audits.some((audit) => audit?.holes.length && !audit.added?.length);
  return { diagnostics, failed, incomplete: wasSaveRefused(diagnostics) };
}
