import { join } from "node:path";
import type { Cache } from "../cache/cache.ts";
import { digest, digestKey } from "../cache/digest.ts";
import type { StoredFolder } from "../cache/folders.ts";
import type { LanguageSettings, Program } from "../model/problem.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Turn } from "../sandbox/spec.ts";
import { findLanguage, hasScripts, languageOf } from "./catalog.ts";
import type { Compiled, Executable } from "./executable.ts";
import { isFromAnotherJudge, languagesToTry, needsCPython } from "./foreign.ts";
import { type Language, type Order, type Product, Rejection, type Role } from "./language.ts";
import { PrecompiledHeaders } from "./precompiled-headers.ts";
import { readProgramFile } from "./program-files.ts";
import type { Surroundings } from "./reach.ts";
import { scripts } from "./rows/scripts.ts";
import { gatherSources, type Request, type Sources } from "./sources.ts";
import { firstLine, type Toolchain, Toolchains, Unavailable } from "./toolchains.ts";
import { Workspace } from "./workspace.ts";

export { languageOf } from "./catalog.ts";
export { surveyToolchains } from "./survey.ts";

const SANITIZED = { timeFactor: 4, memoryFactor: 3, extraKiB: 128 * 1024 };

const DATA_FOLDER = "ojpack-data";

const ENCODING_HINT = "The source is not UTF-8. If it prints GBK text or the like, pass --encoding gbk.";

interface Build {
  product: Product;
  stored: StoredFolder;
  folder: string;
}

export interface CompilerOptions {
  /** Of solutions and submissions that are not UTF-8. */
  encoding?: string;
}

/** Turns programs into executables, confined and through the cache. One serves a command, and any number of packages. */
export class Compiler {
  readonly #cache: Cache;
  readonly #sandbox: Sandbox;
  readonly #options: CompilerOptions;
  readonly #toolchains: Toolchains;
  readonly #headers: PrecompiledHeaders;
  readonly #underWay = new Map<string, Promise<Build>>();

  constructor(cache: Cache, sandbox: Sandbox, options: CompilerOptions = {}) {
    this.#cache = cache;
    this.#sandbox = sandbox;
    this.#options = options;
    this.#toolchains = new Toolchains(cache);
    this.#headers = new PrecompiledHeaders(cache, sandbox.jobs);
  }

  async compile(program: Program, role: Role, problem: Surroundings, turn?: Turn): Promise<Compiled> {
    const id = role === "tool" && hasScripts(program) ? scripts.id : languageOf(program, problem.languages);
    if (!id || (id === scripts.id && role !== "tool")) {
      return { kind: "unknown", message: `${program.path} is not a program in any known language.` };
    }
    const [first = id, fallback] = languagesToTry(id, role, problem);
    const compiled = await this.#compileAs(first, program, role, problem, turn);
    const serves = compiled.kind === "ready" && !(fallback && needsCPython(compiled.executable));
    return serves || !fallback ? compiled : this.#compileAs(fallback, program, role, problem, turn);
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
      return { kind: "ready", executable: await this.#executable(request, sources, toolchain, settings, turn) };
    } catch (cause) {
      if (cause instanceof Rejection) {
        return { kind: "rejected", language: id, message: sources?.rename(cause.message) ?? cause.message };
      }
      if (!(cause instanceof Unavailable)) throw cause;
      const message = `${language.name} is not available: ${cause.message}. ${language.toolchain.hint}`;
      return { kind: "unavailable", language: id, message };
    }
  }

  #findToolchain({ id, toolchain: recipe }: Language, settings: LanguageSettings, turn?: Turn): Promise<Toolchain> {
    const name = settings.run || settings.compile ? undefined : settings.command;
    if (!name) return this.#toolchains.find(id, recipe);
    if (recipe.commands.includes(name)) return this.#toolchains.find(id, { ...recipe, commands: [name] });
    const runConfined = (argv: string[], read: string[]): Promise<string> =>
      new Workspace(this.#cache, this.#sandbox, read, turn)
        .use((workspace) => workspace.run(argv, { limits: { cpuMs: 10_000, wallMs: 10_000 } }))
        .catch((cause: unknown) => {
          if (!(cause instanceof Rejection)) throw cause;
          throw new Unavailable(`${name} does not work in the sandbox: ${firstLine(cause.message)}`);
        });
    return this.#toolchains.find(id, recipe, { name, runConfined });
  }

