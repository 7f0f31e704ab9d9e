import type { ContestantNote, ContestProblem, Ranking } from "./contest.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { BoundReach, Hole, Judgement, ShownVerdict, SolutionLimits } from "./judgement.ts";

/** All that `out/report.html` shows of one problem. */
export interface Report {
  command: "build" | "judge" | "audit";
  title: string;
  limits: SolutionLimits;
  /** `input` and `answer` are shortened texts. */
  tests: { name: string; group: string; description?: string; input: string; answer: string }[];
  /** The build stopped before it had tests. `tests` then names those that the reference was run on. */
  unbuilt?: boolean;
  /** A failed result has `evidence`. For a passed result, the page shows the test's input and answer. */
  judgements: Judgement[];
  diagnostics: Diagnostic[];
  bounds: BoundReach[];
  audit?: { mutants: number; killed: number; holes: ReportedHole[]; possiblyEquivalent: ChangedLine[] };
  similar?: ComparedPair[];
}

export type ChangedLine = Pick<Hole, "file" | "line" | "before" | "after">;

/** The texts are shortened. `expected` is the answer to `input`, and `actual` what the mutant printed. */
export type ReportedHole = ChangedLine & { input: string; expected?: string; actual?: string; verdict?: string };

/** Two submissions that may be copies. */
export interface ComparedPair {
  /** From 0 to 1. */
  similarity: number;
  files: [ComparedFile, ComparedFile];
}

export interface ComparedFile {
  path: string;
  text: string;
  /** The lines that match the other file's: from 1, with both ends included. */
  ranges: [first: number, last: number][];
}

export interface ContestReport {
  command: Report["command"];
  title: string;
  ranking?: Ranking;
  similar?: ComparedPair[];
  /** A problem has no report where it could not be read, or had nothing to judge. */
  problems: (ContestProblem & { report?: Report })[];
  /** Of the contest and of all its problems. */
  diagnostics: Diagnostic[];
}

/** All that one contestant's page shows. Whatever the contestant must not see has been left out. */
export interface Feedback {
  language: "en" | "zh";
  title: string;
  contestant: string;
  total: number;
  /** The notes that are not about one particular problem. */
  notes: ContestantNote[];
  problems: ProblemFeedback[];
}

export interface ProblemFeedback extends ContestProblem {
  title: string;
  notes: ContestantNote[];
  /** Set where the problem was not judged again, and an earlier result stands. */
  kept?: KeptProblem;
  /** Unset where no file was judged. */
  result?: Pick<Judgement, "verdict" | "limits" | "groups" | "maxScore"> & {
    score: number;
    /** Without its folders. */
    file: string;
    compilerError?: string;
    tests: TestFeedback[];
    /** The groups with points, in the order in which the statement numbers them. */
    numberedGroups: string[];
    showsSecrets: boolean;
  };
}

export interface ShownMark {
  verdict: ShownVerdict;
  score: number;
  maxScore?: number;
}

export interface KeptProblem {
  /** Unset where no file was judged. */
  mark?: ShownMark;
  /** The problem's part of the earlier page, as HTML. Unset where only the mark is kept. */
  markup?: string;
  showsSecrets?: boolean;
}

export interface TestFeedback {
  /** From 1. Samples are counted apart from the other tests. */
  number: number;
  isSample: boolean;
  group: string;
  /** Unset where the test has no points of its own. */
  points?: { score: number; maxScore: number };
  /** Unset where the test was not run. `message` and `evidence` are unset where they are secret. */
  run?: Judgement["tests"][number];
  cause?: FailureCause;
}

/** What can be said of a failure without quoting any data. */
export type FailureCause = "memory-access" | "division" | "abort" | "no-return" | "exit-code" | "waiting" | "no-output";
