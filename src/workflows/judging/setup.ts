import type { Jury } from "../../judge/jury/jury.ts";
import { chooseTests } from "../../judge/test-sets.ts";
import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { Limits } from "../../model/problem.ts";
import { repeatReference } from "../build/repeat-reference.ts";
import { settleLimits } from "../build/time-limit.ts";
import type { PreparedTest, TestData } from "../data/answers.ts";
import { prepareData } from "../data/prepare.ts";
import type { OpenPackage } from "../open-package.ts";
import { updateTests } from "../publish/publish.ts";

/** What judging anyone's program takes. */
export interface JudgingSetup {
  jury: Jury;
  tests: PreparedTest[];
  limits: Limits;
  data: TestData;
}

/** Builds only what judging needs. With `update`, an outdated tests/ is cross-checked and brought up to date. */
export function prepareJudging(
  opened: OpenPackage,
  { tests, update = false }: { tests?: string[]; update?: boolean } = {},
): Promise<StageResult<JudgingSetup>> {
  return opened.inTurn(opened.problem.root, async () => {
    const found = new DiagnosticList();
    const data = found.take(await prepareData(opened, tests, { reuse: update || tests !== undefined }));
    if (!data) return found.result(undefined);
    const confirm = update && opened.problem.policy.writable ? updateTests : repeatReference;
    found.add(await confirm(opened, data));
    if (found.hasErrors) return found.result(undefined);
    const limits = await settleLimits(opened, data);
    return found.result({ jury: data.jury, tests: chooseTests(data.tests, tests), limits, data });
  });
}
