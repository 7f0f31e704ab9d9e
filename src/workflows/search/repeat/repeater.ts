import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Executable } from "../../../languages/executable.ts";
import type { Measurement, RunSpec } from "../../../sandbox/spec.ts";
import type { OpenPackage } from "../../open-package.ts";
import { compileLibrary, preloading } from "../preload.ts";
import { decodeResults, encodeBatch, type Result, type RunRequest } from "./frames.ts";
import source from "./repeat.c?raw";

/** The limits of one process, so that an endless loop costs little. */
const MOST = { cpuMs: 150, wallMs: 500, outputBytes: 32 * 2 ** 20 };
/** A batch is shared among processors only in parts of at least this many calls. */
const SMALLEST_PART = 256;
/** A process that ends before its last call costs its program one credit. Without credit, a program is not repeated. */
const CREDIT = { first: 4, most: 16, perResult: 1 / 16, perCall: 1 / 256 };

/** A program, and how each of its ordinary runs would start. */
export interface Repeated {
  executable: Executable;
  spec: RunSpec;
  /** Files that it may leave in its folder. They are deleted after each run. */
  leftovers?: string[];
}

/** Its time and memory are those of the whole process, so they are an upper bound for this run. */
export type RepeatedRun = Measurement & Result;

export function canRepeat({ language, needs }: Executable): boolean {
  return (language === "c" || language === "cpp") && needs.profile !== "tool" && !needs.cwd;
}

/** Runs a C or C++ program many times in one process, confined as an ordinary run is. */
export class Repeater {
  readonly #opened: OpenPackage;
  /** By program. */
  readonly #credits = new Map<string, number>();
  #compiled: ReturnType<typeof compileLibrary> | undefined;

  constructor(opened: OpenPackage) {
    this.#opened = opened;
  }

  /** For each call, its run if it exited within every limit. Any other call needs an ordinary run. */
  async run(program: Repeated, calls: RunRequest[], signal: AbortSignal): Promise<(RepeatedRun | undefined)[]> {
    const runs: (RepeatedRun | undefined)[] = calls.map(() => undefined);
    const { executable } = program;
    if (calls.length < 2 || !canRepeat(executable)) return runs;
    this.#compiled ??= compileLibrary(this.#opened, "repeat", source);
    const compiled = await this.#compiled;
    // It needs the GNU C library.
    if (!("library" in compiled)) return runs;
    const preloaded = { ...program, spec: preloading(program.spec, compiled.library) };
    this.#addCredit(executable, calls.length * CREDIT.perCall);
    const runPart = async (start: number, end: number): Promise<void> => {
      // The call at which a process ended is passed over.
      for (let next = start; next < end && !signal.aborted && this.#addCredit(executable, 0) >= 1; next++) {
        const done = await this.#runProcess(preloaded, calls.slice(next, end), signal);
        for (const run of done) runs[next++] = run;
        this.#addCredit(executable, done.length * CREDIT.perResult - (next < end ? 1 : 0));
      }
    };
    const parts = Math.min(this.#opened.services.sandbox.jobs, Math.ceil(calls.length / SMALLEST_PART));
    const border = (part: number): number => Math.floor((calls.length * part) / parts);
    await Promise.all(Array.from({ length: parts }, (_, part) => runPart(border(part), border(part + 1))));
    return runs;
  }

  async #runProcess(
    { spec, leftovers = [] }: Repeated,
    calls: RunRequest[],
    signal: AbortSignal,
  ): Promise<RepeatedRun[]> {
    const { sandbox, cache } = this.#opened.services;
    const own = spec.limits;
    const limits = {
      ...own,
      cpuMs: Math.min(MOST.cpuMs, own.cpuMs / 2),
      wallMs: Math.min(MOST.wallMs, own.wallMs / 2),
      outputBytes: Math.min(MOST.outputBytes, own.outputBytes),
    };
    const [stdin, stdout] = [cache.scratch.path(), cache.scratch.path()];
    try {
      writeFileSync(stdin, encodeBatch(calls, leftovers));
      const whole = await sandbox.run({ ...spec, stdin, stdout, limits }, { signal });
      // The runner's own figures cover every run, so nothing rests on what the program says of itself.
      const mayHavePassedLimit = whole.cpuMs > own.cpuMs || whole.memoryKiB > own.memoryKiB;
      if (mayHavePassedLimit || ![null, "cpu", "wall", "output"].includes(whole.killedFor)) return [];
      const exited = { ...whole, signal: null, killedFor: null };
      const results = decodeResults(readFileSync(stdout), calls.length);
      return results.map((result) => ({ ...exited, ...result, outputBytes: result.output.length }));
    } finally {
      for (const location of [stdin, stdout]) rmSync(location, { force: true });
    }
  }

  #addCredit({ id }: Executable, amount: number): number {
    const credit = Math.min(CREDIT.most, (this.#credits.get(id) ?? CREDIT.first) + amount);
    this.#credits.set(id, credit);
    return credit;
  }
}
