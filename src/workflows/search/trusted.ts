import { excerpt } from "../../judge/excerpt.ts";
import { mustPassAll } from "../../judge/expectations.ts";
import type { TestRun } from "../../judge/solution-runner.ts";
import type { Executable } from "../../languages/executable.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { Problem, Program } from "../../model/problem.ts";

/** A compiled solution. */
export interface Solver {
  path: string;
  executable: Executable;
}

/** The reference, then the solutions that must pass every test. */
export function trustedPrograms({ reference, solutions }: Problem): Program[] {
  const accepted = solutions
    .filter(({ expectations }) => expectations.some(mustPassAll))
    .map(({ program }) => program)
    .filter(({ location }) => location !== reference?.location);
  return reference ? [reference, ...accepted] : accepted;
}

export function describeTrustedFailure({ path }: Solver, { test, ruling }: TestRun): Diagnostic {
  const cause = `${ruling.verdict}${ruling.message ? ` (${ruling.message})` : ""}`;
  const message = `should be right, but gets ${cause} on this valid input, which was skipped:\n${excerpt(test.input)}`;
  return warning("trusted-solution-failed", message, { file: path });
}
