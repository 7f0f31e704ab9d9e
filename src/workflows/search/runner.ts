import { Cache } from "../../cache/cache.ts";
import { type Perishable, Steps } from "../../cache/steps.ts";
import { Table } from "../../cache/table.ts";
import { answerIsAnOutput, check } from "../../judge/check.ts";
import type { Ruling } from "../../judge/classify.ts";
import { Contestant } from "../../judge/contestant.ts";
import type { Engine } from "../../judge/engine.ts";
import { excerpt } from "../../judge/excerpt.ts";
import type { Execution } from "../../judge/execute.ts";
import { type JudgeTest, type Jury, outputLimit, type ReadyTool } from "../../judge/jury.ts";
import { MAX_DATA_BYTES, Tool } from "../../judge/tool.ts";
import type { Executable } from "../../languages/executable.ts";
import { type Diagnostic, warning } from "../../model/diagnostic.ts";
import type { Limits } from "../../model/problem.ts";
import { Gate } from "../data/validation.ts";
import type { Courtroom } from "../judging/courtroom.ts";
import type { Workshop } from "../workshop.ts";
import type { Candidate } from "./candidate.ts";
import type { Clock } from "./clock.ts";

/** One run of a solution, and the ruling on it. */
export interface JudgedRun {
  test: JudgeTest;
  execution: Execution;
  ruling: Ruling;
}

/** Validates, answers and judges inputs under a clock, and leaves nothing of them in the cache. */
export class SearchRunner {
  readonly clock: Clock;
  readonly gate: Gate;
  /** Its cache is a scratch folder. */
  readonly engine: Engine;
  readonly #sharedEngine: Engine;
  readonly #jury: Jury;
  /** By code and file; shared with its forks. */
  #warnings = new Map<string, Diagnostic>();

  static open(workshop: Workshop, { jury, data }: Courtroom, clock: Clock): SearchRunner {
    const uncached = <Ready extends ReadyTool>(ready: Ready): Ready => ({
      ...ready,
      tool: new UncachedTool(jury.engine, ready.tool),
    });
    const checker = jury.checker.kind === "program" ? uncached(jury.checker) : jury.checker;
    return new SearchRunner(
      jury.engine,
      { ...jury, checker },
      new Gate(workshop, data.gate.validators.map(uncached)),
      clock,
    );
  }

  private constructor(sharedEngine: Engine, jury: Jury, gate: Gate, clock: Clock) {
    this.clock = clock;
    this.gate = gate;
    this.engine = { ...sharedEngine, cache: new Cache(sharedEngine.cache.scratch.folder()) };
    this.#sharedEngine = sharedEngine;
    this.#jury = { ...jury, engine: this.engine };
  }

  /** A runner with files of its own. They last until it is discarded, or the command ends. */
  fork(clock = this.clock): SearchRunner {
    const fork = new SearchRunner(this.#sharedEngine, this.#jury, this.gate, clock);
    fork.#warnings = this.#warnings;
    return fork;
  }

  /** A search meets one fault again and again, so only the first of its kind is kept. */
  warn(warning: Diagnostic): void {
    const key = `${warning.code} ${warning.file}`;
    if (!this.#warnings.has(key)) this.#warnings.set(key, warning);
  }

  get warnings(): Diagnostic[] {
    return [...this.#warnings.values()];
  }

  discard(): void {
    this.#sharedEngine.cache.scratch.discard(this.engine.cache.root);
  }

  /** `author` is a grammar that made the input, so it already follows its own group's rules. */
  async isValid({ input, context }: Candidate, author?: ReadyTool): Promise<boolean> {
    for (const rules of context.rules) {
      for (const validator of this.gate.validators) {
        if (validator === author && rules === context.rules[0]) continue;
        this.clock.check();
        if ((await this.gate.ask(validator, input, rules)).kind !== "valid") return false;
      }
    }
    return true;
  }

  /** Makes a test of a candidate, with a trusted solution's output as its answer. Usable where the ruling is AC. */
  async answer(solver: Executable, { input, context }: Candidate, limits: Limits): Promise<JudgedRun> {
    const { rules, ...judging } = context;
    const answer = this.engine.cache.blobs.put("");
    const draft = { ...judging, name: "search", input, answer, constants: rules[0].constants };
    const { execution, fault } = await this.#run(solver, draft, limits, limits.outputBytes ?? MAX_DATA_BYTES);
    const unwritten = execution.missingOutput && !this.#jury.interactor && this.#jury.problem.io.output;
    const ruling: Ruling =
      fault ?? (unwritten ? { verdict: "WA", message: `did not write ${unwritten}` } : { verdict: "AC" });
    return { test: { ...draft, answer: execution.output }, execution, ruling };
  }

  /** The verdict that `ojpack judge` gives. */
  async judge(solution: Executable, test: JudgeTest, limits: Limits): Promise<JudgedRun> {
    const { execution, rule } = await this.#run(solution, test, limits, outputLimit(this.#jury.problem, test.answer));
    return { test, execution, ruling: await rule() };
  }

  /** An ICPC package's answers may hold more than an output does, so a solution's output may not serve as one. */
  async acceptsOwnAnswer(test: JudgeTest): Promise<boolean> {
    if (this.#jury.checker.kind === "builtin") return true;
    const { verdict, message } = await check(this.#jury, test, test.answer);
    if (verdict === "AC") return true;
    const cause = `the checker does not accept a trusted solution's output as the answer to this input (${verdict}: ${message})`;
    this.warn(warning("unusable-answer", `${cause}, so the input was skipped:\n${excerpt(test.input)}`));
    return false;
  }

  /** Whether a failure on a new input might come from its answer file, which a solution wrote or which is empty. */
  async blamesAnswer({ test, ruling }: JudgedRun): Promise<boolean> {
    // Where answers are plain outputs, JE is a real fault of the checker or the reference.
    const isInDoubt = ruling.verdict === "WA" || (ruling.verdict === "JE" && !answerIsAnOutput(this.#jury));
    return isInDoubt && !(await this.acceptsOwnAnswer(test));
  }

  get usesStreams(): boolean {
    const { io, interactor } = this.#jury.problem;
    return !interactor && !io.input && !io.output;
  }

  async #run(
    executable: Executable,
    test: JudgeTest,
    limits: Limits,
    outputBytes: number,
  ): Promise<{ execution: Execution; fault?: Ruling; rule(): Promise<Ruling> }> {
    this.clock.check();
    const contestant = new Contestant(this.#jury, executable, { limits, anew: true });
    const bounds = { ...contestant.limits, outputBytes };
    const execution = await contestant.run(test, bounds, this.clock);
    this.clock.check();
    return {
      execution,
      fault: contestant.fault(execution, bounds),
      rule: () => contestant.rule(test, execution, bounds),
    };
  }
}

/** Shares a tool's processes, but remembers none of its results. */
class UncachedTool extends Tool {
  readonly #original: Tool;

  constructor(engine: Engine, original: Tool) {
    super(engine, original.program, original.executable, original.timeMs);
    this.#original = original;
  }

  override steps<Value extends Perishable>(): Steps<Value> {
    return new Steps(new Table<Value>("", true));
  }

  override worker(): ReturnType<Tool["worker"]> {
    return this.#original.worker();
  }
}
