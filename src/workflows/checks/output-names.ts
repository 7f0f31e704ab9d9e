import { isOptional, outputName } from "../../judge/tasks/output-only.ts";
import type { JudgeTest } from "../../judge/test.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { plainName } from "../contest/names.ts";
import type { TestData } from "../data/answers.ts";

/** In an output-only problem, one file cannot be the output of two tests. */
export function distinctOutputNames({ jury, tests }: TestData): Diagnostic[] {
  const owners = new Map<string, JudgeTest>();
  for (const test of jury.problem.isOutputOnly ? tests.filter((one) => !isOptional(one)) : []) {
    const other = owners.get(plainName(outputName(test)));
    const message = `${other?.name} and ${test.name} would both be handed in as ${outputName(test)}; rename one`;
    if (other) return [error("same-output-name", message, test.planned.origin)];
    owners.set(plainName(outputName(test)), test);
  }
  return [];
}
