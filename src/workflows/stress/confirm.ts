import type { TestRun } from "../../judge/solution-runner.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { Clock } from "../search/clock.ts";
import type { SearchRunner } from "../search/runner.ts";
import { describeTrustedFailure } from "../search/trusted.ts";
import type { Finding } from "./trials.ts";
import type { SolverWithLimits, TrustedSolutions } from "./trusted-solutions.ts";

/** The oracle's time, if the search has left less. */
const ORACLE_GRACE_MS = 1000;

export type Confirmation =
  /** `by` are the solutions that gave or accept the expected output. */
  | { kind: "confirmed"; trial: TestRun; by: string[] }
  /** The oracle and the authority disagree. `trial` is the oracle's run, judged against the authority's answer. */
  | { kind: "disputed"; trial: TestRun }
  /** The finding rested on the fastest solution's answer, and does not hold with the authority's. */
  | { kind: "overturned"; warning?: Diagnostic };

/** Checks a finding with the reference, and with the oracle if that finishes in time. */
export async function confirm(
  searched: SearchRunner,
  found: Finding,
  suspect: SolverWithLimits,
  trusted: TrustedSolutions,
): Promise<Confirmation> {
  const { fastest, authority, oracle } = trusted;
  const { candidate } = found;
  const runner = searched.fork(new Clock());
  let { trial } = found;
  if (!candidate.test && fastest && authority && fastest !== authority) {
    const answered = await runner.answer(authority.executable, candidate, authority.limits);
    if (answered.ruling.verdict !== "AC")
      return { kind: "overturned", warning: describeTrustedFailure(authority, answered) };
    if (answered.test.answer.hash !== trial.test.answer.hash) {
      const judge = ({ executable, limits }: SolverWithLimits): Promise<TestRun> =>
        runner.judge(executable, answered.test, limits);
      const own = await judge(fastest);
      if (own.ruling.verdict !== "AC") return { kind: "overturned", warning: describeTrustedFailure(fastest, own) };
      trial = await judge(suspect);
      if (trial.ruling.verdict === "AC") return { kind: "overturned" };
    }
  }
  const by = candidate.test || !authority ? [] : [authority.path];
  if (!oracle || trial.ruling.verdict === "TLE") return { kind: "confirmed", trial, by };

  const timeMs = Math.max(searched.clock.leftMs, ORACLE_GRACE_MS);
  const hurried = searched.fork(new Clock(timeMs));
  const second = await hurried.clock.within(() => hurried.judge(oracle.executable, trial.test, oracle.limits));
  if (second?.ruling.verdict === "WA") return { kind: "disputed", trial: second };
  return { kind: "confirmed", trial, by: second?.ruling.verdict === "AC" ? [...by, oracle.path] : by };
}
