import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { PlannedTest } from "../../model/problem.ts";
import type { OpenPackage } from "../open-package.ts";
import { answerInputs, type TestData } from "./answers.ts";
import { GeneratedRecord, type GeneratedTest } from "./generated-record.ts";
import { constantsByGroup, generateInputs } from "./inputs.ts";
import { validateInputs } from "./validate-inputs.ts";

/**
 * The build's first three steps, for a command that needs only the tests.
 * With `reuse`, a generator is neither compiled nor run where tests/ holds what it made.
 */
export async function prepareData(
  opened: OpenPackage,
  globs?: string[],
  { reuse = false } = {},
): Promise<StageResult<TestData>> {
  const found = new DiagnosticList();
  const stored = reuse && opened.problem.policy.writable ? findStoredInputs(opened) : undefined;
  opened.programs.startDataCompiles(opened.problem.plan.filter((planned) => !stored?.has(planned)));
  await opened.programs.letCompilesStart();
  const inputs = found.take(await generateInputs(opened, stored));
  const valid = inputs && found.take(await validateInputs(opened, inputs, globs));
  const data = valid && found.take(await answerInputs(opened, valid));
  return found.result(data);
}

function findStoredInputs({ problem, services }: OpenPackage): Map<PlannedTest, GeneratedTest[]> {
  const record = new GeneratedRecord(problem, services.cache);
  const constantsOf = constantsByGroup(problem);
  const stored = new Map<PlannedTest, GeneratedTest[]>();
  for (const planned of problem.plan) {
    const tests = record.find(planned, constantsOf(planned.group));
    if (tests) stored.set(planned, tests);
  }
  return stored;
}
