import type { Launch, Measurement, RunSpec } from "../sandbox/spec.ts";

export type Compiled =
  | { kind: "ready"; executable: Executable }
  /** The source is at fault: CE. */
  | { kind: "rejected"; language: string; message: string }
  /** The machine lacks the toolchain. Not a verdict. */
  | { kind: "unavailable"; language: string; message: string }
  /** No language has this file's ending, or the problem has no working grader in its language. Not a verdict. */
  | { kind: "unknown"; message: string };

export interface Executable {
  /** A hash of all that decides its behaviour: the compiled files, the runtime and how it is started. */
  id: string;
  language: string;
  /** The interpreter, where the language has several: "PyPy 3.9.16". */
  runtime?: string;
  /** Something that the program uses and this interpreter does not have. */
  lacks?: string;
  /** For C and C++: the size of its global and static variables. */
  staticKiB?: number;
  /** A sentence that may explain a wrong answer. */
  hint?: string;
  /** Where a run may have failed through our choice of runtime or its settings: the same program, run another way. */
  secondTry?(failed: Measurement, memoryKiB: number): Promise<Executable | undefined>;
  /** How to start it under a memory limit, which sizes a runtime's heap and stack. */
  launch(memoryKiB: number): Launch;
  /** Settings of the run that the package's included files need. */
  needs: Partial<Pick<RunSpec, "profile" | "cwd">>;
  /** Whether a failed run ended in its runtime's own out-of-memory error. */
  ranOutOfMemory(measurement: Measurement): boolean;
  /** The limits that this program gets: the problem's limits, scaled for its language and for sanitizers. */
  scale(limits: { timeMs: number; memoryKiB: number }): { timeMs: number; memoryKiB: number };
  /** For TypeScript and JavaScript: the self-contained script. */
  bundle?: string;
  /** The bundle is CommonJS with a default export, to be loaded by the worker and not run as a script. */
  isModule: boolean;
  /** Absolute paths of the user's files that went into it, included and imported ones too. */
  sourceFiles: string[];
  /** Those files as they were when it was compiled, by their paths in the compiler's copy. */
  compiledFiles: Map<string, Buffer>;
}

/** Compares the measured memory, which includes what the runtime itself uses. */
export function tookMoreThan(run: Measurement, memoryKiB: number): boolean {
  return run.killedFor === "memory" || run.memoryKiB > memoryKiB;
}
