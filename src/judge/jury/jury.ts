import type { Problem } from "../../model/problem.ts";
import type { Services } from "../services.ts";
import { batchTask } from "../tasks/batch.ts";
import { interactiveThenBatch } from "../tasks/first-pass.ts";
import { interactiveTask } from "../tasks/interactive.ts";
import type { TaskType } from "../tasks/task-type.ts";
import { builtinChecker, type Checker, programChecker } from "./checker.ts";
import type { JuryProgram } from "./program.ts";

/** The compiled programs that judging takes, where the problem has them. */
export type JuryPrograms = Partial<Record<"checker" | "interactor" | "grader", JuryProgram>>;

/** Everything that judges a solution's runs. */
export interface Jury {
  services: Services;
  problem: Problem;
  programs: JuryPrograms;
  checker: Checker;
  task: TaskType;
}

export function createJury(services: Services, problem: Problem, programs: JuryPrograms): Jury {
  const comparison = problem.checker.kind === "builtin" ? problem.checker.comparison : ({ by: "exact" } as const);
  const checker = programs.checker
    ? programChecker(programs.checker, programs.interactor ? undefined : problem.passes)
    : builtinChecker(comparison, problem.policy.writable);
  return { services, problem, programs, checker, task: chooseTask(services, problem, programs.interactor, checker) };
}

function chooseTask(
  services: Services,
  { io, passes }: Problem,
  interactor: JuryProgram | undefined,
  checker: Checker,
): TaskType {
  const batch = batchTask(services, io, checker);
  if (!interactor) return batch;
  const interactive = interactiveTask(services, interactor, checker, passes);
  return interactor.tool.isFirstPassOnly ? interactiveThenBatch(interactive, batch) : interactive;
}

/** A copy, such as for one submission. A time-out in the copy does not stop the programs of the original. */
export function copyJury(jury: Jury, services = jury.services): Jury {
  const copies = Object.entries(jury.programs).map(([role, program]) => [role, program.using(services)]);
  return createJury(services, jury.problem, Object.fromEntries(copies));
}
