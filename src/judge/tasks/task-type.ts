import type { Content } from "../../model/judgement.ts";
import type { Measurement, RunSpec, Turn } from "../../sandbox/spec.ts";
import type { Ruling } from "../classify.ts";
import type { JudgeTest } from "../test.ts";

/** What one run of a solution left, before any verdict. Plain data, so that the cache can hold it. */
export interface Execution {
  measurement: Measurement;
  /** What the checker reads. In an interaction, the file that the interactor wrote. */
  output: Content;
  /** The output file that the problem names was not written. */
  missingOutput?: boolean;
  dialogue?: { interactor: Ruling; endedFirst: "solution" | "interactor" };
}

export type RunTurn = Turn & {
  /** The file in which to record both sides of an interaction. */
  transcript?: string;
};

/** A kind of problem: how a solution is run on a test, and how that run is judged. */
export interface TaskType {
  /** For the cache key: everything that affects a run, except the solution and the test. */
  settings: unknown;
  /** For the cache key: the parts of a test that affect a run. */
  keyOf(test: JudgeTest): string;
  execute(solution: RunSpec, test: JudgeTest, turn: RunTurn): Promise<Execution>;
  /** Why a run fails whatever the answer is. `ownFault` is a limit that the solution broke, or its crash. */
  findFault(execution: Execution, ownFault: Ruling | undefined): Ruling | undefined;
  /** The ruling on a run that has no such fault. */
  check(execution: Execution, test: JudgeTest): Promise<Ruling>;
}
