import { dirname } from "node:path";
import { problemDefaults } from "../formats/defaults.ts";
import { Refusal, type StageResult } from "../model/diagnostic.ts";
import type { CallOptions } from "../model/options.ts";
import type { Problem, Program } from "../model/problem.ts";
import type { Engine } from "./engine.ts";
import { resolveGiven } from "./judging/submissions.ts";
import { locate } from "./locate.ts";
import { type OpenPackage, withProblem } from "./open-package.ts";

const LIMITS = { timeMs: 2000, memoryKiB: 512 * 1024 };

/** A program that the caller names by its path. */
export function givenProgram(path: string): Program {
  return { path, location: resolveGiven([path])[0] as string };
}

/** The caller names no package, and the current folder lies in none. */
export function isOutsidePackage(options: CallOptions): boolean {
  if (options.package !== undefined) return false;
  try {
    return locate(undefined).isContest;
  } catch (cause) {
    if (cause instanceof Refusal && cause.diagnostic.code === "no-package") return true;
    throw cause;
  }
}

/** A whole call on files that have no package: their problem has no tests, and compares outputs by tokens. */
export function callOnLooseFiles<Value>(
  engine: Engine,
  options: CallOptions,
  program: Program,
  work: (opened: OpenPackage) => Promise<StageResult<Value>>,
): Promise<StageResult<Value>> {
  const root = dirname(program.location);
  const defaults = problemDefaults();
  const problem: Problem = {
    ...defaults,
    format: "plain",
    root,
    policy: { ...defaults.policy, foreignPrograms: false },
    names: {},
    limits: LIMITS,
    groups: [],
    plan: [],
  };
  return engine.call(options, [root], (call) => withProblem(call, problem, options, work));
}
