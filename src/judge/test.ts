import type { Content, Test } from "../model/judgement.ts";
import type { ConstantValues, PlannedTest } from "../model/problem.ts";

/** The most that one test's input or answer may hold. */
export const MAX_DATA_BYTES = 2 ** 30;

/** A test, with everything that is needed to judge it. */
export interface JudgeTest extends Test, Pick<PlannedTest, "points" | "checkerArgs" | "comparison"> {
  constants: ConstantValues;
  /** The most that it can earn in any group. */
  worth?: number;
  /** Set in each pass after the first. */
  laterPass?: Pass;
}

export interface Pass {
  /** The number of the pass: 2 or more. */
  number: number;
  input: Content;
  /** By name: what the checker or interactor left in its folder. The solution never sees these. */
  files: Record<string, Content>;
}

/** A test that has no answer yet. */
export type TestInput = Omit<JudgeTest, "answer">;
