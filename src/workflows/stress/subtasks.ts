import { digestKey } from "../../cache/digest.ts";
import { judgeSolution } from "../../judge/judge-solution.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Problem } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import type { JudgingSetup } from "../judging/setup.ts";
import type { OpenPackage } from "../open-package.ts";
import {
  type Candidate,
  collectInputs,
  distinct,
  type InputContext,
  isWidest,
  type KnownInputs,
} from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { SearchRunner } from "../search/runner.ts";
import type { Solver } from "../search/trusted.ts";

export function requireGroup({ groups }: Problem, name: string): void {
  const names = groups.map((group) => group.name);
  if (!names.includes(name))
    throw new Refusal("no-such-group", `there is no group ${name}; the groups are ${names.join(", ")}`);
}

/** The tests that count in one group, and new inputs for it. All are held to its rules while they shrink. */
export function inputsOfGroup(problem: Problem, data: TestData, group: string): KnownInputs {
  const { stored } = collectInputs(problem, data);
  const context = contextOfGroup(problem, data, group);
  const { rules } = context;
  const members = new Set(new TestSets(problem, data.tests).members(group));
  return {
    stored: stored
      .filter(({ test }) => members.has(test))
      .map((one) => (one.test.group === group ? one : { ...one, context: { ...one.context, group, rules } })),
    contexts: [context],
  };
}

function contextOfGroup(problem: Problem, { validators, tests }: TestData, group: string): InputContext {
  const sets = new TestSets(problem, [{ name: `${group}/new`, group }]);
  const counting = problem.groups.map(({ name }) => name).filter((name) => sets.members(name).length > 0);
  const rules = distinct(
    [group, ...counting].map((name) => validators.groupRules(name)),
    (one) => one,
  ) as InputContext["rules"];
  const own = tests.filter((test) => test.group === group);
  const { checkerArgs, comparison, worth } = own[0] ?? {};
  return {
    group,
    rules,
    checkerArgs,
    comparison,
    worth: own.every((test) => test.worth === worth) ? worth : undefined,
  };
}

/** The smallest subtask that allows the input, and in which the suspect still has points to lose. */
export async function chooseSubtask(
  { problem, storedRuns }: OpenPackage,
  { data, jury, tests, limits }: JudgingSetup,
  suspect: Solver,
  found: Candidate,
): Promise<Required<StageResult<InputContext>>> {
  const solutionRunner = new SolutionRunner(jury, suspect.executable, { limits, store: storedRuns });
  const sets = new TestSets(problem, tests);
  const { groups = [] } = await judgeSolution(jury, suspect.path, solutionRunner, sets, { onResult: () => {} });
  const runner = new SearchRunner(data, new Clock());
  for (const context of subtasksFor(problem, data, found.context)) {
    const hasPoints = groups.find(({ name }) => name === context.group)?.score !== 0;
    if (hasPoints && (await runner.isValid({ ...found, context }))) return { value: context, diagnostics: [] };
  }
  const message = "loses no more points by this case; to search a subtask that it passes, use --group";
  return { value: found.context, diagnostics: [warning("costs-nothing", message, { file: suspect.path })] };
}

/** Smallest first. Of subtasks that the validators cannot tell apart, an input may move only to the last. */
function subtasksFor(problem: Problem, data: TestData, own: InputContext): InputContext[] {
  const validators = data.validators.all;
  const hasGrammar = validators.some(({ isGrammar }) => isGrammar);
  const checks = ({ rules: [{ constants, validatorArgs }] }: InputContext): string =>
    digestKey([hasGrammar && constants, validatorArgs]);
  const judging = ({ checkerArgs, comparison }: InputContext): string => digestKey([checkerArgs, comparison]);
  const all = problem.groups.filter(({ points }) => points > 0).map(({ name }) => contextOfGroup(problem, data, name));
  const mayMoveTo = (context: InputContext): boolean =>
    validators.length > 0 &&
    judging(context) === judging(own) &&
    context === all.findLast((other) => checks(other) === checks(context));
  const widerThan = (context: InputContext): number => all.filter((other) => !isWidest(context, [other])).length;
  return all
    .filter((context) => context.group === own.group || mayMoveTo(context))
    .sort((a, b) => widerThan(b) - widerThan(a));
}
