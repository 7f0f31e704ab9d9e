import { answerIsAnOutput, askChecker } from "../../judge/check.ts";
import { mapBounded } from "../../judge/in-order.ts";
import type { JudgeTest } from "../../judge/jury.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { bringsAnswer } from "../data/inputs.ts";
import type { Data } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";

/** A checker that works from the input alone never reads the answer, so a hand-written one is shown to it as output. */
export async function handWrittenAnswers({ engine }: Workshop, { jury, inputs, tests }: Data): Promise<Diagnostic[]> {
  const { checker } = jury;
  if (checker.kind === "builtin" || !answerIsAnOutput(jury)) return [];
  const written = inputs.flatMap((input, index) =>
    bringsAnswer(input) ? [{ planned: input.planned, test: tests[index] as JudgeTest }] : [],
  );
  const faults = await mapBounded(written, engine.sandbox.jobs, async ({ planned, test }) => {
    const { verdict, message, fraction } = await askChecker(jury, checker, test, test.answer);
    if (verdict === "AC" || fraction !== undefined) return [];
    const cause = `${checker.program.path}${verdict === "JE" ? ", which" : ":"} ${message}`;
    return [error("bad-answer", `the hand-written answer of ${test.name} fails ${cause}`, planned.origin)];
  });
  return faults.flat().slice(0, 1);
}
