import { Scopes } from "../../judge/scopes.ts";
import { type Diagnostic, hasErrors } from "../../model/diagnostic.ts";
import { DATA_CHECKS, runChecks } from "../checks/checks.ts";
import { bringsAnswer, type Input } from "../data/inputs.ts";
import { type Data, roomyLimits } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { crossCheck } from "./oracle.ts";
import { repeatReference } from "./repeat-reference.ts";
import { verifySolution } from "./verify.ts";

/** What data must pass before it is published by a command that does not verify every solution. */
export async function confirmData(workshop: Workshop, data: Data): Promise<Diagnostic[]> {
  const { problem, progress } = workshop;
  const handAnswered = data.tests.filter((_, index) => bringsAnswer(data.inputs[index] as Input));
  const reference = problem.solutions.find(({ program }) => program.location === problem.reference?.location);
  const trial = {
    jury: data.jury,
    scopes: new Scopes(problem, handAnswered),
    limits: roomyLimits(problem.limits),
  };
  progress.expect("judge", reference ? handAnswered.length : 0);
  const [faults, ...verified] = await Promise.all([
    runChecks(DATA_CHECKS, workshop, data),
    handAnswered.length > 0 && reference ? verifySolution(workshop, reference, { ...trial, partial: true }) : undefined,
    crossCheck(workshop, data),
  ]);
  const found = [...faults, ...verified.flatMap((one) => one?.diagnostics ?? [])];
  return hasErrors(found)
    ? found
    : [
        ...found,
        ...(await repeatReference(
          workshop,
          data,
          verified.flatMap((one) => one?.judgement ?? []),
        )),
      ];
}
