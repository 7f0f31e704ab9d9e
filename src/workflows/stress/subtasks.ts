import { digestKey } from "../../cache/digest.ts";
import { judgeSolution } from "../../judge/judge-solution.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Problem } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import type { JudgingSetup } from "../judging/setup.ts";
import type { OpenPackage } from "../open-package.ts";
import { type Candidate, collectInputs, type InputContext, type KnownInputs } from "../search/candidate.ts";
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
  const { stored, contexts } = collectInputs(problem, data, [group]);
  const { rules } = contexts[0] as InputContext;
  const members = new Set(new TestSets(problem, data.tests).members(group));
  return {
    stored: stored
      .filter(({ test }) => members.has(test))
      .map((one) => (one.test.group === group ? one : { ...one, context: { ...one.context, group, rules } })),
    contexts,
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
  for (const context of await subtasksFor(problem, data, found.context)) {
    const hasPoints = groups.find(({ name }) => name === context.group)?.score !== 0;
    if (hasPoints && (await runner.isValid({ ...found, context }))) return { value: context, diagnostics: [] };
  }
  const message = "loses no more points by this case; to search a subtask that it passes, use --group";
  return { value: found.context, diagnostics: [warning("costs-nothing", message, { file: suspect.path })] };
}

/**
 * The subtasks that an input may go to, smallest first, by how many of the package's tests each allows. A validator may
 * ignore its group. So if several subtasks allow the same tests, an input may move only to the last of them.
 */
async function subtasksFor(problem: Problem, data: TestData, own: InputContext): Promise<InputContext[]> {
  const { validators, tests, jury } = data;
  const subtasks: { context: InputContext; allowed: number[] }[] = [];
  for (const { name } of problem.groups.filter(({ points }) => points > 0)) {
    const context = collectInputs(problem, data, [name]).contexts[0] as InputContext;
    const results = await jury.services.sandbox.map(tests, ({ input }) => validators.validate(input, context.rules[0]));
    subtasks.push({ context, allowed: results.flatMap(({ kind }, place) => (kind === "valid" ? place : [])) });
  }
  const judging = ({ checkerArgs, comparison }: InputContext): string => digestKey([checkerArgs, comparison]);
  const mayMoveTo = ({ context, allowed }: (typeof subtasks)[number]): boolean =>
    validators.all.length > 0 &&
    judging(context) === judging(own) &&
    context === subtasks.findLast((other) => other.allowed.join() === allowed.join())?.context;
  return subtasks
    .filter((subtask) => subtask.context.group === own.group || mayMoveTo(subtask))
    .sort((a, b) => a.allowed.length - b.allowed.length)
    .map(({ context }) => context);
}
