import { JURY_MEMORY_KIB } from "../../judge/jury/program.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import { languageOf } from "../../languages/catalog.ts";
import type { Compiled, Executable } from "../../languages/executable.ts";
import { error, Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Limits, Program } from "../../model/problem.ts";
import { generousLimits } from "../data/answers.ts";
import type { JudgingSetup } from "../judging/setup.ts";
import type { OpenPackage } from "../open-package.ts";
import { bySize } from "../search/candidate.ts";
import { type Solver, trustedPrograms } from "../search/trusted.ts";

/** Quickest to start first. */
const NATIVE = ["c", "cpp", "rust", "go"];
/** Each one that is timed must be compiled. */
const MOST_ALTERNATIVES = 3;

export interface SolverWithLimits extends Solver {
  program: Program;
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

/** The solution that `--against` names takes the place of all the package's. It may be slow, as a brute force is. */
export async function trustGiven(
  { programs }: OpenPackage,
  { limits }: JudgingSetup,
  program: Program,
): Promise<StageResult<TrustedSolutions>> {
  const { value: executable, diagnostics } = requireCompiled(await programs.compileSubmission(program), program);
  const memoryKiB = Math.max(limits.memoryKiB, JURY_MEMORY_KIB);
  const solver = executable && {
    path: program.path,
    program,
    executable,
    limits: { ...generousLimits(limits), memoryKiB },
  };
  return { value: solver && { fastest: solver, authority: solver }, diagnostics };
}

export function requireCompiled(compiled: Compiled, { path: file }: Program): StageResult<Executable> {
  if (compiled.kind === "ready") return { value: compiled.executable, diagnostics: [] };
  if (compiled.kind !== "rejected") throw new Refusal("not-judged", compiled.message, { file });
  return { diagnostics: [error("compile-failed", `does not compile:\n${compiled.message}`, { file })] };
}

export async function chooseTrusted(
  opened: OpenPackage,
  setup: JudgingSetup,
  suspect: Program,
): Promise<Required<StageResult<TrustedSolutions>>> {
  const { problem, programs } = opened;
  const limits = {
    ...setup.limits,
    memoryKiB: Math.max(setup.limits.memoryKiB, problem.limits.memoryKiB),
    timeMs: 2 * Math.max(setup.limits.timeMs, problem.derivedTime ? 0 : problem.limits.timeMs),
  };
  const prepare = async (program: Program | undefined, own: Limits = limits): Promise<SolverWithLimits | undefined> => {
    const compiled = program && (await programs.compile(program, "solution"));
    return program && compiled?.kind === "ready"
      ? { path: program.path, program, executable: compiled.executable, limits: own }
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
  if (oracle && !isOther(problem.reference)) return { value: { fastest: oracle, authority: oracle }, diagnostics: [] };

  const solvers = prepared.filter((solver) => solver !== undefined);
  const authority = solvers[0] ?? oracle ?? (await prepare(trusted[0]));
  const reach = authority ? "beyond the stored tests, only a crash can be found" : "only the stored tests can be tried";
  const alone = warning("no-trusted-solution", `no other accepted solution runs here, so ${reach}`);
  const times =
    solvers.length > 1 ? await Promise.all(solvers.map((solver) => timeOnFewTests(opened, setup, solver))) : [];
  const fastest = solvers[times.indexOf(Math.min(...times))] ?? authority;
  return {
    value: { fastest, authority, oracle: authority === oracle ? undefined : oracle },
    diagnostics: solvers.length === 0 && !oracle ? [alone] : [],
  };
}

/** The build has usually measured these runs already. Infinity for a solution that fails. */
async function timeOnFewTests(
  { storedRuns }: OpenPackage,
  { jury, tests, limits }: JudgingSetup,
  { executable }: Solver,
): Promise<number> {
  const runner = new SolutionRunner(jury, executable, { limits, store: storedRuns });
  const sorted = tests.toSorted(bySize);
  const chosen = new Set([0, 0.25, 0.5, 0.75].flatMap((share) => sorted[Math.floor(share * sorted.length)] ?? []));
  const runs = await Promise.all([...chosen].map((test) => runner.judge(test)));
  return runs.reduce(
    (sum, { ruling, execution }) => sum + (ruling.verdict === "AC" ? execution.measurement.cpuMs : Infinity),
    0,
  );
}
