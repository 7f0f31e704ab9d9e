import type { Readable, Writable } from "node:stream";
import type { SandboxMode } from "../model/options.ts";
import type { Cancel } from "./abort.ts";

/** How to start a program. */
export interface Launch {
  /** The first is an absolute path. */
  argv: string[];
  /** Added to a bare environment. */
  env?: Record<string, string>;
  /** Files and folders that it may read and execute, beside the system's libraries. */
  read: string[];
}

export interface RunSpec extends Launch {
  /** A solution may start threads but no process. A tool may fork, but not leave its process group. */
  profile: "solution" | "tool";
  /** Files and folders that it may change, beside its own folder. */
  write?: string[];
  /** Its own folder, which the caller fills and empties. Where unset, it gets an empty one that is cleared afterwards. */
  folder?: string;
  /** Gives it an empty /tmp of its own, where the kernel allows that. Not for the solution of an interaction. */
  privateTmp?: boolean;
  /** Where it starts; its own folder where unset. */
  cwd?: string;
  /** A file to read; empty where unset. */
  stdin?: string;
  /** A file to create or replace. Where unset, standard output joins `stderr`. */
  stdout?: string;
  /** Lets an output of up to `SHORT_OUTPUT_BYTES` come back with the result, in place of the file `stdout`. */
  returnsOutput?: boolean;
  /** For an interactor: the exit codes, below 52, on which the solution is ended too. */
  rejectingCodes?: number[];
  /** Keeps it to one processor: any positive number, taken modulo the count of those allowed. */
  processor?: number;
  limits: RunLimits;
}

export const SHORT_OUTPUT_BYTES = 4096;

/** A run that exceeds a limit is ended. */
export interface RunLimits {
  cpuMs: number;
  /** Time spent waiting for a busy machine's processors does not count. */
  wallMs: number;
  /** Peak resident size. The stack may use all of it. */
  memoryKiB: number;
  /** The size of standard output, and of any one file. */
  outputBytes: number;
  /** How much its folder, its /tmp and `write` may grow together. Default: twice `outputBytes`, and at least 64 MB. */
  folderBytes?: number;
}

/** Why the runner may end a program. */
export const KILL_REASONS = [
  "cpu",
  // Also the solution of a deadlocked interaction, or of an overworked interactor.
  "wall",
  "memory",
  "output",
  // Its files grew too large or too many.
  "folder",
  // Too many threads or processes.
  "tasks",
  // A solution, after the interactor has rejected it.
  "rejected",
  "cancelled",
] as const;

/** Why the runner may end an interactor through no fault of its own. */
export const INTERACTOR_STOPS = [
  // It ran on after the solution had failed, or kept writing to one that had ended.
  "abandoned",
  // It used up its CPU time on queries that kept coming.
  "overworked",
] as const;

export interface Measurement {
  exitCode: number | null;
  /** By name: "SIGSEGV". */
  signal: string | null;
  killedFor: (typeof KILL_REASONS)[number] | null;
  /** Set in place of `killedFor`. */
  stoppedAs?: (typeof INTERACTOR_STOPS)[number];
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  outputBytes: number;
  /** Its start and its end, some kilobytes of each. */
  stderr: string;
}

export interface MeasuredRun extends Measurement {
  /** Its standard output, where `returnsOutput` applied. There is then no file. */
  output?: Buffer;
}

export interface Interaction {
  solution: Measurement;
  interactor: Measurement;
  /** The side that ended first. The other side cannot have caused that ending. */
  endedFirst: "solution" | "interactor";
}

/** From lowest to highest. Runs of equal priority start in the order of their requests. */
export const PRIORITIES = [
  // It was in a series behind a slow run, and will probably be cancelled.
  "run-ahead",
  "solution-compile",
  "run",
  "checker-compile",
  "validator-compile",
  // Generators and the reference.
  "data-compile",
  "header-compile",
] as const;

export type Priority = (typeof PRIORITIES)[number];

/** A run's place in the queue. */
export interface Turn {
  /** The default is "run". */
  priority?: Priority;
  /** Wait until nothing else runs, and let nothing else start during this run. */
  alone?: boolean;
  /** Ends the run as "cancelled". */
  signal?: Cancel;
  /** Set by the scheduler, to learn which program a step runs. */
  onStart?(program: string): void;
}

export interface Protections {
  /** 0 where the kernel has no Landlock. */
  landlockAbi: number;
  seccomp: boolean;
  /** Whether programs are confined, rather than only limited. */
  confined: boolean;
  /** Why they are not. */
  reason?: string;
  /** Whether a confined program can have a /tmp of its own. */
  privateTmp: boolean;
}

export interface RunnerOptions {
  mode: SandboxMode;
  /** Gives a new empty folder. */
  scratchFolder(): string;
  /** Caches the compiled runner: gives the path of an intact folder that `make` filled, calling it only when needed. */
  keep(key: string, make: (folder: string) => Promise<void>): Promise<string>;
}

/** A long-lived program, with real pipes for its standard input and output. */
export interface Spawned {
  input: Writable;
  output: Readable;
  /** Ends it, as "cancelled". */
  kill(): void;
  ended: Promise<Measurement>;
}
