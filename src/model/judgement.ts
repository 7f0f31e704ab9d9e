/** JE: the jury's own program failed. */
export type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RE" | "CE" | "JE";

/** What a test can give a solution that compiled, when the jury's programs work. */
export const FAILURES: readonly Verdict[] = ["WA", "TLE", "MLE", "OLE", "RE"];

export interface SolutionLimits {
  timeMs: number;
  memoryKiB: number;
}

/** Bytes in a file, known by their hash. */
export interface Content {
  hash: string;
  size: number;
  /** Absolute. */
  location: string;
}

/** A test whose data exists. */
export interface Test {
  name: string;
  group: string;
  description?: string;
  input: Content;
  answer: Content;
  /** In a statement's samples, where a test has several passes: which one this is, from 1. */
  pass?: number;
}

/** One solution on one test. */
export interface TestResult {
  name: string;
  verdict: Verdict;
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  /** The run was stopped, so its time is a lower bound. */
  stopped?: boolean;
  /** The checker's message, the signal, or the limit that was exceeded. */
  message?: string;
  /** From 0 to 1, where a checker gave partial credit. */
  fraction?: number;
  /** An absolute score from an ICPC checker. */
  points?: number;
  /** The checker says that the output is better than the answer. */
  beatsJury?: boolean;
  /** The interpreter of this run, where the first one that was tried could not run the program. */
  runtime?: string;
  /** In a problem with several passes: how many were run. Time and memory are the most that any one used. */
  passes?: number;
  evidence?: Evidence;
}

/** Shortened texts that explain a failure. The outputs are cut around the place that was rejected. */
export interface Evidence {
  input: string;
  expected: string;
  actual: string;
  stderr: string;
  /** In an interaction or several passes: its first and last lines, which start with "> " from the solution and "< " from the interactor. */
  dialogue?: string;
  /** The token in each output that a built-in checker rejected. A checker program does not say where it stopped. */
  rejected?: { expected: TextRange; actual: TextRange };
}

export type TextRange = [start: number, end: number];

export interface GroupResult {
  name: string;
  verdict: Verdict;
  score: number;
  maxScore: number;
  /** Every test that was not passed still earned partial credit. */
  isPartial?: true;
}

/** One solution on a problem. */
export interface Judgement {
  path: string;
  language?: string;
  /** The interpreter, where the language has several: "PyPy 3.9.16". */
  runtime?: string;
  verdict: Verdict;
  /** What a legacy ICPC package's graders make of the tests: a partial solution may be AC here. */
  gradedVerdict?: Verdict;
  score?: number;
  maxScore?: number;
  groups?: GroupResult[];
  /** The compiler's error, or the first failing test and its cause. */
  message?: string;
  /** The limits that applied, after the language's factors. */
  limits: SolutionLimits;
  /** The tests that were run, in plan order. */
  tests: TestResult[];
  /** For a package's own solution: whether it behaved as declared. */
  asExpected?: boolean;
  /** This is the cross-check, under the oracle's own limits. The same file may also be judged as a solution. */
  isOracle?: boolean;
}

/** A checker gave a part of the points. Its verdict is WA, but people are shown "partial". */
function isPartial({ verdict, fraction = 0 }: Pick<TestResult, "verdict" | "fraction">): boolean {
  return verdict === "WA" && fraction > 0;
}

export type ShownVerdict = Verdict | "partial";

/** A solution is shown as partial if every test that it does not pass earns partial credit. */
export function shownVerdict(
  result: Pick<Judgement, "verdict" | "tests"> | Pick<TestResult, "verdict" | "fraction">,
): ShownVerdict {
  const failures = "tests" in result ? result.tests.filter(({ verdict }) => verdict !== "AC") : [result];
  return result.verdict === "WA" && failures.length > 0 && failures.every(isPartial) ? "partial" : result.verdict;
}

/** Whether any test took a value of the input grammar to its lowest and highest. */
export interface BoundReach {
  name: string;
  group?: string;
  /** The bounds as text; for a bound that depends on other values, the widest seen. */
  low: string;
  high: string;
  reachedLow: boolean;
  reachedHigh: boolean;
}

/** A wrong solution that passes every test, and an input that exposes it. */
export interface Hole {
  input: string;
  /** What the reference and the mutant print on it, shortened. */
  expected?: string;
  actual?: string;
  verdict?: Verdict;
  file: string;
  line: number;
  before: string;
  after: string;
}
