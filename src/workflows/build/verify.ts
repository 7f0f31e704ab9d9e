import { Contestant } from "../../judge/contestant.ts";
import { findSurprise, mustBeSlow, mustPassAll } from "../../judge/expectations.ts";
import { judgeSolution } from "../../judge/judge-solution.ts";
import type { JudgeTest, Jury } from "../../judge/jury.ts";
import type { Scopes } from "../../judge/scopes.ts";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Expectation, Limits, Problem, Solution } from "../../model/problem.ts";
import { countingRuns } from "../crowd.ts";
import type { Workshop } from "../workshop.ts";

export interface Verified {
  /** Missing where its language cannot run here. */
  judgement?: Judgement;
  diagnostics: Diagnostic[];
}

export interface Trial {
  jury: Jury;
  scopes: Scopes<JudgeTest>;
  limits: Limits;
  partial: boolean;
  all?: boolean;
}

/** A too-slow solution runs on this far, to show how much room the time limit has. */
const SLOW_OVERRUN = 1.5;
/** A solution that another judge accepted runs on this far, to show whether this machine is merely slower. */
const ACCEPTED_OVERRUN = 2.5;

/** Judges one of the package's own solutions and holds it to what was declared of it. */
export function verifySolution(
  workshop: Workshop,
  { program, expectations }: Solution,
  trial: Trial,
): Promise<Verified> {
  const { jury, scopes, limits, partial, all } = trial;
  const { progress, problem, crowd } = workshop;
  const file = program.path;
  return crowd.join(async () => {
    const compiled = await workshop.compile(program, "solution");
    if (compiled.kind === "rejected") {
      const { language, message } = compiled;
      return {
        judgement: { path: file, language, verdict: "CE", message, limits, tests: [], asExpected: false },
        diagnostics: [error("compile-failed", `does not compile:\n${message}`, { file, reproduce: ["judge", file] })],
      };
    }
    if (compiled.kind !== "ready") {
      return { diagnostics: [warning("solution-skipped", `was not judged: ${compiled.message}`, { file })] };
    }
    const contestant = new Contestant(jury, compiled.executable, { limits, overrun: overrunOf(problem, expectations) });
    const judgement = await countingRuns(progress, scopes.members(undefined).length, (onResult) =>
      judgeSolution(jury, file, contestant, scopes, { all, expectations, width: () => crowd.share, onResult }),
    );
    const diagnostics = findFault(judgement, { program, expectations }, scopes, partial);
    if (problem.policy.foreignPrograms && expectations.some(mustPassAll) && diagnostics[0]) {
      diagnostics[0].message += suggestTimeScale(judgement, workshop.engine.timeScale);
    }
    return { judgement: { ...judgement, asExpected: diagnostics.length === 0 }, diagnostics };
  });
}

function overrunOf({ policy }: Problem, expectations: Expectation[]): number | undefined {
  if (policy.foreignPrograms) return expectations.some(mustPassAll) ? ACCEPTED_OVERRUN : undefined;
  return expectations.some(mustBeSlow) ? SLOW_OVERRUN : undefined;
}

function suggestTimeScale({ tests, limits }: Judgement, current: number): string {
  const failure = tests.find(({ verdict }) => verdict !== "AC");
  if (failure?.verdict !== "TLE" || failure.stopped) return "";
  // A quarter more than this run needed, since a later test may be slower.
  const scale = Math.ceil((2 * 1.25 * current * failure.cpuMs) / limits.timeMs) / 2;
  return `. If this machine is slower than the judge, pass --time-scale ${scale}`;
}

/** The jury may fail on a test after the one that decides the verdict, or in grading. */
export function describeJuryFault(judgement: Judgement): { diagnostic: Diagnostic; test?: string } | undefined {
  const result = judgement.tests.find(({ verdict }) => verdict === "JE");
  if (!result && judgement.verdict !== "JE") return undefined;
  const cause = result ? `${result.name}: ${result.message}` : judgement.message;
  return {
    diagnostic: error("jury-error", `could not be judged: ${cause}`, { file: judgement.path }),
    test: result?.name,
  };
}

function findFault(
  judgement: Judgement,
  { program, expectations }: Solution,
  scopes: Scopes,
  partial: boolean,
): Diagnostic[] {
  const file = program.path;
  const reproduce = (test: string | undefined): string[] => (test ? ["run", file, test] : ["judge", file]);
  const juryFault = describeJuryFault(judgement);
  if (juryFault) return [{ ...juryFault.diagnostic, reproduce: reproduce(juryFault.test) }];
  const surprise = expectations
    .map((expectation) => findSurprise(judgement, expectation, scopes, partial))
    .find(Boolean);
  return surprise
    ? [error("unexpected-verdict", surprise.message, { file, reproduce: reproduce(surprise.result?.name) })]
    : [];
}
