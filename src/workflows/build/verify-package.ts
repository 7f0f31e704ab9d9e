import { mustPassAll } from "../../judge/expectations.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, hasErrors, type StageResult } from "../../model/diagnostic.ts";
import type { PackageBuild } from "../../model/documents.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Problem } from "../../model/problem.ts";
import { DATA_CHECKS, JURY_CHECKS, PACKAGE_CHECKS, runChecks } from "../checks/checks.ts";
import { generousLimits, type PreparedTest, type TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import type { ChosenSolutions } from "./choose-solutions.ts";
import { crossCheck } from "./oracle.ts";
import { repeatReference } from "./repeat-reference.ts";
import { settleLimits, timeLimitRange } from "./time-limit.ts";
import { type VerifiedSolution, verifySolutions } from "./verify-solutions.ts";

/** What is known of the tests: they passed their checks, were not checked yet, or failed a check. */
export type Confidence = "confirmed" | "unconfirmed" | "doubtful";

type Verification = Pick<PackageBuild, "limits" | "solutions" | "timeLimits"> & { confidence: Confidence };

/** Step 4: the oracle must agree, each solution must get its declared verdict, and the checks must hold. */
export async function verifyPackage(
  opened: OpenPackage,
  data: TestData,
  {
    solutions,
    oracle,
    isEverything,
    tests,
    all,
    dialogues,
  }: ChosenSolutions & { tests: PreparedTest[]; all?: boolean; dialogues?: number },
): Promise<Required<StageResult<Verification>>> {
  const { problem } = opened;
  const limits = await settleLimits(opened, data);
  const partial = data.partial || tests.length < data.tests.length;
  const checksAll = problem.policy.strict && isEverything;
  const [crossChecked, verified, dataFaults, packageFaults] = await Promise.all([
    oracle ? crossCheck(opened, data) : [],
    verifySolutions(opened, solutions, {
      jury: data.jury,
      sets: new TestSets(problem, tests),
      limits,
      partial,
      all,
      dialogues,
    }),
    runChecks(checksAll ? DATA_CHECKS : [], opened, data),
    runChecks(checksAll && !partial ? PACKAGE_CHECKS : [], opened, data),
  ]);
  const juryFaults = await runChecks(verified.some(metJuryError) ? [] : JURY_CHECKS, opened, data);

  // The oracle is listed after the reference. If its file is also a solution, it is listed after that solution.
  const asSolution = solutions.findIndex(({ program }) => program.path === problem.oracle?.program.path);
  const everyone = verified.toSpliced(Math.max(0, asSolution) + 1, 0, ...crossChecked);
  const judgements = judgementsOf(everyone);
  const isFaulty =
    hasErrors([...dataFaults, ...diagnosticsOf(crossChecked)]) || verified.some((one) => castsDoubt(problem, one));
  const unstable = isFaulty || !isEverything ? [] : await repeatReference(opened, data, judgements);
  const confidence = isFaulty || unstable.length > 0 ? "doubtful" : isEverything ? "confirmed" : "unconfirmed";
  return {
    value: { limits, solutions: judgements, timeLimits: timeLimitRange(verified, limits, tests.length), confidence },
    diagnostics: [...dataFaults, ...diagnosticsOf(everyone), ...juryFaults, ...packageFaults, ...unstable],
  };
}

/** The checks that tests must pass before they are published by a command that does not verify every solution. */
export async function confirmTests(opened: OpenPackage, data: TestData): Promise<Diagnostic[]> {
  const { problem } = opened;
  const given = data.tests.filter(({ givenAnswer }) => givenAnswer);
  const reference = problem.solutions.filter(
    ({ program }) => given.length > 0 && program.location === problem.reference?.location,
  );
  const trial = {
    jury: data.jury,
    sets: new TestSets(problem, given),
    limits: generousLimits(problem.limits),
    partial: true,
  };
  const [faults, ...lists] = await Promise.all([
    runChecks(DATA_CHECKS, opened, data),
    verifySolutions(opened, reference, trial),
    crossCheck(opened, data),
  ]);
  const verified = lists.flat();
  const found = [...faults, ...diagnosticsOf(verified)];
  if (hasErrors(found)) return found;
  return [...found, ...(await repeatReference(opened, data, judgementsOf(verified)))];
}

function diagnosticsOf(verified: VerifiedSolution[]): Diagnostic[] {
  return verified.flatMap(({ diagnostics }) => diagnostics);
}

function judgementsOf(verified: VerifiedSolution[]): Judgement[] {
  return verified.flatMap(({ judgement }) => judgement ?? []);
}

function metJuryError({ judgement }: VerifiedSolution): boolean {
  return judgement?.tests.some(({ verdict }) => verdict === "JE") ?? false;
}

/** The answers are in doubt when the jury fails, the reference does, or a solution that should be right disagrees. */
function castsDoubt({ reference }: Problem, verified: VerifiedSolution): boolean {
  const { judgement, program, expectations } = verified;
  if (!judgement || judgement.asExpected) return false;
  if (metJuryError(verified) || program.location === reference?.location) return true;
  return judgement.verdict === "WA" && expectations.some(mustPassAll);
}
