import { Scopes } from "../../judge/scopes.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { DATA_CHECKS, runChecks } from "../checks/checks.ts";
import { type Data, roomyLimits } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { crossCheck } from "./oracle.ts";
import { verifySolution } from "./verify.ts";

/** What data must pass before it is published by a command that does not verify every solution. */
export async function confirmData(workshop: Workshop, data: Data): Promise<Diagnostic[]> {
  const { problem, progress } = workshop;
  const handAnswered = data.tests.filter((_, index) => data.inputs[index]?.planned.answer);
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
  return [...faults, ...verified.flatMap((one) => one?.diagnostics ?? [])];
}
