import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Settings } from "../../authoring/standalone/main.ts";
import { toJson } from "../../authoring/worker/wire.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import { commonFolder } from "../../formats/paths.ts";
import type { JuryProgram } from "../../judge/jury/program.ts";
import { findLanguage, hasScripts, languageOf } from "../../languages/catalog.ts";
import { chooseEntry } from "../../languages/entry.ts";
import { Rejection } from "../../languages/rejection.ts";
import { isDefinition, withDefinitions } from "../../languages/rows/python-definitions.ts";
import { scripts } from "../../languages/rows/scripts.ts";
import { gatherSources, includedFolder, type Sources } from "../../languages/sources.ts";
import type { Test } from "../../model/judgement.ts";
import type { ExportServices, PackedProgram, PackedTool } from "../../model/packed.ts";
import type { Program } from "../../model/problem.ts";
import { toolkitFile } from "../../model/toolkit.ts";
import type { OpenPackage } from "../open-package.ts";

type ProgramRole = "tool" | "solution";

const START = "if (require.main === module) ojpackStart();";
const SOURCE_MAP = "//# sourceMappingURL=";

/** Gathers each program with all that it pulls in. The TypeScript of a package of our own becomes bundled JavaScript. */
export class Packer {
  readonly #opened: OpenPackage;
  readonly #tests: Test[];
  readonly #warn: ExportServices["warn"];
  readonly #encoding: string | undefined;
  readonly #gathered = new Map<string, PackedProgram>();

  constructor(opened: OpenPackage, tests: Test[], warn: ExportServices["warn"], encoding?: string) {
    this.#opened = opened;
    this.#tests = tests;
    this.#warn = warn;
    this.#encoding = encoding;
  }

  sources(program: Program, role: ProgramRole): PackedProgram {
    const key = `${role} ${program.location}`;
    const packed = this.#gathered.get(key) ?? this.#gather(program, role);
    this.#gathered.set(key, packed);
    return packed;
  }

