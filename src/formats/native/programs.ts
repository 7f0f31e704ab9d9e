import { dirname } from "node:path";
import picomatch from "picomatch";
import type { Origin } from "../../model/diagnostic.ts";
import { isUnknown } from "../../model/file-kinds.ts";
import type { ConstantValues, Program } from "../../model/problem.ts";
import { ctdProgram } from "../ctd/program.ts";
import type { Entry } from "../package-folder.ts";
import { normalPath } from "../paths.ts";
import { programsIn, toProgram } from "../programs.ts";
import { codeOf, syntaxOf } from "../source-code.ts";
import type { Config } from "./config.ts";
import { fillConstants } from "./constants.ts";
import type { ProgramSettings } from "./schema.ts";

interface ProgramRule {
  key: string;
  settings: ProgramSettings;
  matches(path: string): boolean;
  used: boolean;
}

const DEFINITION = /\b(define(?:Input|Generator|Checker|Interactor)) ?[(<]/;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bexport\s*\{[^}]{0,1000}\bdefault\b/;

/** Finds a package's programs, and gives each its settings from `programs`. */
export class Programs {
  readonly #config: Config;
  readonly #rules: ProgramRule[];
  readonly #made = new Map<string, Program>();
  /** By the name that the plan gives: thousands of entries may call one. */
  readonly #generators = new Map<string, Program>();

  constructor(config: Config, constants: ConstantValues) {
    this.#config = config;
    this.#rules = Object.entries(config.settings.programs).map(([key, written]) => {
      const flags = fillConstants(config.folder, written.flags ?? [], constants, config.at("programs", key, "flags"));
      const settings = { ...written, flags };
      const glob = normalPath(key);
      const isMatch = picomatch.scan(glob).isGlob ? picomatch(glob) : undefined;
      return { key, settings, matches: (path) => path === glob || isMatch?.(path) === true, used: false };
    });
  }

  /** A name that starts with "_" marks code that other programs import. */
  in(path: string): Entry[] {
    const { folder } = this.#config;
    const found = folder.leniently(() => programsIn(folder, path, (file) => this.#declares(file)), "broken-link");
    return found.value.filter((entry) => !entry.name.startsWith("_"));
  }

  of(entry: Entry): Program {
    let program = this.#made.get(entry.path);
    if (!program) {
      const language = this.setting(entry.path, "language")?.value;
      const flags = this.#matching(entry.path).flatMap((rule) => rule.settings.flags ?? []);
      const { folder } = this.#config;
      program = folder.leniently(() => toProgram(folder, entry), "broken-link").value;
      if (language) program.language = language;
      if (flags.length > 0) program.flags = flags;
      if (this.#isChecktestdata(entry) && !language) program = ctdProgram(folder, program) ?? program;
      this.#made.set(entry.path, program);
      this.#checkExport(entry);
    }
    return program;
  }

  named(path: string, role: string, where: Origin): Program | undefined {
    const entry = this.#config.folder.require(path, role, where);
    if (entry?.path === "") return this.#config.folder.error("invalid-value", `${role} needs a path`, where);
    return entry && this.of(entry);
  }

  /** Looked up in generators/, then from the root. */
  generator(written: string, where: Origin): Program | undefined {
    const program = this.#generators.get(written) ?? this.#findGenerator(written, where);
    if (program) this.#generators.set(written, program);
    return program;
  }

  #findGenerator(written: string, where: Origin): Program | undefined {
    const { folder } = this.#config;
    const entry = folder.find(`generators/${written}`, where) ?? folder.find(written, where);
    if (entry) return this.named(entry.path, "the generator", where);
    const known = this.in("generators").map(({ name }) => name);
    return folder.error(
      "missing-file",
      `the generator ${written} is not in generators/${folder.suggest(normalPath(written), known)}`,
      where,
    );
  }

  /** What the last matching key of `programs` sets, and where. */
  setting<Key extends keyof ProgramSettings>(
    path: string,
    key: Key,
  ): { value: NonNullable<ProgramSettings[Key]>; where: Origin } | undefined {
    const rule = this.#matching(path).findLast(({ settings }) => settings[key] !== undefined);
    const value = rule?.settings[key];
    return rule && value !== undefined ? { value, where: this.#config.at("programs", rule.key, key) } : undefined;
  }

  /** Call once all programs are found: a key that matched none is most often misspelt. */
  reportUnusedSettings(): void {
    const { folder, at } = this.#config;
    for (const { key } of this.#rules.filter((rule) => !rule.used)) {
      const where = at("programs", key);
      if (picomatch.scan(key).isGlob || folder.require(key, "the program", where)) {
        folder.warn("unused-setting", `${key} matches no program that the package uses`, where);
      }
    }
  }

  /** Without its default export a module runs as a script that does nothing, and so accepts everything. */
  #checkExport({ path }: Entry): void {
    if (path.startsWith("solutions/") || syntaxOf(path) !== "javascript") return;
    const { folder } = this.#config;
    const text = folder.peek(path);
    // The usual case, seen without the slow removal of comments and strings.
    const before = text.slice(0, Math.max(0, text.indexOf("\nexport default ")));
    if (before && before.lastIndexOf("/*") <= before.lastIndexOf("*/")) return;
    const code = codeOf(text, "javascript");
    const maker = DEFINITION.exec(code)?.[1];
    if (!maker || DEFAULT_EXPORT.test(code)) return;
    // A bundled script brings its own copy of the library, and runs the definition itself.
    if (new RegExp(`\\b(function|const|var) ${maker}\\b`).test(code)) return;
    folder.error("no-default-export", `its definition is never used; write "export default ${maker}(…)"`, {
      file: path,
    });
  }

  /** A package may bring a program of its own to run these. */
  #isChecktestdata({ path, isFolder }: Entry): boolean {
    const isOwn = Object.entries(this.#config.settings.languages).some(
      ([id, { extensions = [] }]) => id === "checktestdata" || extensions.some((ending) => /^\.?ctd$/i.test(ending)),
    );
    return !isFolder && !isOwn && /^validators\/.*\.ctd$/i.test(path);
  }

  /** problem.yaml gives the file, or its ending, a language. */
  #declares({ name, path }: Entry): boolean {
    const endings = Object.values(this.#config.settings.languages).flatMap(({ extensions = [] }) => extensions);
    if (endings.some((ending) => name.toLowerCase().endsWith(`.${ending.replace(/^\./, "").toLowerCase()}`)))
      return true;
    const isNamed = ({ settings, matches }: ProgramRule): boolean =>
      !!settings.language && [path, dirname(path)].some(matches);
    return isUnknown(name) && this.#rules.some(isNamed);
  }

  #matching(path: string): ProgramRule[] {
    const rules = this.#rules.filter((rule) => rule.matches(path));
    for (const rule of rules) rule.used = true;
    return rules;
  }
}
