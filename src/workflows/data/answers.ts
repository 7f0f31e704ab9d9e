import { summarise } from "../../judge/judge-solution.ts";
import type { Jury } from "../../judge/jury/jury.ts";
import { SolutionRunner, toResult } from "../../judge/solution-runner.ts";
import type { JudgeTest } from "../../judge/test.ts";
import { error, type StageResult } from "../../model/diagnostic.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Limits } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";
import type { PlannedInput } from "./inputs.ts";
import type { ValidInputs } from "./validate-inputs.ts";

export type PreparedTest = PlannedInput & JudgeTest;

/** A package's tests, validated and answered, and the jury that judges on them. */
export interface TestData extends Omit<ValidInputs, "inputs"> {
  tests: PreparedTest[];
  jury: Jury;
}

/** `failedReference` shows how far the reference got. */
export type Answered = StageResult<TestData> & { failedReference?: Judgement };

/** For the reference, where only its output matters. */
export function generousLimits(limits: Limits): Limits {
  return { ...limits, timeMs: Math.max(5 * limits.timeMs, 5000) };
}

/** Step 3: each input that has no answer yet gets the reference's output as its answer. */
export async function answerInputs(
  { problem, programs, services, progress, storedRuns }: OpenPackage,
  { inputs, ...valid }: ValidInputs,
  limits = generousLimits(problem.limits),
): Promise<Answered> {
  const { value: jury, diagnostics } = await programs.openJury();
  if (!jury) return { diagnostics };
  const answers = new Map(inputs.map(({ name, givenAnswer }) => [name, givenAnswer]));
  const finish = (): Answered => {
    const tests = inputs.map((input) => ({ ...input, answer: answers.get(input.name) }) as PreparedTest);
    return { value: { ...valid, tests, jury }, diagnostics };
  };
  const unanswered = inputs.filter(({ givenAnswer }) => !givenAnswer);
  const [first] = unanswered;
  if (!first) return finish();
  const { reference } = problem;
  if (!reference) {
    const message = `${first.name} has no answer, and no reference writes one`;
    return { diagnostics: [error("no-answer", message, first.planned.origin)] };
  }

  const { path } = reference;
  const compiled = await programs.require(reference, "solution");
  if (!compiled.value) {
    const message = compiled.diagnostics[0]?.message;
    return { diagnostics: compiled.diagnostics, failedReference: { path, verdict: "CE", message, limits, tests: [] } };
  }
  const runner = new SolutionRunner(jury, compiled.value, { limits, store: storedRuns });
  progress.expect("answer", unanswered.length);
  const runs = await services.sandbox.map(
    unanswered,
    (input, turn) => runner.answer(input, turn).finally(() => progress.advance("answer")),
    ({ ruling }) => ruling.verdict !== "AC",
  );
  for (const { test } of runs) answers.set(test.name, test.answer);
  const failed = runs.find(({ ruling }) => ruling.verdict !== "AC");
  if (!failed) return finish();
  const { test, ruling } = failed;
  const message = `the reference got ${ruling.verdict} on ${test.name}: ${ruling.message}`;
  return {
    diagnostics: [error("reference-failed", message, { file: path, reproduce: ["build", "--tests", test.name] })],
    failedReference: summarise(path, runner, runs.map(toResult)),
  };
}
