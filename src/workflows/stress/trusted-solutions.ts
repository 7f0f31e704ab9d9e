import { Contestant } from "../../judge/contestant.ts";
import { JURY_MEMORY_KIB } from "../../judge/tool.ts";
import { languageOf } from "../../languages/compiler.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Limits, Program } from "../../model/problem.ts";
import type { Courtroom } from "../judging/courtroom.ts";
import { bySize } from "../search/candidate.ts";
import { type Solver, trustedPrograms } from "../search/trusted.ts";
import type { Workshop } from "../workshop.ts";

/** Quickest to start first. */
const NATIVE = ["c", "cpp", "rust", "go"];
/** Each one that is timed must be compiled. */
const MOST_ALTERNATIVES = 3;

export interface SolverWithLimits extends Solver {
  limits: Limits;
}

/** The solutions that a suspect is compared with. All are unset in a package that has none. */
export interface TrustedSolutions {
  /** Answers during the search. */
  fastest?: SolverWithLimits;
  /** Confirms a finding: the reference, unless that is the suspect. */
  authority?: SolverWithLimits;
  oracle?: SolverWithLimits;
}

export async function chooseTrusted(workshop: Workshop, room: Courtroom, suspect: Program): Promise<TrustedSolutions> {
  const { problem, diagnostics } = workshop;
  const limits = {
    ...room.limits,
    memoryKiB: Math.max(room.limits.memoryKiB, problem.limits.memoryKiB),
    timeMs: 2 * Math.max(room.limits.timeMs, problem.derivedTime ? 0 : problem.limits.timeMs),
  };
  const prepare = async (program: Program | undefined, own: Limits = limits): Promise<SolverWithLimits | undefined> => {
    const compiled = program && (await workshop.compile(program, "solution"));
    return program && compiled?.kind === "ready"
      ? { path: program.path, executable: compiled.executable, limits: own }
      : undefined;
  };
  const isOther = (program: Program | undefined): boolean => program?.location !== suspect.location;
  const trusted = trustedPrograms(problem);
  const others = trusted.filter(isOther);
  const alternatives = others
    .slice(1)
    .filter((program) => NATIVE.includes(languageOf(program, problem.languages) ?? ""));
  const oracleLimits = { ...limits, memoryKiB: Math.max(limits.memoryKiB, JURY_MEMORY_KIB) };
  const [oracle, ...prepared] = await Promise.all([
    isOther(problem.oracle?.program) ? prepare(problem.oracle?.program, oracleLimits) : undefined,
    ...[others[0], ...alternatives.slice(0, MOST_ALTERNATIVES)].map((program) => prepare(program)),
  ]);
  // Other accepted solutions often share the reference's idea, and so its mistakes.
  if (oracle && !isOther(problem.reference)) return { fastest: oracle, authority: oracle };

  const solvers = prepared.filter((solver) => solver !== undefined);
  const authority = solvers[0] ?? oracle ?? (await prepare(trusted[0]));
  if (solvers.length === 0 && !oracle) {
    const reach = authority
      ? "beyond the stored tests, only a crash can be found"
      : "only the stored tests can be tried";
    diagnostics.push(warning("no-trusted-solution", `no other accepted solution runs here, so ${reach}`));
  }
  if (solvers.length < 2) return { fastest: authority, authority, oracle: authority === oracle ? undefined : oracle };
  const times = await Promise.all(solvers.map((solver) => timeOnFewTests(room, solver)));
  return { fastest: solvers[times.indexOf(Math.min(...times))], authority, oracle };
}

/** The build has mostly measured these already. Infinity for a solution that fails. */
async function timeOnFewTests({ jury, tests, limits }: Courtroom, { executable }: SolverWithLimits): Promise<number> {
  const contestant = new Contestant(jury, executable, { limits });
  const sorted = tests.toSorted(bySize);
  const chosen = new Set([0, 0.25, 0.5, 0.75].flatMap((share) => sorted[Math.floor(share * sorted.length)] ?? []));
  const results = await Promise.all([...chosen].map((test) => contestant.judge(test)));
  return results.reduce((sum, { verdict, cpuMs }) => sum + (verdict === "AC" ? cpuMs : Infinity), 0);
}
