import { digestKey } from "../cache/digest.ts";
import { type Memo, readPackage } from "../formats/read.ts";
import type { Engine } from "../judge/engine.ts";
import type { Jury, ReadyTool } from "../judge/jury.ts";
import { DEFAULT_JURY_TIME_MS, Tool } from "../judge/tool.ts";
import type { Compiled, Executable } from "../languages/executable.ts";
import { type Diagnostic, error, hasErrors, Refusal } from "../model/diagnostic.ts";
import type { JuryTool, Problem, Program } from "../model/problem.ts";
import type { Crowd } from "./crowd.ts";
import type { Progress } from "./progress.ts";
import type { Session, SessionOptions } from "./session.ts";

type Role = "tool" | "solution";

/** An open package: its problem, its programs compiled once each, and what was found wrong so far. */
export class Workshop {
  readonly engine: Engine;
  readonly options: SessionOptions;
  readonly crowd: Crowd;
  readonly progress: Progress;
  readonly problem: Problem;
  /** Added to between stages only, so that their order never depends on what finished first. */
  readonly diagnostics: Diagnostic[];
  readonly #compiled = new Map<string, Promise<Compiled>>();
  readonly #tools = new Map<string, Tool>();

  constructor({ engine, options, crowd }: Session, problem: Problem, diagnostics: Diagnostic[]) {
    this.engine = engine;
    this.options = options;
    this.crowd = crowd;
    this.progress = options.progress;
    this.problem = problem;
    this.diagnostics = diagnostics;
  }

  get failed(): boolean {
    return hasErrors(this.diagnostics);
  }

  /** May be called early, to have the compile under way by the time it is needed. */
  compile(given: Program, role: Role, priority = 0): Promise<Compiled> {
    const program = this.options.sanitizeJury ? { ...given, sanitize: true } : given;
    const key = programKey(program, role);
    const known = this.#compiled.get(key);
    if (known) return known;
    this.progress.expect("compile", 1);
    const compiled = this.engine.compiler.compile(program, role, this.problem, { priority });
    const done = (): void => this.progress.advance("compile");
    compiled.then(done, done);
    this.#compiled.set(key, compiled);
    return compiled;
  }

  /** A program that the work cannot do without. Undefined, with a diagnostic, where it does not compile. */
  async require(program: Program, role: Role): Promise<Executable | undefined> {
    const compiled = await this.compile(program, role);
    if (compiled.kind === "ready") return compiled.executable;
    if (compiled.kind === "unavailable")
      throw new Refusal("missing-toolchain", compiled.message, { file: program.path });
    if (!this.diagnostics.some(({ code, file }) => code === "compile-failed" && file === program.path)) {
      this.diagnostics.push(error("compile-failed", `does not compile:\n${compiled.message}`, { file: program.path }));
    }
    return undefined;
  }

  async tool(program: Program): Promise<Tool | undefined> {
    const executable = await this.require(program, "tool");
    if (!executable) return undefined;
    const key = programKey(program, "tool");
    const timeMs = (this.problem.limits.juryMs ?? DEFAULT_JURY_TIME_MS) * Math.max(1, this.engine.timeScale);
    const tool = this.#tools.get(key) ?? new Tool(this.engine, program, executable, timeMs);
    this.#tools.set(key, tool);
    return tool;
  }

  /** The programs that judging takes. */
  juryPrograms(): Program[] {
    const { checker, interactor, scoring } = this.problem;
    const grader = scoring.kind === "graded" ? scoring.grader : undefined;
    return [checker.kind === "program" && checker.program, interactor?.program, grader].filter((found) => !!found);
  }

  async jury(): Promise<Jury | undefined> {
    const { engine, problem } = this;
    const tools = new Map<Program, Tool>();
    for (const program of this.juryPrograms()) {
      const tool = await this.tool(program);
      if (!tool) return undefined;
      tools.set(program, tool);
    }
    const ready = <Given extends JuryTool>(given: Given): Given & ReadyTool => ({
      ...given,
      tool: tools.get(given.program) as Tool,
    });
    const { checker, interactor, scoring } = problem;
    return {
      engine,
      problem,
      checker: checker.kind === "program" ? ready(checker) : checker,
      interactor: interactor && ready(interactor),
      grader: scoring.kind === "graded" && scoring.grader ? tools.get(scoring.grader) : undefined,
    };
  }

  /** Every user's file that went into a program compiled so far. */
  async sourceFiles(): Promise<Set<string>> {
    const compiled = await Promise.all(this.#compiled.values());
    return new Set(compiled.flatMap((result) => (result.kind === "ready" ? result.executable.sourceFiles : [])));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#tools.values()].map((tool) => tool.close()));
  }
}

/** Reads a package and works on it. `work` is skipped, giving no result, where reading finds an error. */
export async function withWorkshop<Result>(
  session: Session,
  root: string,
  work: (workshop: Workshop) => Promise<Result>,
): Promise<{ result?: Result; diagnostics: Diagnostic[] }> {
  const { problem, diagnostics } = await readPackage(root, memoIn(session.engine));
  if (!problem || hasErrors(diagnostics)) return { diagnostics };
  const workshop = new Workshop(session, problem, [...diagnostics]);
  try {
    return { result: await work(workshop), diagnostics: workshop.diagnostics };
  } finally {
    await workshop.close();
  }
}

function memoIn({ cache }: Engine): Memo {
  return async <Value>(key: unknown[], compute: () => Promise<Value>): Promise<Value> => {
    const table = cache.table<Value>(["reading", digestKey(key)]);
    const stored = table.get("");
    if (stored !== undefined) return stored;
    const value = await compute();
    table.set("", value);
    return value;
  };
}

function programKey({ location, language, flags, sanitize = false }: Program, role: Role): string {
  return `${role}\0${location}\0${language}\0${flags}\0${sanitize}`;
}
