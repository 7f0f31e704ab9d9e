import { findMismatch, mustBeSlow, mustPassAll } from "../../judge/expectations.ts";
import { describeBetterAnswer, describeJuryFault, judgeSolution } from "../../judge/judge-solution.ts";
import type { Jury } from "../../judge/jury/jury.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import type { JudgeTest } from "../../judge/test.ts";
import type { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Judgement, TestResult } from "../../model/judgement.ts";
import type { Expectation, Limits, Policy, Solution } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";

export interface VerifiedSolution extends Solution {
  /** Missing where its language cannot run here. */
  judgement?: Judgement;
  diagnostics: Diagnostic[];
}

export interface VerifyOptions {
  jury: Jury;
  sets: TestSets<JudgeTest>;
  limits: Limits;
  /** Only some tests are run, so none of them has to fail. */
  partial: boolean;
  all?: boolean;
  dialogues?: number;
  /** Marks the judgement as the cross-check. */
  isOracle?: boolean;
}

/** A too-slow solution may run to this multiple of the time limit, to show how much room the limit has. */
const SLOW_OVERRUN = 1.5;
/**
 * A solution that another judge accepted may run to this multiple of the time limit, to show whether this machine is
 * just slower.
 */
const ACCEPTED_OVERRUN = 2.5;

/** Judges the package's own solutions, and compares each result with the declared one. */
export function verifySolutions(
  opened: OpenPackage,
  solutions: Solution[],
  options: VerifyOptions,
): Promise<VerifiedSolution[]> {
  const { progress, services } = opened;
  const testCount = options.sets.members(undefined).length;
  progress.expect("judge", solutions.length * testCount);
  return services.sandbox.each(solutions, async (solution) => {
    let runs = 0;
    const verified = await verifySolution(opened, solution, options, (result) => {
      runs++;
      progress.advance("judge");
      progress.emit({ type: "test", path: solution.program.path, result });
    });
    progress.advance("judge", testCount - runs);
    if (verified.judgement) progress.emit({ type: "judgement", judgement: verified.judgement });
    return { ...solution, ...verified };
  });
}

async function verifySolution(
  { problem, programs, services, storedRuns }: OpenPackage,
  { program, expectations }: Solution,
  { jury, sets, limits, partial, all, dialogues, isOracle }: VerifyOptions,
  onResult: (result: TestResult) => void,
): Promise<Omit<VerifiedSolution, keyof Solution>> {
  const file = program.path;
  const reproduce = (test?: string): string[] => (test ? ["run", file, test] : ["judge", file]);
  const compiled = await programs.compile(program, "solution");
  if (compiled.kind === "rejected") {
    const { language, message } = compiled;
    return {
      judgement: { path: file, language, verdict: "CE", message, limits, tests: [], asExpected: false, isOracle },
      diagnostics: [error("compile-failed", `does not compile:\n${message}`, { file, reproduce: reproduce() })],
    };
  }
  if (compiled.kind !== "ready") {
    return { diagnostics: [warning("solution-skipped", `was not judged: ${compiled.message}`, { file })] };
  }

  const overrun = overrunOf(problem.policy, expectations);
  const runner = new SolutionRunner(jury, compiled.executable, { limits, overrun, store: storedRuns });
  const judgement = await judgeSolution(jury, file, runner, sets, { all, dialogues, expectations, onResult });
  const juryFault = describeJuryFault(judgement);
  const mismatch = expectations.map((one) => findMismatch(judgement, one, sets, partial)).find(Boolean);
  const advice = overrun === ACCEPTED_OVERRUN ? suggestTimeScale(judgement, services.timeScale) : "";
  const fault = juryFault
    ? { ...juryFault.diagnostic, reproduce: reproduce(juryFault.test) }
    : mismatch && error("unexpected-verdict", mismatch.message + advice, { file, reproduce: reproduce(mismatch.test) });
  return {
    judgement: { ...judgement, asExpected: !fault, isOracle },
    diagnostics: [...(fault ? [fault] : []), ...describeBetterAnswer(judgement)],
  };
}

function overrunOf({ foreignPrograms }: Policy, expectations: Expectation[]): number | undefined {
  if (foreignPrograms) return expectations.some(mustPassAll) ? ACCEPTED_OVERRUN : undefined;
  return expectations.some(mustBeSlow) ? SLOW_OVERRUN : undefined;
}

function suggestTimeScale({ tests, limits }: Judgement, current: number): string {
  const failure = tests.find(({ verdict }) => verdict !== "AC");
  if (failure?.verdict !== "TLE" || failure.stopped) return "";
  // A quarter more than this run needed, since a later test may be slower; rounded up to a half.
  const scale = Math.ceil((2 * 1.25 * current * failure.cpuMs) / limits.timeMs) / 2;
  return `. If this machine is slower than the judge, pass --time-scale ${scale}`;
}
