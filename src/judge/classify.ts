import { formatExactSize } from "../model/exact-size.ts";
import type { Verdict } from "../model/judgement.ts";
import { formatSize, formatTime } from "../model/units.ts";
import type { Measurement } from "../sandbox/spec.ts";
import type { DifferencePlace } from "./compare/compare.ts";

export interface TestLimits {
  timeMs: number;
  memoryKiB: number;
  outputBytes: number;
}

/** What a checker, an interactor or the limits say of one run. */
export interface Ruling {
  verdict: Verdict;
  message?: string;
  fraction?: number;
  points?: number;
  beatsJury?: boolean;
  /** Where a built-in checker rejected the output. */
  place?: DifferencePlace;
  /** With AC: the solution must run again. */
  next?: Handover;
}

/** What one pass leaves for the next, as hashes of files in the cache. */
export interface Handover {
  input: string;
  /** By name: the files in the jury program's folder. */
  files?: Record<string, string>;
}

const SIGNAL_HINTS: Record<string, string> = {
  SIGSEGV: "invalid memory access",
  SIGBUS: "invalid memory access",
  SIGFPE: "division by zero",
  SIGABRT: "aborted",
  SIGILL: "illegal instruction, often a missing return",
  SIGPIPE: "wrote to a closed pipe",
};

/** Why a run fails before its output is read: time, then memory, then output size, then how it ended. */
export function classify(run: Measurement, limits: TestLimits, ranOutOfMemory = false): Ruling | undefined {
  const { killedFor } = run;
  if (killedFor === "cpu" || run.cpuMs > limits.timeMs) {
    const used = `${killedFor ? "stopped after" : "used"} ${formatTime(Math.round(run.cpuMs))}`;
    return { verdict: "TLE", message: `${used}; the time limit is ${formatTime(limits.timeMs)}` };
  }
  if (killedFor === "wall") {
    return { verdict: "TLE", message: `stopped after ${formatTime(Math.round(run.wallMs))} of sleeping or waiting` };
  }
  if (killedFor === "memory" || run.memoryKiB > limits.memoryKiB || ranOutOfMemory) {
    return { verdict: "MLE", message: `needed more than the memory limit of ${formatExactSize(limits.memoryKiB)}` };
  }
  if (killedFor === "output" || run.outputBytes > limits.outputBytes) {
    const limit = formatSize(Math.round(limits.outputBytes / 1024));
    return { verdict: "OLE", message: `wrote more than the output limit of ${limit}` };
  }
  if (killedFor === "folder") return { verdict: "OLE", message: "filled its working folder" };
  if (killedFor === "tasks") return { verdict: "RE", message: "started too many threads or processes" };
  return run.exitCode === 0 ? undefined : { verdict: "RE", message: describeEnding(run) };
}

export function classifyStaticData(staticKiB: number | undefined, { memoryKiB }: TestLimits): Ruling | undefined {
  if (staticKiB === undefined || staticKiB <= memoryKiB) return undefined;
  const message = `its global variables take ${formatSize(staticKiB)}; the memory limit is ${formatExactSize(memoryKiB)}`;
  return { verdict: "MLE", message };
}

/** For example by the system's out-of-memory killer. Such a run says nothing about the program, so it is not cached. */
export function killedFromOutside({ signal, killedFor }: Measurement): boolean {
  return signal === "SIGKILL" && !killedFor;
}

export function describeEnding({ signal, exitCode }: Measurement): string {
  if (!signal) return `exit code ${exitCode}`;
  return `killed by ${signal}${signal in SIGNAL_HINTS ? ` (${SIGNAL_HINTS[signal]})` : ""}`;
}