  /** Undefined, with a warning, where it cannot be read. */
  async solution(program: Program): Promise<PackedProgram | undefined> {
    const leaveOut = (cause: string): undefined => {
      this.#warn("solution-left-out", `is left out: ${cause}`, { file: program.path });
    };
    let packed: PackedProgram;
    try {
      packed = this.sources(program, "solution");
    } catch (cause) {
      if (cause instanceof Rejection) return leaveOut(cause.message);
      throw cause;
    }
    // A bundle would hold the grader too.
    if (!this.#needsBundling(packed) || includedFolder(this.#opened.problem, packed.language)) return packed;
    const compiled = await this.#opened.programs.compile(program, "solution");
    const bundle = compiled.kind === "ready" ? compiled.executable.bundle : undefined;
    if (!bundle) return leaveOut("it cannot be bundled");
    if (bundle.endsWith(".mjs")) return leaveOut("judges run JavaScript as CommonJS, which has no top-level await");
    return asScript(packed, "main.js", readFileSync(bundle));
  }

  async tool({ tool, executable }: JuryProgram, role: Settings["role"]): Promise<PackedTool> {
    const { program, convention, args, points, extraCredit, isFirstPassOnly, hasFreeAnswers } = tool;
    if (program.checktestdata !== undefined) {
      const file = asScript(program, "validator.ctd", Buffer.from(program.checktestdata));
      return { ...file, language: "checktestdata", convention: "testlib", args: [], isModule: true };
    }
    const packed = this.sources(program, "tool");
    const { bundle, isModule } = executable;
    const own = { convention, args, points, extraCredit, isFirstPassOnly, hasFreeAnswers };
    // A definition returns a fraction, whatever scale is stated.
    const asModule: Omit<PackedTool, keyof PackedProgram> = {
      convention: "testlib",
      args: [],
      isModule: true,
      extraCredit,
      isFirstPassOnly,
      points: points === "percent" || points === "absolute" ? undefined : points,
    };
    const exported = packed.language === "scripts" ? packed.files.get(`${role}.cjs`) : undefined;
    // A module that ojpack exported holds each test's constants, so its scripts and their arguments are not needed.
    if (exported?.includes(START) && !this.#opened.problem.passes)
      return { ...asScript(packed, `${role}.cjs`, exported), ...asModule };
    if (!bundle || !(isModule || this.#needsBundling(packed))) return { ...packed, ...own };
    const code = readFileSync(bundle, "utf8");
    const script = asScript(
      packed,
      role + posix.extname(bundle),
      Buffer.from(isModule ? this.#standAlone(code, role) : code),
    );
    return { ...script, ...(isModule ? asModule : own) };
  }

  #needsBundling({ language, files }: PackedProgram): boolean {
    return (
      language === "typescript" ||
      (language === "javascript" && (files.size > 1 || !this.#opened.problem.policy.foreignPrograms))
    );
  }

  #gather(program: Program, role: ProgramRole): PackedProgram {
    const { problem } = this.#opened;
    const id = role === "tool" && hasScripts(program) ? scripts.id : (languageOf(program, problem.languages) ?? "");
    const language = id === scripts.id ? scripts : findLanguage(id, problem.languages);
    const {
      files,
      units: all,
      entry: start,
      joined,
    } = language
      ? gatherSources({ program, role, problem, language, encoding: role === "tool" ? undefined : this.#encoding })
      : plainFiles(new PackageFolder(problem.root), program);
    const units = all.filter((path) => !joined.includes(path));
    const entry = joined.includes(start) ? chooseEntry(units, { ...program, joined: [] }, files) : start;
    const kept = [...files].filter(
      ([path]) => role === "tool" || !(joined.includes(path) || /(^|\/)(build|run)$/.test(path)),
    );
    const home = commonFolder(kept.map(([path]) => path));
    const within = (path: string): string => posix.relative(home, path);
    if (/^(python|pypy)/.test(id) && within(entry).includes("/")) {
      const message = "uses files outside its own folder, which a judge may not find; make it a folder that holds them";
      this.#warn("export-layout", message, { file: program.path });
    }
    const { standard, flags = [], command } = problem.languages[id] ?? {};
    const packed = {
      path: program.path,
      language: id === "python" && command === "pypy3" ? "pypy" : id,
      files: new Map(kept.map(([path, bytes]) => [within(path), bytes])),
      units: units.map(within),
      entry: within(entry),
      flags: [...(standard ? [`-std=${standard}`] : []), ...flags, ...(program.flags ?? [])],
    };
    const source = packed.files.get(packed.entry);
    if (!source || !/^(python|pypy)$/.test(id)) return packed;
    packed.files.set(packed.entry, withDefinitions(source, packed.flags));
    return { ...packed, flags: packed.flags.filter((flag) => !isDefinition(flag)) };
  }

  /** The bundle keeps its lines, for its source map, and loads itself again to get at its definition. */
  #standAlone(code: string, role: Settings["role"]): string {
    const { problem, services } = this.#opened;
    const own = problem.groups.filter(({ constants }) => Object.keys(constants).length > 0);
    const examples = role === "validator" ? problem.invalidExamples : [];
    const known = [
      ...this.#tests.map(({ input, group }) => [input.hash, group] as const),
      ...examples.map(({ location, group = "" }) => [services.cache.files.find(location)?.hash ?? "", group] as const),
    ];
    const settings: Settings = {
      role,
      constants: problem.constants,
      groups: Object.fromEntries(own.map(({ name, constants }) => [name, constants])),
      inputs: own.length > 0 ? Object.fromEntries(known.toReversed()) : {},
    };
    const library = readFileSync(toolkitFile("dist/standalone.cjs"), "utf8");
    const mapAt = code.lastIndexOf(SOURCE_MAP);
    return `${code.slice(0, mapAt).replace(/^(#!.*)?("use strict";)?/, `$2${START}`)}
function ojpackStart() {
const library = {};
((module) => {\n${library}})(library);
process.exit(library.exports.run(__filename, ${JSON.stringify(toJson(settings))}, process.argv.slice(2)));
}
${code.slice(mapAt)}`;
  }
}

function asScript({ path }: { path: string }, entry: string, code: Buffer): PackedProgram {
  return { path, language: "javascript", files: new Map([[entry, code]]), units: [entry], entry, flags: [] };
}

/** For a language that we know only by name. */
function plainFiles(folder: PackageFolder, program: Program): Pick<Sources, "files" | "units" | "entry" | "joined"> {
  const units = folder.find(program.path)?.isFolder
    ? folder.files(program.path).map(({ path }) => path)
    : [program.path];
  return {
    files: new Map(units.map((path) => [path, folder.bytes(path) ?? Buffer.alloc(0)])),
    units,
    entry: units[0] ?? "",
    joined: [],
  };
}