  async #executable(
    { program, role, problem, language }: Request,
    sources: Sources,
    toolchain: Toolchain,
    settings: LanguageSettings,
    turn?: Turn,
  ): Promise<Executable> {
    const { units, entry, mainClass, isFolder, searched, data, forks } = sources;
    const flags = [...(settings.flags ?? []), ...(program.flags ?? [])];
    const sanitize = Boolean(program.sanitize && language.supportsSanitizers);
    const order: Order = {
      ...{ units, entry, mainClass, isFolder, searched, flags, sanitize, standard: settings.standard },
      foreign: isFromAnotherJudge(role, problem),
      // Once their files are gathered, the two compile alike.
      role: role === "submission" ? "solution" : role,
    };
    const { product, stored, folder } = await this.#build(language, toolchain, order, sources, turn);
    const built = { folder, entry: product.entry, toolchain, flags, sanitize };
    const start = language.launch({ ...built, folder: "/", entry: product.fingerprint ? "" : built.entry }, 2 ** 18);
    const { timeFactor = 1, memoryFactor = 1 } = settings;
    const slack = sanitize ? SANITIZED : { timeFactor: 1, memoryFactor: 1, extraKiB: 0 };
    return {
      id: digestKey([
        (data.size === 0 && product.fingerprint) || stored.hash,
        forks,
        start,
        language.standalone || toolchain.id,
      ]),
      language: language.id,
      runtime: language.namesRuntime ? toolchain.version : undefined,
      hint: role !== "tool" && sources.hasOtherEncoding ? ENCODING_HINT : undefined,
      launch: (memoryKiB) => language.launch(built, memoryKiB),
      needs: { ...(forks && { profile: "tool" }), ...(data.size > 0 && { cwd: join(folder, DATA_FOLDER) }) },
      ranOutOfMemory: ({ exitCode, stderr }) => exitCode !== 0 && (language.outOfMemory?.test(stderr) ?? false),
      scale: ({ timeMs, memoryKiB }) => ({
        timeMs: Math.round(timeMs * timeFactor * slack.timeFactor),
        memoryKiB: Math.round(memoryKiB * memoryFactor * slack.memoryFactor) + slack.extraKiB,
      }),
      bundle: product.bundle && join(folder, product.entry),
      isModule: product.bundle === "module",
      sourceFiles: sources.locations,
    };
  }

  /** A failure is never remembered: a header that is installed later, or a freed disk, would not change the key. */
  #build(
    language: Language,
    toolchain: Toolchain,
    order: Order,
    { files, data }: Sources,
    turn?: Turn,
  ): Promise<Build> {
    const wanted = [...files.values()].flatMap((bytes) => Object.entries(language.library?.(String(bytes)) ?? {}));
    const library = [...new Map(wanted)].map(([name, location]) => [name, readProgramFile(location, name)] as const);
    const hashes = [...files, ...library].map(([name, bytes]) => [name, digest(bytes)]);
    const key = digestKey([language.id, toolchain.id, order, hashes, [...data.keys()]]);
    const known = this.#cache.table<Omit<Build, "folder">>(["compile", key.slice(0, 2)]);
    const remembered = known.get(key);
    const folder = remembered && this.#cache.folders.find(remembered.stored);
    if (folder) return Promise.resolve({ ...remembered, folder });

    const work = async (workspace: Workspace): Promise<Build> => {
      workspace.write(workspace.source, files);
      workspace.write(workspace.root, library);
      const job = { ...order, files, toolchain, workspace, cache: this.#cache, headers: this.#headers };
      const product = await language.build(job);
      workspace.write(join(workspace.output, DATA_FOLDER), data);
      const { stored, location } = this.#cache.folders.adopt(workspace.output);
      known.set(key, { product, stored });
      return { product, stored, folder: location };
    };
    const build =
      this.#underWay.get(key) ??
      new Workspace(this.#cache, this.#sandbox, toolchain.read, turn)
        .use(work)
        .finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, build);
    return build;
  }
}
