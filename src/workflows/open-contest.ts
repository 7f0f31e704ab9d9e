import { join } from "node:path";
import { readContest } from "../formats/contest/read.ts";
import type { Contest, ContestProblem } from "../model/contest.ts";
import { type Diagnostic, Refusal, type StageResult } from "../model/diagnostic.ts";
import type { Outcome } from "../model/documents.ts";
import type { Call } from "./engine.ts";
import { readingIn } from "./open-package.ts";

/** Reads a contest and works on it, unless reading finds an error. */
export async function withContest<Result extends Outcome>(
  call: Call,
  root: string,
  work: (contest: Contest) => Promise<Result>,
): Promise<Outcome & Partial<Omit<Result, keyof Outcome>>> {
  const { value: contest, diagnostics } = await readContest(root, readingIn(call.services));
  const result = contest && (await work(contest));
  return { ...(result as Result), diagnostics: [...diagnostics, ...(result?.diagnostics ?? [])] };
}

export type ProblemOutcomes<Value> = Outcome & { problems: (ContestProblem & StageResult<Value>)[] };

/**
 * Works on each problem, side by side. What one needs and the machine lacks does not stop the others.
 * The joined diagnostics have paths from the contest's folder.
 */
export async function eachProblem<Value>(
  { services }: Call,
  contest: Contest,
  work: (root: string, problem: ContestProblem) => Promise<StageResult<Value>>,
): Promise<ProblemOutcomes<Value>> {
  let incomplete = false;
  const problems = await services.sandbox.each(contest.problems, async (problem) => {
    const result = await work(join(contest.root, problem.folder), problem).catch((cause): StageResult<Value> => {
      if (!(cause instanceof Refusal)) throw cause;
      incomplete = true;
      return { diagnostics: [cause.diagnostic] };
    });
    return { ...problem, ...result };
  });
  const diagnostics = problems.flatMap(({ folder, diagnostics }) => diagnostics.map((one) => within(folder, one)));
  return { problems, diagnostics, incomplete };
}

/** A diagnostic of one package, as seen from the contest's folder. */
export function within(problem: string, diagnostic: Diagnostic): Diagnostic {
  const { file = "" } = diagnostic;
  return { ...diagnostic, package: problem, file: file.startsWith("/") ? file : join(problem, file) };
}
