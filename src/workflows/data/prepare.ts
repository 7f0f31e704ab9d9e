import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { OpenPackage } from "../open-package.ts";
import { answerInputs, type TestData } from "./answers.ts";
import { generateInputs } from "./inputs.ts";
import { validateInputs } from "./validate-inputs.ts";

/** The build's first three steps, for a command that needs only the tests. */
export async function prepareData(opened: OpenPackage, globs?: string[]): Promise<StageResult<TestData>> {
  const found = new DiagnosticList();
  opened.programs.startDataCompiles();
  const inputs = found.take(await generateInputs(opened));
  const valid = inputs && found.take(await validateInputs(opened, inputs, globs));
  const data = valid && found.take(await answerInputs(opened, valid));
  return found.result(data);
}
