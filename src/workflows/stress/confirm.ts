import type { Diagnostic } from "../../model/diagnostic.ts";
import { Clock } from "../search/clock.ts";
import type { Lab, Trial } from "../search/lab.ts";
import { describeMisstep } from "../search/trusted.ts";
import type { Catch } from "./hunt.ts";
import type { Member, Panel } from "./panel.ts";

/** What the oracle gets where the search has used up the time. */
const ORACLE_GRACE_MS = 1000;

export type Confirmation =
  /** `by` are the solutions that stand behind the expected output. */
  | { kind: "confirmed"; trial: Trial; by: string[] }
  /** The oracle's trial against the authority's answer. */
  | { kind: "disputed"; trial: Trial }
  /** The fastest solution's answer does not stand. */
  | { kind: "overturned"; warning?: Diagnostic };

/** Holds a finding against the reference, and against the oracle where that finishes in time. */
export async function confirm(searched: Lab, found: Catch, suspect: Member, panel: Panel): Promise<Confirmation> {
  const { fastest, authority, oracle } = panel;
  const { specimen } = found;
  const lab = searched.fork(new Clock());
  let { trial } = found;
  if (!specimen.test && fastest && authority && fastest !== authority) {
    const answered = await lab.answer(authority.executable, specimen, authority.limits);
    if (answered.ruling.verdict !== "AC") return { kind: "overturned", warning: describeMisstep(authority, answered) };
    if (answered.test.answer.hash !== trial.test.answer.hash) {
      const judge = ({ executable, limits }: Member): Promise<Trial> => lab.judge(executable, answered.test, limits);
      const own = await judge(fastest);
      if (own.ruling.verdict !== "AC") return { kind: "overturned", warning: describeMisstep(fastest, own) };
      trial = await judge(suspect);
      if (trial.ruling.verdict === "AC") return { kind: "overturned" };
    }
  }
  const by = specimen.test || !authority ? [] : [authority.path];
  if (!oracle || trial.ruling.verdict === "TLE") return { kind: "confirmed", trial, by };

  const timeMs = Math.max(searched.clock.leftMs, ORACLE_GRACE_MS);
  const hurried = searched.fork(new Clock(timeMs));
  const second = await hurried.clock.within(() => hurried.judge(oracle.executable, trial.test, oracle.limits));
  if (second?.ruling.verdict === "WA") return { kind: "disputed", trial: second };
  return { kind: "confirmed", trial, by: second?.ruling.verdict === "AC" ? [...by, oracle.path] : by };
}
