// What each call gives, and what `--json` prints.
import type { Ranking } from "./contest.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { BoundReach, Evidence, Hole, Judgement, SolutionLimits, TestResult, Verdict } from "./judgement.ts";
import type { Limits } from "./problem.ts";

/** What every workflow gives, beside its own result. */
export interface Outcome {
  diagnostics: Diagnostic[];
  /** Something is at fault although no diagnostic says so: a submission failed, or a search found something. */
  failed?: boolean;
  /** Wrong usage, or a fault of the machine, kept part of the work from being done. */
  incomplete?: boolean;
  /** The folder that the diagnostics' paths start from. */
  root?: string;
}

/** `reproduce` is a whole command, as typed from the current folder. */
export type ShownDiagnostic = Omit<Diagnostic, "reproduce"> & { reproduce?: string };

export type Document<Result = object> = Result & {
  ok: boolean;
  diagnostics: ShownDiagnostic[];
  /** Wrong usage, or a fault of the machine, kept part of the work from being done. */
  incomplete?: true;
};

export interface PackageBuild {
  root: string;
  title: string;
  limits: Limits;
  /** Paths start at the package. */
  tests: { name: string; group: string; input: string; answer: string }[];
  solutions: Judgement[];
  bounds: BoundReach[];
  timeLimits?: TimeLimitRange;
  published?: Published;
  report?: string;
}

export interface BuildResult extends Partial<PackageBuild> {
  tests: PackageBuild["tests"];
  solutions: Judgement[];
  /** For a contest: each package's own result. The paths in `tests` and `solutions` then start at the contest. */
  packages?: (BuildResult & { name: string })[];
}

/** The time limits under which every solution gets its declared verdict. */
export interface TimeLimitRange {
  /** The slowest run that must pass. */
  aboveMs: number;
  /** The quickest of the solutions that must be too slow. */
  belowMs?: number;
  /** That solution was stopped, or was not run on every test, so the true upper end may be higher. */
  open?: boolean;
}

/** What changed in tests/. Each list is left out where it is empty. */
export interface Published {
  written: number;
  removed: number;
  /** Tests that kept their name and got another input or answer. */
  changed?: string[];
  /** Tests whose input is gone, and the new tests that came in the same build, as when a group is renamed. */
  replaced?: { old: string[]; fresh: string[] };
  /** Pages in out/ that may be out of date: absolute. */
  olderPages?: string[];
}

export interface Skipped {
  path: string;
  reason: string;
}

/** How one problem's submissions were judged. */
export interface ProblemResults {
  /** The package's folder. */
  problem: string;
  limits: Limits;
  tests: { name: string; group: string }[];
}

export interface JudgeResult {
  /** In a contest, each names its problem. */
  submissions: (Judgement & { problem?: string; contestant?: string })[];
  skipped: Skipped[];
  problems: ProblemResults[];
  /** For a contest. */
  ranking?: Ranking;
  /** Only the suspect pairs. */
  similar?: { paths: [string, string]; similarity: number }[];
  /** The sheets, and the folder of feedback pages, that were written. */
  written?: string[];
  report?: string;
}

export interface RunResult extends Partial<TestResult> {
  path?: string;
  /** The output was compared with an answer. Otherwise AC says only that the run kept the limits. */
  checked?: boolean;
  limits?: SolutionLimits;
  /** The file that holds what it printed, or the transcript of an interaction. */
  outputFile?: string;
  /** It ran without a package. */
  loose?: boolean;
  stderr?: string;
}

export interface Counterexample {
  /** Whole texts. */
  input: string;
  expected: string;
  actual: string;
  /** Whose output `actual` is: the stressed file's, or the reference's where the oracle disagrees with it. */
  path: string;
  verdict: Verdict;
  message?: string;
  /** The solutions that gave `expected`, or agree with it. */
  confirmedBy: string[];
  origin: string;
  foundBytes: number;
  /** The time ran out while it was being shrunk. */
  cutShort: boolean;
  evidence: Evidence;
}

export interface StressResult {
  runs: number;
  counterexample: Counterexample | null;
  seed?: number;
  /** Unset where the search did not start. */
  elapsedMs?: number;
  /** The solution that answered during the search. */
  against?: string;
  /** Before the language's factors. */
  limits?: SolutionLimits;
  /** It ran without a package. */
  loose?: boolean;
  /** A file in the cache that holds the counterexample's input. */
  inputFile?: string;
  /** The name of the test that `save` added. */
  saved?: string;
}

/** One small change to a solution. */
export type Change = Omit<Hole, "input" | "expected" | "actual" | "verdict"> & { kind: string };

/** How far an audit's new inputs went. */
export interface Reached {
  inputs: number;
  largestBytes: number;
  /** Of the compiled reference, where it is C or C++. */
  branches?: number;
  /** The commonest kinds of answer, and how many inputs gave each. */
  answers: { kind: string; inputs: number }[];
}

export interface Audit {
  /** The solution that was mutated. */
  path: string;
  seed: number;
  tests: number;
  /** The number of mutants that compile. */
  mutants: number;
  killed: number;
  /** How many of the killed mutants ran past the time limit. */
  looped: number;
  /** `excerpt` is the input, shortened. */
  holes: (Hole & Change & { excerpt: string })[];
  possiblyEquivalent: Change[];
  notReached: Change[];
  reached: Reached;
  /** How many inputs each survivor was tried on. */
  probes: number;
  /** The tests that `fix` added. */
  added?: string[];
  report?: string;
}

export type AuditResult = Partial<Audit> &
  Pick<Audit, "mutants" | "killed" | "holes"> & {
    /** For a contest: each problem's own audit. The numbers above are then their sums. */
    packages?: (Audit & { name: string })[];
  };

/** Paths are absolute. */
export interface StatementResult {
  files: string[];
  /** Pages that ojpack wrote earlier and has now removed, because they were out of date. */
  removed: string[];
}

export interface ExportResult {
  /** Absolute. Unset where nothing was written. */
  path?: string;
  /** What the user must still do on the judge. */
  steps: string[];
}

export interface ImportResult {
  /** Set where a contest was written: its problems' folders. The counts are then totals, and there are no `limits`. */
  problems?: string[];
  /** Absolute. Unset where nothing was written. */
  path?: string;
  tests?: number;
  solutions?: number;
  limits?: SolutionLimits;
}
