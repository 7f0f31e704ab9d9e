import type { Diagnostic } from "./diagnostic.ts";
import type { Judgement, TestResult } from "./judgement.ts";

export type SandboxMode = "required" | "auto" | "off";

export type Stage = "compile" | "generate" | "validate" | "answer" | "judge" | "submissions" | "search";

export type EngineEvent =
  /** One solution has run on one test. Tests run side by side, so they may come in any order. */
  | { type: "test"; path: string; result: TestResult }
  /** One solution has its verdict. */
  | { type: "judgement"; judgement: Judgement }
  /** `total` may still grow. */
  | { type: "progress"; stage: Stage; done: number; total: number }
  /** Something to know before the work goes on. The result lists it too. */
  | { type: "warning"; diagnostic: Diagnostic }
  /** What is happening now, in a few words. */
  | { type: "note"; text: string };

/** What all calls of one engine share. */
export interface EngineOptions {
  /** Programs to run at once. The default is the number of processors. */
  jobs?: number;
  /** The default is "required". */
  sandbox?: SandboxMode;
  /** The default is the one that the command uses. */
  cacheFolder?: string;
}

/** What every call takes. Each option means what the command's option of that name does. */
export interface CallOptions {
  /** The package's folder, or a folder of packages. The default is the nearest one from the current folder upward. */
  package?: string;
  /** Ends the call's programs. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onEvent?(event: EngineEvent): void;
  timeLimitMs?: number;
  memoryLimitKiB?: number;
  timeScale?: number;
  /** Whether solutions may start processes, in an ICPC package that has `include/`. */
  startProcesses?: boolean;
  encoding?: string;
  sanitize?: boolean;
  out?: string;
}

export interface BuildOptions extends CallOptions {
  check?: boolean;
  strict?: boolean;
  force?: boolean;
  retime?: boolean;
  all?: boolean;
  report?: boolean;
  /** Globs. */
  solutions?: string[];
  tests?: string[];
}

export interface JudgeOptions extends CallOptions {
  /** Source files, or folders of them. */
  paths: string[];
  tests?: string[];
  all?: boolean;
  report?: boolean;
  csv?: string;
  /** A .csv or .xlsx file. Where only some contestants are judged, their rows in it are updated. */
  ranking?: string;
  /** A folder, for a page for each contestant. */
  feedback?: string;
  feedbackSecrets?: boolean;
  similar?: boolean;
  /** Names of contestants. */
  only?: string[];
}

export interface RunOptions extends CallOptions {
  file: string;
  /** A test's name, or a file to use as the input. */
  test?: string;
  /** The input, where no test is given. */
  input?: AsyncIterable<Uint8Array>;
  transcript?: boolean;
}

export interface StressOptions extends CallOptions {
  file: string;
  /** How long to search. The default is 10 s. */
  timeMs?: number;
  seed?: number;
  save?: boolean;
  /** The solution that gives the answers. With `generator`, no package is needed. */
  against?: string;
  /** The program that makes all new inputs: a file, or a file and its arguments. */
  generator?: string;
  /** The one group to search. */
  group?: string;
}

export interface AuditOptions extends CallOptions {
  timeMs?: number;
  seed?: number;
  fix?: boolean;
  /** How many tests `fix` adds at most, and how many bytes of input. */
  maxTests?: number;
  maxBytes?: number;
  report?: boolean;
}

export interface StatementOptions extends CallOptions {
  pdf?: boolean;
}

export const EXPORT_FORMATS = ["icpc", "kattis", "domjudge", "hydro", "fps", "luogu", "polygon", "cms"] as const;

export interface ExportOptions extends CallOptions {
  format: (typeof EXPORT_FORMATS)[number];
  passFail?: boolean;
  /** Solutions use stdin and stdout on the judge, though the package names files. */
  standardStreams?: boolean;
  /** Hydro, HUSTOJ or Luogu compares outputs in its own way, so the export needs no checker program. */
  judgeComparison?: boolean;
  /** The statement's language, for a format that holds only one statement. */
  language?: string;
}

export interface ImportOptions extends CallOptions {
  /** A folder or a zip. */
  source: string;
  /** The folder to create. */
  directory: string;
  passFail?: boolean;
}
