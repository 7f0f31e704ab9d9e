import { digestKey } from "../cache/digest.ts";
import type { Table } from "../cache/table.ts";
import type { Executable } from "../languages/executable.ts";
import type { TestResult } from "../model/judgement.ts";
import type { RunLimits } from "../sandbox/spec.ts";
import { check } from "./check.ts";
import { classify, killedFromOutside, type Ruling, type TestLimits } from "./classify.ts";
import { holdToWorth } from "./conventions.ts";
import { gatherEvidence } from "./evidence.ts";
import { type Execution, execute } from "./execute.ts";
import type { Cancellation } from "./in-order.ts";
import { type JudgeTest, type Jury, outputLimit } from "./jury.ts";
import { Pace } from "./pace.ts";

/** A run may pass its time limit by this factor. One that ends in that margin is measured again, alone. */
const MARGIN = 1.2;

export interface ContestantOptions {
  /** Before the language's factors. */
  limits: { timeMs: number; memoryKiB: number };
  /** Neither use nor leave measurements in the cache. */
  anew?: boolean;
  /** How far past its time limit a run may go on, to learn how slow it is. */
  overrun?: number;
  transcript?: string;
  /** This is a second run of each test, whose results are kept apart from the first. */
  repeat?: boolean;
}

type Stored = Omit<Execution, "output"> & { output: string; alone?: boolean };

/** A compiled solution on one problem: runs it, remembers the measurements, and draws verdicts from them. */
export class Contestant {
  readonly limits: { timeMs: number; memoryKiB: number };
  readonly executable: Executable;
  readonly pace = new Pace();
  readonly #jury: Jury;
  readonly #options: ContestantOptions;
  /** By input, so a test that a package repeats in several groups runs once. */
  readonly #measured: Table<Stored> | Map<string, Stored>;

  constructor(jury: Jury, executable: Executable, options: ContestantOptions) {
    this.#jury = jury;
    this.executable = executable;
    this.#options = options;
    this.limits = executable.scale({ ...options.limits, timeMs: options.limits.timeMs * jury.engine.timeScale });
    const { engine, problem, interactor } = jury;
    const partner = interactor && [
      interactor.tool.executable.id,
      interactor.convention,
      interactor.args,
      interactor.points,
      interactor.extraCredit,
    ];
    const family = ["run", executable.id, engine.machine, this.limits.memoryKiB, problem.io, partner, options.repeat];
    this.#measured = options.anew ? new Map() : engine.cache.table(family, { blank: engine.retime });
  }

