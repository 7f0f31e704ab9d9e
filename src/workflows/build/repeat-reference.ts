import { type RunStore, SolutionRunner, type TestRun } from "../../judge/solution-runner.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Judgement } from "../../model/judgement.ts";
import { generousLimits, type TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";

/** A reference with a bug may print something else each time. So it runs again where no other solution agreed with it. */
export async function repeatReference(
  { problem, programs, services, storedRuns }: OpenPackage,
  data: TestData,
  judgements: Judgement[] = [],
): Promise<Diagnostic[]> {
  const { reference, limits } = problem;
  const others = judgements.filter(({ path }) => path !== reference?.path).flatMap(({ tests }) => tests);
  const confirmed = new Set(others.filter(({ verdict }) => verdict === "AC").map(({ name }) => name));
  // Most interactive tests have an empty answer file, so there is no output of the reference to compare.
  const written = data.tests.filter(
    ({ answer, givenAnswer }) => !givenAnswer && !(problem.interactor && answer.size === 0),
  );
  const tests = written.filter(({ name }) => !confirmed.has(name));
  if (!reference || tests.length === 0) return [];
  const { value: executable, diagnostics } = await programs.require(reference, "solution");
  if (!executable) return diagnostics;

  const store: RunStore = (family) => storedRuns([...family, "second run"]);
  const runner = new SolutionRunner(data.jury, executable, { limits: generousLimits(limits), store });
  const disagrees = ({ ruling }: TestRun): boolean => ruling.verdict !== "AC" && !ruling.fraction;
  const runs = await services.sandbox.map(tests, (test, turn) => runner.judge(test, turn), disagrees);
  const failed = runs.find(disagrees);
  if (!failed) return [];
  const { test, ruling } = failed;
  const where = { file: reference.path, reproduce: ["run", reference.path, test.name] };
  if (ruling.verdict === "JE")
    return [error("jury-error", `could not be judged: ${test.name}: ${ruling.message}`, where)];
  const cause = `a second run on ${test.name} got ${ruling.verdict}: ${ruling.message}`;
  const advice = "Look for a variable or array with no first value, or for random numbers";
  return [error("reference-unstable", `the reference disagrees with itself: ${cause}. ${advice}`, where)];
}
