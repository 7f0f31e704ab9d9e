import type { Diagnostic } from "../../model/diagnostic.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { checkerEquivalence, checkerRobustness, givenAnswers } from "./checker.ts";
import { workingGraders } from "./graders.ts";
import { distinctOutputNames } from "./output-names.ts";
import { reproducibleGenerators } from "./reproducible.ts";
import { validStatements } from "./statements.ts";
import { duplicateTests, equalAnswers, unreachedBounds } from "./test-data.ts";
import { unusedPrograms } from "./unused.ts";
import { invalidExamples, strictValidators } from "./validators.ts";

export type Check = (data: TestData, opened: OpenPackage) => Diagnostic[] | Promise<Diagnostic[]>;

/** An error from one of these puts the test data itself in doubt. */
export const DATA_CHECKS: Check[] = [reproducibleGenerators, givenAnswers, distinctOutputNames];

export const JURY_CHECKS: Check[] = [invalidExamples, checkerRobustness, checkerEquivalence];

/** These look at the package as a whole, and apply only under a strict policy. */
export const PACKAGE_CHECKS: Check[] = [
  strictValidators,
  duplicateTests,
  equalAnswers,
  unreachedBounds,
  validStatements,
  unusedPrograms,
  workingGraders,
];

export async function runChecks(checks: Check[], opened: OpenPackage, data: TestData): Promise<Diagnostic[]> {
  return (await Promise.all(checks.map((check) => check(data, opened)))).flat();
}
