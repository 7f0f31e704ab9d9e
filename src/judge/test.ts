import type { Test } from "../model/judgement.ts";
import type { Constants, PlannedTest } from "../model/problem.ts";

/** The most that one test's input or answer may hold. */
export const MAX_DATA_BYTES = 2 ** 30;

/** A test, with everything that is needed to judge it. */
export interface JudgeTest extends Test, Pick<PlannedTest, "points" | "checkerArgs" | "comparison"> {
  constants: Constants;
  /** The most that it can earn in any group. */
  worth?: number;
}

/** A test that has no answer yet. */
export type TestInput = Omit<JudgeTest, "answer">;
