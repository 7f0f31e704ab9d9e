import { relative } from "node:path";
import { excerpt } from "../../judge/excerpt.ts";
import type { Bounds } from "../../judge/jury/worker/bounds.ts";
import { chooseTests, TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, error, type StageResult } from "../../model/diagnostic.ts";
import type { OpenPackage } from "../open-package.ts";
import { describeSource, type PlannedInput } from "./inputs.ts";
import { type ValidationFailure, Validators } from "./validators.ts";

const MOST_REPORTED = 5;

export interface ValidInputs {
  inputs: PlannedInput[];
  validators: Validators;
  /** Only some of the plan was asked for. */
  partial: boolean;
  /** By group: the bounds that each of its inputs reaches. */
  bounds: Map<string, Bounds[]>;
}

/** Step 2: validates each chosen input against the rules of every group that includes it. */
export async function validateInputs(
  { problem, programs, services, progress }: OpenPackage,
  all: PlannedInput[],
  globs?: string[],
): Promise<StageResult<ValidInputs>> {
  const { value: validators, diagnostics } = await Validators.open(problem, programs);
  if (!validators) return { diagnostics };
  // A derived time limit depends on all the tests.
  const inputs = chooseTests(all, problem.derivedTime ? undefined : globs);
  const sets = new TestSets(problem, inputs);
  const checks = problem.groups.flatMap(({ name: group }) => {
    const shared = validators.groupRules(group);
    return sets.members(group).map((test) => {
      const own = { constants: test.constants, validatorArgs: test.planned.validatorArgs };
      return { test, group, rules: test.group === group ? own : shared };
    });
  });
  progress.expect("validate", checks.length);
  const results = await services.sandbox.map(
    checks,
    async ({ test, group, rules }, turn) => {
      const result = await validators.validate(test.input, rules, turn);
      progress.advance("validate");
      return { test, group, result };
    },
    ({ result }) => result.kind === "broken",
  );

  const bounds = new Map(problem.groups.map(({ name }): [string, Bounds[]] => [name, []]));
  const faults: Diagnostic[] = [];
  for (const { test, group, result } of results) {
    if (result.kind === "valid") bounds.get(group)?.push(result.bounds);
    else faults.push(describeFailure(problem.root, test, group, result, faults.length === 0));
  }
  const more = faults.splice(MOST_REPORTED).length;
  if (more > 0) faults.push(error("invalid-input", `${more} more inputs are invalid`));
  const value = faults.length > 0 ? undefined : { inputs, validators, partial: inputs.length < all.length, bounds };
  return { value, diagnostics: [...diagnostics, ...faults] };
}

function describeFailure(
  root: string,
  test: PlannedInput,
  group: string,
  { kind, validator, message }: ValidationFailure,
  isFirst: boolean,
): Diagnostic {
  const { name, planned } = test;
  const reproduce = ["build", "--tests", name];
  if (kind === "broken")
    return error("validator-failed", `failed on ${name}: ${message}`, { file: validator, reproduce });
  const file = planned.input.kind === "file" && relative(root, planned.input.location);
  const source = file && file !== planned.origin.file ? file : describeSource(planned);
  const subject = `${name}${source && ` (from ${source})`}${test.group === group ? "" : `, which counts in ${group},`}`;
  // A rejected input never reaches tests/, so its author cannot look at it there.
  const shown = isFirst && test.generator ? `\n${excerpt(test.input).trimEnd()}` : "";
  return error("invalid-input", `${subject} is rejected by ${validator}: ${message}${shown}`, {
    ...planned.origin,
    reproduce,
  });
}
