import { Contestant } from "../../judge/contestant.ts";
import { untilFailure } from "../../judge/in-order.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Judgement } from "../../model/judgement.ts";
import { bringsAnswer, type Input } from "../data/inputs.ts";
import { type Data, roomyLimits } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";

/** One run may give garbage. So the reference runs again on each answer of its own that no other solution confirmed. */
export async function repeatReference(workshop: Workshop, data: Data, judgements: Judgement[]): Promise<Diagnostic[]> {
  const { reference, limits } = workshop.problem;
  const others = judgements.filter(({ path }) => path !== reference?.path).flatMap(({ tests }) => tests);
  const confirmed = new Set(others.filter(({ verdict }) => verdict === "AC").map(({ name }) => name));
  const tests = data.tests.filter(
    ({ name }, index) => !confirmed.has(name) && !bringsAnswer(data.inputs[index] as Input),
  );
  const executable = reference && tests.length > 0 && (await workshop.require(reference, "solution"));
  if (!executable) return [];
  const again = new Contestant(data.jury, executable, { limits: roomyLimits(limits), repeat: true });
  const results = await untilFailure(
    tests,
    () => (workshop.engine.sandbox.jobs + 1) * again.pace.depth,
    (test, cancellation) => again.judge(test, cancellation),
    ({ verdict, fraction }) => verdict !== "AC" && !fraction,
  );
  const last = results.at(-1);
  if (!last || last.verdict === "AC" || last.fraction) return [];
  const where = { file: reference.path, reproduce: ["run", reference.path, last.name] };
  if (last.verdict === "JE") return [error("jury-error", `could not be judged: ${last.name}: ${last.message}`, where)];
  const advice = "Look for a variable or array with no first value, or for random numbers";
  const message = `the reference disagrees with itself: a second run on ${last.name} got ${last.verdict}: ${last.message}. ${advice}`;
  return [error("reference-unstable", message, where)];
}
