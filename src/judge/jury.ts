import type { Content, Test } from "../model/judgement.ts";
import type { Comparison, Constants, JuryTool, PlannedTest, Problem } from "../model/problem.ts";
import type { Engine } from "./engine.ts";
import type { Tool } from "./tool.ts";

/** A test with all that judging it takes. */
export interface JudgeTest extends Test, Pick<PlannedTest, "points" | "checkerArgs" | "comparison"> {
  constants: Constants;
  /** The most that it can earn in any group. */
  worth?: number;
}

export interface ReadyTool extends JuryTool {
  tool: Tool;
}

/** A problem whose checker and interactor are compiled. */
export interface Jury {
  engine: Engine;
  problem: Problem;
  checker: { kind: "builtin"; comparison: Comparison } | ({ kind: "program" } & ReadyTool);
  interactor?: ReadyTool;
  grader?: Tool;
}

const DEFAULT_OUTPUT_BYTES = 8 * 1024 * 1024;

export function outputLimit(problem: Problem, answer: Content): number {
  return problem.limits.outputBytes ?? Math.max(DEFAULT_OUTPUT_BYTES, 2 * answer.size);
}
