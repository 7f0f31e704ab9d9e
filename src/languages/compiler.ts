import { join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { digestKey } from "../cache/digest.ts";
import type { LanguageSettings, Program } from "../model/problem.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Turn } from "../sandbox/spec.ts";
import { Builds, DATA_FOLDER } from "./builds.ts";
import { findLanguage, hasScripts, languageOf } from "./catalog.ts";
import { type Compiled, type Executable, tookMoreThan } from "./executable.ts";
import { isFromAnotherJudge, prefersPyPy, withPyPyIfItServes } from "./foreign.ts";
import { BrokenGrader, buildGrader } from "./graders.ts";
import type { BuiltProgram, CompileSettings, Language, Role } from "./language.ts";
import type { PrecompiledHeaders } from "./precompiled-headers.ts";
import type { Surroundings } from "./reach.ts";
import { Rejection } from "./rejection.ts";
import { scripts } from "./rows/scripts.ts";
import { gatherSources, includedFolder, type SourceRequest, type Sources } from "./sources.ts";
import { type SurveyedToolchain, surveyToolchains } from "./survey.ts";
import { firstLine, type Toolchain, Toolchains, Unavailable } from "./toolchains.ts";
import { BrokenToolchain, Trials } from "./trials.ts";

export { languageOf } from "./catalog.ts";

const SANITIZED = { timeFactor: 4, memoryFactor: 3, extraKiB: 128 * 1024 };

const ENCODING_HINT = "The source is not UTF-8. If it prints GBK text or the like, pass --encoding gbk.";

export interface CompilerOptions {
  /** The encoding of solutions and submissions that are not UTF-8. */
  encoding?: string;
  /** Shared with other compilers, so that a header is made once. */
  headers?: PrecompiledHeaders;
}

/** Turns programs into executables, confined and through the cache. One serves a command, and any number of packages. */
export class Compiler {
  readonly #options: CompilerOptions;
  readonly #toolchains: Toolchains;
  readonly #builds: Builds;
  readonly #trials: Trials;

  constructor(cache: Cache, sandbox: Sandbox, options: CompilerOptions = {}) {
    this.#options = options;
    this.#toolchains = new Toolchains(cache);
    this.#builds = new Builds(cache, sandbox, options.headers);
    this.#trials = new Trials(cache, this.#builds);
  }

  async compile(program: Program, role: Role, problem: Surroundings, turn?: Turn): Promise<Compiled> {
    const id = role === "tool" && hasScripts(program) ? scripts.id : languageOf(program, problem.languages);
    if (!id || (id === scripts.id && role !== "tool")) {
      return { kind: "unknown", message: `${program.path} is not a program in any known language.` };
    }
    if (role !== "tool" && problem.needsGrader && !includedFolder(problem, id)) {
      const offered = Object.keys(problem.solutionIncludes).join(", ");
      return { kind: "unknown", message: `this problem has no grader for ${id}; it has one for ${offered}.` };
    }
    const compileAs = (id: string): Promise<Compiled> => this.#compileAs(id, program, role, problem, turn);
    return prefersPyPy(id, role, problem) ? withPyPyIfItServes(compileAs) : compileAs(id);
  }

  /** Every language's toolchain. With `tryEach`, one counts only if it builds and runs a trivial program. */
  survey(tryEach: boolean): Promise<SurveyedToolchain[]> {
    return surveyToolchains(this.#toolchains, tryEach ? this.#trials : undefined);
  }

  async #compileAs(id: string, program: Program, role: Role, problem: Surroundings, turn?: Turn): Promise<Compiled> {
    const language = id === scripts.id ? scripts : findLanguage(id, problem.languages);
    if (!language) {
      const message = `ojpack has no compiler for ${id}. Define one under "languages" in problem.yaml.`;
      return { kind: "unavailable", language: id, message };
    }
    const encoding = role === "tool" ? undefined : this.#options.encoding;
    let sources: Sources | undefined;
    try {
      const settings = problem.languages[id] ?? {};
      const toolchain = await this.#findToolchain(language, settings, turn);
      const request = { program, role, problem, language, encoding };
      sources = gatherSources(request);
      const [executable] = await Promise.all([
        this.#executable(request, sources, toolchain, settings, turn).catch(async (cause: unknown) => {
          if (cause instanceof Rejection) await this.#trials.check(language, toolchain, settings, turn);
          throw cause;
        }),
        this.#trials.checkBeforeFirstUse(language, toolchain, turn),
      ]);
      return { kind: "ready", executable };
    } catch (cause) {
      if (cause instanceof BrokenGrader) return cause.asCompiled(id, role);
      if (cause instanceof Rejection) {
        return { kind: "rejected", language: id, message: sources?.rename(cause.message) ?? cause.message };
      }
      if (!(cause instanceof Unavailable)) throw cause;
      const advice = cause instanceof BrokenToolchain ? "" : `. ${language.toolchain.hint}`;
      const message = `${language.name} is not available: ${cause.message}${advice}`;
      return { kind: "unavailable", language: id, message };
    }
  }

  #findToolchain({ id, toolchain: recipe }: Language, settings: LanguageSettings, turn?: Turn): Promise<Toolchain> {
    const name = settings.run || settings.compile ? undefined : settings.command;
    if (!name) return this.#toolchains.find(id, recipe);
    if (recipe.commands.includes(name)) return this.#toolchains.find(id, { ...recipe, commands: [name] });
    const runConfined = (argv: string[], read: string[]): Promise<string> =>
      this.#builds
        .workspace(read, turn)
        .use((workspace) => workspace.run(argv, { limits: { cpuMs: 10_000, wallMs: 10_000 } }))
        .catch((cause: unknown) => {
          if (!(cause instanceof Rejection)) throw cause;
          throw new Unavailable(`${name} does not work in the sandbox: ${firstLine(cause.message)}`);
        });
    return this.#toolchains.find(id, recipe, { name, runConfined });
  }

  async #executable(
    { program, role, problem, language }: SourceRequest,
    sources: Sources,
    toolchain: Toolchain,
    settings: LanguageSettings,
    turn?: Turn,
  ): Promise<Executable> {
    const { units, entry, mainClass, isFolder, searched, secretUnits, files, data, forks } = sources;
    const flags = [
      ...((role !== "tool" && settings.solutionFlags) || []),
      ...(settings.flags ?? []),
      ...(program.flags ?? []),
    ];
    const sanitize = Boolean(program.sanitize && language.supportsSanitizers);
    const order: CompileSettings = {
      units,
      entry,
      mainClass,
      isFolder,
      searched,
      secretUnits,
      flags,
      sanitize,
      standard: settings.standard,
      foreign: isFromAnotherJudge(role, problem),
      // Submissions and solutions are compiled in the same way, so they share cached builds.
      role: role === "submission" ? "solution" : role,
    };
    const plan = { language, toolchain, order, files, data };
    const grader = await buildGrader(this.#builds, plan, sources.grader, turn);
    const { product, stored, folder } = await this.#builds.get({ ...plan, grader }, turn);
    const { timeFactor = 1, memoryFactor = 1 } = settings;
    const slack = sanitize ? SANITIZED : { timeFactor: 1, memoryFactor: 1, extraKiB: 0 };
    const startedAs = (built: BuiltProgram): Executable => ({
      id: digestKey([
        (data.size === 0 && product.fingerprint) || stored.hash,
        forks,
        language.launch({ ...built, folder: "/", entry: product.fingerprint ? "" : built.entry }, 2 ** 18),
        language.standalone || toolchain.id,
        this.#builds.stateOf(product.loaded),
      ]),
      language: language.id,
      runtime: language.namesRuntime ? toolchain.version : undefined,
      lacks: product.lacks,
      staticKiB: product.staticKiB,
      hint: role !== "tool" && sources.hasOtherEncoding ? ENCODING_HINT : undefined,
      launch: (memoryKiB) => language.launch(built, memoryKiB),
      needs: { profile: forks ? "tool" : "solution", cwd: data.size > 0 ? join(folder, DATA_FOLDER) : undefined },
      ranOutOfMemory: ({ exitCode, stderr }) => exitCode !== 0 && (language.outOfMemory?.test(stderr) ?? false),
      scale: ({ timeMs, memoryKiB }) => ({
        timeMs: Math.round(timeMs * timeFactor * slack.timeFactor),
        memoryKiB: Math.round(memoryKiB * memoryFactor * slack.memoryFactor) + slack.extraKiB,
      }),
      bundle: product.bundle && join(folder, product.entry),
      isModule: product.bundle === "module",
      sourceFiles: sources.locations,
      compiledFiles: files,
    });
    const built = { folder, entry: product.entry, toolchain, flags, sanitize };
    if (!language.canSaveMemory) return startedAs(built);
    return {
      ...startedAs(built),
      secondTry: async (failed, memoryKiB) =>
        tookMoreThan(failed, memoryKiB) ? startedAs({ ...built, savesMemory: true }) : undefined,
    };
  }
}
