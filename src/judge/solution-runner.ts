import { readFileSync } from "node:fs";
import type { Executable } from "../languages/executable.ts";
import type { SolutionLimits, TestResult, Verdict } from "../model/judgement.ts";
import type { Limits } from "../model/problem.ts";
import type { RunLimits, RunSpec, Turn } from "../sandbox/spec.ts";
import { classify, classifyStaticData, killedFromOutside, type Ruling, type TestLimits } from "./classify.ts";
import { gatherEvidence } from "./evidence.ts";
import { excerptOfDialogue } from "./excerpt.ts";
import { holdToWorth } from "./jury/conventions.ts";
import { isIntact } from "./jury/handover.ts";
import type { Jury } from "./jury/jury.ts";
import { runPasses, type TestRun } from "./passes.ts";
import type { Execution } from "./tasks/task-type.ts";
import { type JudgeTest, MAX_DATA_BYTES, type TestInput } from "./test.ts";

export type { TestRun };

/** A run may pass its time limit by this factor. One that ends in that margin is measured again, alone. */
const MARGIN = 1.2;
const DEFAULT_OUTPUT_BYTES = 8 * 1024 * 1024;

/** `alone`: nothing else ran meanwhile. */
type Measured = Execution & { alone?: boolean };
type StoredRun = Omit<Measured, "output"> & { output: string };

/** Stores runs: one table for each program and its settings (`family`), with one entry for each test. */
export type RunStore = (family: unknown[]) => {
  get(key: string): StoredRun | undefined;
  set(key: string, run: StoredRun): unknown;
};

export interface SolutionRunnerOptions {
  /** Before the language's factors. */
  limits: Limits;
  /** Without one, runs are remembered only by this runner, so that an input that several tests share runs once. */
  store?: RunStore;
  /** How far past its time limit a run may go on, to learn how slow it is. */
  overrun?: number;
  /** The file in which to record both sides of an interaction. */
  transcript?: string;
}

/** Runs one compiled solution and judges its runs. Every verdict of every command comes from here. */
export class SolutionRunner {
  readonly executable: Executable;
  /** After the language's factors and the machine's. */
  readonly limits: SolutionLimits;
  readonly #jury: Jury;
  readonly #options: SolutionRunnerOptions;
  readonly #runs: ReturnType<RunStore>;

  constructor(jury: Jury, executable: Executable, options: SolutionRunnerOptions) {
    const { limits, store = () => new Map() } = options;
    this.executable = executable;
    this.limits = executable.scale({ timeMs: limits.timeMs * jury.services.timeScale, memoryKiB: limits.memoryKiB });
    this.#jury = jury;
    this.#options = options;
    this.#runs = store([executable.id, this.limits.memoryKiB, jury.task.settings]);
  }