  async judge(test: JudgeTest, cancellation?: Cancellation): Promise<TestResult> {
    const limits = { ...this.limits, outputBytes: outputLimit(this.#jury.problem, test.answer) };
    const execution = await this.run(test, limits, cancellation);
    return this.report(test, execution, await this.rule(test, execution, limits));
  }

  async run(
    test: JudgeTest,
    limits: TestLimits,
    cancellation?: Cancellation,
  ): Promise<Execution & { runtime?: string }> {
    const bounds = {
      cpuMs: limits.timeMs * (this.#options.overrun ?? MARGIN),
      wallMs: Math.max(2, this.#options.overrun ?? 0) * limits.timeMs + 1000,
      memoryKiB: limits.memoryKiB,
      outputBytes: limits.outputBytes,
    };
    const key = this.#jury.interactor
      ? digestKey([test.input.hash, test.answer.hash, test.constants, test.checkerArgs])
      : test.input.hash;
    const measure = async (alone: boolean): Promise<Execution & { alone: boolean }> => {
      const turn = {
        alone,
        brief: this.pace.brief,
        signal: cancellation?.signal,
        transcript: this.#options.transcript,
      };
      const execution = { ...(await execute(this.#jury, this.executable, test, bounds, turn)), alone };
      this.pace.learn(execution.measurement);
      this.#remember(key, execution);
      return execution;
    };
    const first = this.#recall(key, bounds) ?? (await measure(false));
    const { cpuMs, killedFor } = first.measurement;
    // Neighbours on the machine only ever add time, so only a narrow miss is in doubt.
    const narrowMiss = !killedFor && cpuMs > limits.timeMs && cpuMs <= limits.timeMs * MARGIN;
    const execution = narrowMiss && !first.alone ? await measure(true) : first;
    const other = await this.executable.secondTry?.(execution.measurement, limits.memoryKiB);
    if (!other) return execution;
    const second = await new Contestant(this.#jury, other, this.#options).run(test, limits, cancellation);
    // Collecting garbage all the time is slow, and the lack of memory is then the cause.
    const thrashed = this.fault(execution, limits)?.verdict === "MLE" && this.fault(second, limits)?.verdict === "TLE";
    return thrashed ? execution : { ...second, runtime: other.runtime };
  }

  /** Why a run fails whatever it printed. In an interaction, a fault that the other side caused is not its own. */
  fault({ measurement, dialogue }: Execution, limits: TestLimits): Ruling | undefined {
    const said = dialogue?.interactor;
    const rejectedFirst = said?.verdict === "WA" && dialogue?.endedFirst === "interactor" && !said.fraction;
    if (said?.verdict === "JE" || said?.verdict === "TLE" || rejectedFirst || measurement.killedFor === "rejected")
      return said;
    const outOfMemory = measurement.exitCode !== 0 && this.executable.ranOutOfMemory(measurement);
    const fault = classify(measurement, limits, outOfMemory);
    const bothWaited = fault && dialogue && measurement.killedFor === "wall";
    if (bothWaited) return { ...fault, message: `${fault.message}; does it flush its output after each line?` };
    return fault ?? (said?.verdict === "AC" ? undefined : said);
  }

  async rule(test: JudgeTest, execution: Execution, limits: TestLimits): Promise<Ruling> {
    return holdToWorth(await this.#rule(test, execution, limits), test, this.#jury);
  }

  async #rule(test: JudgeTest, execution: Execution, limits: TestLimits): Promise<Ruling> {
    const fault = this.fault(execution, limits);
    if (fault) return fault;
    // Beside a built-in checker, the interactor's word stands unless it wrote a file that differs from the answer.
    const said = this.#jury.checker.kind === "builtin" ? execution.dialogue?.interactor : undefined;
    if (said && execution.output.size === 0) return said;
    const ruling = await check(this.#jury, test, execution.output);
    if (said && ruling.verdict === "AC") return said;
    const named = this.#jury.problem.io.output;
    const unwritten = ruling.verdict === "WA" && execution.missingOutput && named;
    return unwritten ? { verdict: "WA", message: `did not write ${named}` } : ruling;
  }

  report(
    test: JudgeTest,
    { measurement, output, runtime }: Execution & { runtime?: string },
    { place, ...ruling }: Ruling,
  ): TestResult {
    const { cpuMs, wallMs, memoryKiB, killedFor, stderr } = measurement;
    const result: TestResult = { name: test.name, ...ruling, cpuMs, wallMs, memoryKiB };
    if (runtime) result.runtime = runtime;
    if (ruling.verdict === "WA" && this.executable.hint) result.message = `${ruling.message}. ${this.executable.hint}`;
    if (killedFor && killedFor !== "rejected") result.stopped = true;
    if (ruling.verdict !== "AC") result.evidence = gatherEvidence(test, output, stderr, place);
    return result;
  }

  #remember(key: string, execution: Execution): void {
    const { measurement, dialogue } = execution;
    const interrupted = measurement.killedFor === "wall" || measurement.killedFor === "cancelled";
    if (interrupted || killedFromOutside(measurement) || dialogue?.interactor.verdict === "JE") return;
    const stored = { ...execution, output: execution.output.hash };
    this.#measured.set(key, stored);
  }

  #recall(key: string, bounds: RunLimits): (Execution & { alone?: boolean }) | undefined {
    const stored = this.#measured.get(key);
    if (!stored) return undefined;
    const { killedFor, cpuMs, wallMs, outputBytes } = stored.measurement;
    // A stopped run gives only lower bounds, which decide nothing under looser limits.
    if (killedFor === "cpu" && cpuMs < bounds.cpuMs) return undefined;
    if (killedFor === "output" && outputBytes < bounds.outputBytes) return undefined;
    // Under tighter limits, another one may stop it first.
    if (killedFor !== "output" && outputBytes > bounds.outputBytes) return undefined;
    if (wallMs > bounds.wallMs && cpuMs <= bounds.cpuMs) return undefined;
    const output = this.#jury.engine.cache.blobs.find(stored.output);
    return output && { ...stored, output };
  }
}
