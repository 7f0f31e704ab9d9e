import { setImmediate } from "node:timers/promises";
import { warnOfClosedTmp } from "../judge/jury/closed-tmp.ts";
import { createJury, type Jury, type JuryPrograms } from "../judge/jury/jury.ts";
import { JuryProgram } from "../judge/jury/program.ts";
import type { Compiled, Executable } from "../languages/executable.ts";
import { error, Refusal, type StageResult } from "../model/diagnostic.ts";
import type { JuryTool, Problem, Program } from "../model/problem.ts";
import type { Priority } from "../sandbox/spec.ts";
import type { Call } from "./engine.ts";

type Role = "tool" | "solution";

const DEFAULT_JURY_TIME_MS = 20_000;

/** A package's programs, each compiled once. */
export class PackagePrograms {
  readonly #call: Call;
  readonly #problem: Problem;
  readonly #sanitizeAll: boolean;
  readonly #compiled = new Map<string, Promise<Compiled>>();
  readonly #opened: JuryProgram[] = [];
  #compilesUnderWay = 0;

  constructor(call: Call, problem: Problem, sanitizeAll = false) {
    this.#call = call;
    this.#problem = problem;
    this.#sanitizeAll = sanitizeAll;
  }

  /** May be called early, to have the compile under way by the time it is needed. */
  compile(given: Program, role: Role, priority?: Priority): Promise<Compiled> {
    const { progress } = this.#call;
    const program = { ...given, sanitize: given.sanitize || this.#sanitizeAll };
    const key = [role, program.location, program.language, program.flags, program.sanitize].join("\0");
    const known = this.#compiled.get(key);
    if (known) return known;
    progress.expect("compile", 1);
    const compiled = this.#startCompile(program, role, priority).finally(() => progress.advance("compile"));
    // A compile that was started early may never be awaited, so its failure must not go unhandled.
    compiled.catch(() => {});
    this.#compiled.set(key, compiled);
    return compiled;
  }

  /** One of the package's own solutions is compiled as the package says. Anything else sees only itself. */
  compileSubmission(submission: Program, sanitize?: boolean): Promise<Compiled> {
    const { solutions, oracle } = this.#problem;
    const own = [...solutions, oracle].find((one) => one?.program.location === submission.location);
    if (own) return this.compile({ ...own.program, sanitize }, "solution");
    return this.#startCompile({ ...submission, sanitize }, "submission");
  }

  /** Queues the compiles that the tests wait for, ahead of any solution's. */
  startDataCompiles(toGenerate = this.#problem.plan): void {
    const { plan, validators, reference } = this.#problem;
    // The reference is needed last, but starts first: it compiles slowly, and the other processors would wait for it.
    if (reference && plan.some(({ answer }) => !answer)) this.compile(reference, "solution", "data-compile");
    for (const { input } of toGenerate)
      if (input.kind === "generate") this.compile(input.program, "tool", "data-compile");
    for (const { program } of validators) this.compile(program, "tool", "validator-compile");
    for (const [, { program }] of this.#juryTools()) this.compile(program, "tool", "checker-compile");
  }

  /**
   * Lets the compiles that are not cached start now. Cached steps never yield to the event loop, so they would all run
   * before those compiles otherwise.
   */
  async letCompilesStart(): Promise<void> {
    await setImmediate();
    if (this.#compilesUnderWay > 0) await this.#call.services.sandbox.protections();
  }

  /** For a program that the work cannot do without. */
  async require(program: Program, role: Role): Promise<StageResult<Executable>> {
    const compiled = await this.compile(program, role);
    if (compiled.kind === "ready") return { value: compiled.executable, diagnostics: [] };
    if (compiled.kind === "unavailable")
      throw new Refusal("missing-toolchain", compiled.message, { file: program.path });
    return { diagnostics: [error("compile-failed", `does not compile:\n${compiled.message}`, { file: program.path })] };
  }

  /** A generator or grader has no settings of its own. */
  async open(tool: Pick<JuryTool, "program"> & Partial<JuryTool>): Promise<StageResult<JuryProgram>> {
    const { value: executable, diagnostics } = await this.require(tool.program, "tool");
    if (!executable) return { diagnostics };
    const { services, progress } = this.#call;
    const closedTmp = await warnOfClosedTmp(services.sandbox, executable, tool.program.path);
    if (closedTmp) progress.warn(closedTmp);
    // A result that was cached without a /tmp must not be used once the program has a /tmp.
    const program = closedTmp ? { ...executable, id: `${executable.id} without /tmp` } : executable;
    const timeMs = (this.#problem.limits.juryMs ?? DEFAULT_JURY_TIME_MS) * Math.max(1, services.timeScale);
    const value = new JuryProgram(services, { convention: "testlib", args: [], ...tool }, program, timeMs);
    this.#opened.push(value);
    return { value, diagnostics };
  }

  async openJury(): Promise<StageResult<Jury>> {
    const programs: JuryPrograms = {};
    for (const [role, tool] of this.#juryTools()) {
      const { value, diagnostics } = await this.open(tool);
      if (!value) return { diagnostics };
      programs[role] = value;
    }
    return { value: createJury(this.#call.services, this.#problem, programs), diagnostics: [] };
  }

  /** Every file of the user's that went into a program compiled so far. */
  async sourceFiles(): Promise<Set<string>> {
    const compiled = await Promise.all(this.#compiled.values());
    return new Set(compiled.flatMap((result) => (result.kind === "ready" ? result.executable.sourceFiles : [])));
  }

  async close(): Promise<void> {
    await Promise.all(this.#opened.map((program) => program.close()));
  }

  #startCompile(program: Program, role: Role | "submission", priority?: Priority): Promise<Compiled> {
    this.#compilesUnderWay++;
    return this.#call.compiler
      .compile(program, role, this.#problem, { priority })
      .finally(() => this.#compilesUnderWay--);
  }

  #juryTools(): [keyof JuryPrograms, Pick<JuryTool, "program">][] {
    const { checker, interactor, scoring } = this.#problem;
    const tools: [keyof JuryPrograms, Pick<JuryTool, "program">][] = [];
    if (checker.kind === "program") tools.push(["checker", checker]);
    if (interactor) tools.push(["interactor", interactor]);
    if (scoring.kind === "graded" && scoring.grader) tools.push(["grader", { program: scoring.grader }]);
    return tools;
  }
}