  /** Runs it on a test, and checks its output. */
  judge(test: JudgeTest, turn?: Turn): Promise<TestRun> {
    const limits = { ...this.limits, outputBytes: outputLimit(this.#options.limits, test) };
    const runPass = async (pass: JudgeTest): Promise<TestRun> => this.#check(await this.#run(pass, limits, turn));
    return runPasses(this.#jury, test, runPass, this.#options.transcript);
  }

  /** Runs it on an input. Where the ruling is AC, the test that comes back has the output as its answer. */
  async answer(input: TestInput, turn?: Turn): Promise<TestRun> {
    const { outputBytes = MAX_DATA_BYTES } = this.#options.limits;
    const { passes = 1 } = this.#jury.problem;
    const unanswered = { ...input, answer: this.#jury.services.cache.blobs.put("") };
    // Each pass but the last is checked, because the check produces the next pass's input.
    const runPass = async (pass: JudgeTest): Promise<TestRun> => {
      const run = await this.#run(pass, { ...this.limits, outputBytes }, turn);
      return (pass.laterPass?.number ?? 1) < passes ? this.#check(run) : run;
    };
    const run = await runPasses(this.#jury, unanswered, runPass, this.#options.transcript);
    if (!earnsCredit(run.ruling)) return run;
    const answered: TestRun = { ...run, test: { ...input, answer: run.execution.output }, ruling: { verdict: "AC" } };
    if (passes === 1) return answered;
    // The last output cannot be checked alone, so it serves as the answer only if all passes work with it.
    const judged = await this.judge(answered.test, turn);
    return earnsCredit(judged.ruling) ? answered : judged;

    function earnsCredit({ verdict, fraction }: Ruling): boolean {
      return verdict === "AC" || (passes > 1 && Boolean(fraction));
    }
  }

  /**
   * Runs a failed interaction again and records it. Recording would have slowed the first run. Undefined if the second
   * run gets another verdict.
   */
  async dialogueOn(test: JudgeTest, verdict: Verdict): Promise<string | undefined> {
    const { scratch } = this.#jury.services.cache;
    const transcript = scratch.path();
    const { ruling } = await new SolutionRunner(this.#jury, this.executable, {
      limits: this.#options.limits,
      transcript,
    }).judge(test);
    const text = readFileSync(transcript, "utf8");
    scratch.discard(transcript);
    return ruling.verdict === verdict ? excerptOfDialogue(text) : undefined;
  }

  async #check(run: TestRun): Promise<TestRun> {
    const { task, programs } = this.#jury;
    const ruling = run.ruling.verdict === "AC" ? await task.check(run.execution, run.test) : run.ruling;
    const giver = (programs.checker ?? programs.interactor)?.tool;
    return { ...run, ruling: this.#explain(holdToWorth(ruling, run.test, giver)) };
  }

  /** Its ruling is AC where only the output is left to check. */
  async #run(test: JudgeTest, limits: TestLimits, turn?: Turn): Promise<TestRun> {
    const execution = await this.#measure(test, limits, turn);
    const { measurement } = execution;
    const staticKiB = this.#jury.problem.policy.countsStaticMemory ? this.executable.staticKiB : undefined;
    const ownFault =
      classifyStaticData(staticKiB, limits) ??
      classify(measurement, limits, this.executable.ranOutOfMemory(measurement));
    const first = { test, execution, ruling: this.#jury.task.findFault(execution, ownFault) ?? { verdict: "AC" } };
    const other = await this.executable.secondTry?.(measurement, limits.memoryKiB);
    if (!other) return first;
    const second = await new SolutionRunner(this.#jury, other, this.#options).#run(test, limits, turn);
    // The second try saves memory and is slower. If it runs out of time, the real cause is still memory.
    const isStarved = first.ruling.verdict === "MLE" && second.ruling.verdict === "TLE";
    return isStarved ? first : { ...second, runtime: other.runtime };
  }

  async #measure(test: JudgeTest, limits: TestLimits, turn?: Turn): Promise<Execution> {
    const { overrun = MARGIN, transcript } = this.#options;
    const { timeMs, memoryKiB, outputBytes } = limits;
    const bounds = { cpuMs: timeMs * overrun, wallMs: timeMs * Math.max(2, overrun) + 1000, memoryKiB, outputBytes };
    const key = this.#jury.task.keyOf(test);
    const execute = async (alone: boolean): Promise<Measured> => {
      const { executable } = this;
      const spec: RunSpec = {
        ...executable.launch(memoryKiB),
        profile: "solution",
        ...executable.needs,
        limits: bounds,
      };
      const execution = { ...(await this.#jury.task.execute(spec, test, { ...turn, alone, transcript })), alone };
      if (isRepeatable(execution)) this.#runs.set(key, { ...execution, output: execution.output.hash });
      return execution;
    };
    const first = this.#recall(key, bounds) ?? (await execute(false));
    const { cpuMs, killedFor } = first.measurement;
    // Other programs on the machine can only add time, so only a run just over the limit is in doubt.
    const isNarrowMiss = !killedFor && cpuMs > timeMs && cpuMs <= timeMs * MARGIN;
    return isNarrowMiss && !first.alone ? execute(true) : first;
  }

  #recall(key: string, bounds: RunLimits): Measured | undefined {
    const stored = this.#runs.get(key);
    if (!stored) return undefined;
    const { killedFor, cpuMs, wallMs, outputBytes } = stored.measurement;
    // A stopped run gives only lower bounds, which decide nothing under looser limits.
    if (killedFor === "cpu" && cpuMs < bounds.cpuMs) return undefined;
    if (killedFor === "output" && outputBytes < bounds.outputBytes) return undefined;
    // Under tighter limits, a different limit may have stopped the run first.
    if (killedFor !== "output" && outputBytes > bounds.outputBytes) return undefined;
    if (wallMs > bounds.wallMs && cpuMs <= bounds.cpuMs) return undefined;
    const { blobs } = this.#jury.services.cache;
    const output = isIntact(blobs, stored.dialogue?.interactor) ? blobs.find(stored.output) : undefined;
    return output && { ...stored, output };
  }

  #explain(ruling: Ruling): Ruling {
    const { hint } = this.executable;
    return ruling.verdict === "WA" && hint ? { ...ruling, message: `${ruling.message}. ${hint}` } : ruling;
  }
}

export function outputLimit({ outputBytes }: Limits, { answer }: JudgeTest): number {
  return outputBytes ?? Math.max(DEFAULT_OUTPUT_BYTES, 2 * answer.size);
}

/** A run as reports show it. */
export function toResult({ test, execution, ruling: { place, ...ruling }, runtime, passes }: TestRun): TestResult {
  const { cpuMs, wallMs, memoryKiB, killedFor, stderr } = execution.measurement;
  const result: TestResult = { name: test.name, ...ruling, cpuMs, wallMs, memoryKiB };
  if (runtime) result.runtime = runtime;
  if (passes) result.passes = passes.length;
  if (killedFor && killedFor !== "rejected") result.stopped = true;
  if (ruling.verdict !== "AC") result.evidence = gatherEvidence(test, execution.output, stderr, place);
  // The answer may belong to a later pass than the one that failed.
  if (result.evidence && passes && !place) result.evidence.expected = "";
  return result;
}

/** A run that waited too long, or that something else ended, may give another result next time. */
function isRepeatable({ measurement, dialogue }: Execution): boolean {
  const wasInterrupted = measurement.killedFor === "wall" || measurement.killedFor === "cancelled";
  return !wasInterrupted && !killedFromOutside(measurement) && dialogue?.interactor.verdict !== "JE";
}
