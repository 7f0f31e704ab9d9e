import { Contestant } from "../../judge/contestant.ts";
import { type Cancellation, untilFailure } from "../../judge/in-order.ts";
import { conclude } from "../../judge/judge-solution.ts";
import type { JudgeTest, Jury } from "../../judge/jury.ts";
import { MAX_DATA_BYTES } from "../../judge/tool.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Content, Judgement, TestResult } from "../../model/judgement.ts";
import type { Limits } from "../../model/problem.ts";
import type { Workshop } from "../workshop.ts";
import { bringsAnswer, type Input } from "./inputs.ts";
import { loadStoredText } from "./stored-text.ts";

export type Answered = { tests: JudgeTest[] } | { tests?: undefined; reference?: Judgement };

type Step = { test?: JudgeTest; result?: TestResult; fault?: Diagnostic };

/** Gives each input its answer: the hand-written one, or the reference's output under the given limits. */
export async function writeAnswers(workshop: Workshop, jury: Jury, inputs: Input[], limits: Limits): Promise<Answered> {
  const { problem, progress, engine } = workshop;
  const { reference } = problem;
  const needed = !inputs.every(bringsAnswer);
  const executable = needed && reference ? await workshop.require(reference, "solution") : undefined;
  if (needed && reference && !executable) {
    const message = workshop.diagnostics.at(-1)?.message;
    return { reference: { path: reference.path, verdict: "CE", message, limits, tests: [] } };
  }
  const writer = executable && new Contestant(jury, executable, { limits });

  const answer = async (input: Input, cancellation: Cancellation): Promise<Step> => {
    const { planned } = input;
    if (planned.answer) {
      const given = loadStoredText(workshop, planned.answer);
      return "code" in given ? { fault: given } : { test: toTest(input, given) };
    }
    if (input.generatedAnswer) return { test: toTest(input, input.generatedAnswer) };
    if (!writer)
      return { fault: error("no-answer", `${input.name} has no answer, and no reference writes one`, planned.origin) };
    const draft = toTest(input, engine.cache.blobs.put(""));
    const bounds = { ...writer.limits, outputBytes: limits.outputBytes ?? MAX_DATA_BYTES };
    const execution = await writer.run(draft, bounds, cancellation);
    const failure =
      writer.fault(execution, bounds) ?? (execution.missingOutput && !jury.interactor ? UNWRITTEN : undefined);
    const result = writer.report(draft, execution, failure ?? { verdict: "AC" });
    if (!failure) return { test: { ...draft, answer: execution.output }, result };
    const message = `the reference got ${failure.verdict} on ${input.name}: ${failure.message}`;
    const reproduce = ["build", "--tests", input.name];
    return { result, fault: error("reference-failed", message, { file: reference?.path, reproduce }) };
  };
  progress.expect("answer", inputs.length);
  const steps = await untilFailure(
    inputs,
    () => (engine.sandbox.jobs + 1) * (writer?.pace.depth ?? 1),
    (input, cancellation) => answer(input, cancellation).finally(() => progress.advance("answer")),
    (step) => step.fault !== undefined,
  );
  const { fault, result } = steps.at(-1) ?? {};
  if (!fault) return { tests: steps.flatMap((step) => step.test ?? []) };
  workshop.diagnostics.push(fault);
  const results = steps.flatMap((step) => step.result ?? []);
  return { reference: result && writer && reference && conclude(reference.path, writer, results) };
}

const UNWRITTEN = { verdict: "WA", message: "did not write the output file that the problem names" } as const;

export function toTest({ name, group, content, constants, planned }: Input, answer: Content): JudgeTest {
  const { description, points, checkerArgs, comparison } = planned;
  return { name, group, description, input: content, answer, constants, points, checkerArgs, comparison };
}
