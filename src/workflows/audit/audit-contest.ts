import { join } from "node:path";
import type { Contest } from "../../model/contest.ts";
import type { Diagnostic, StageResult } from "../../model/diagnostic.ts";
import type { Audit, AuditResult, Outcome } from "../../model/documents.ts";
import type { Call } from "../engine.ts";
import { eachProblem } from "../open-contest.ts";
import { wasSaveRefused } from "../search/save.ts";

/** One problem after another, since each keeps every processor busy and `--time` holds for each. */
export async function auditContest(
  call: Call,
  contest: Contest,
  auditAt: (root: string) => Promise<StageResult<Audit>>,
): Promise<Outcome & AuditResult> {
  const outcomes = [];
  for (const problem of contest.problems)
    outcomes.push(await eachProblem(call, { ...contest, problems: [problem] }, auditAt));
  const packages = outcomes
    .flatMap(({ problems }) => problems)
    .flatMap(({ folder, value }) => (value ? { name: folder, ...value } : []));
  const outcome = outcomeOf(
    packages,
    outcomes.flatMap(({ diagnostics }) => diagnostics),
  );
  return {
    ...outcome,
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
