import type { JudgeTest } from "../test.ts";
import type { Execution, TaskType } from "./task-type.ts";

/** The first pass talks with an interactor. The second reads the input that the interactor wrote. */
export function interactiveThenBatch(interactive: TaskType, batch: TaskType): TaskType {
  const ofTest = ({ laterPass }: JudgeTest): TaskType => (laterPass ? batch : interactive);
  const ofRun = ({ dialogue }: Execution): TaskType => (dialogue ? interactive : batch);
  return {
    settings: [interactive.settings, batch.settings],
    keyOf: (test) => ofTest(test).keyOf(test),
    execute: (solution, test, turn) => ofTest(test).execute(solution, test, turn),
    findFault: (execution, ownFault) => ofRun(execution).findFault(execution, ownFault),
    check: (execution, test) => ofRun(execution).check(execution, test),
  };
}
