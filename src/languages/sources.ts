import { isUtf8 } from "node:buffer";
import { realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isProgramPart } from "../model/file-kinds.ts";
import type { FunctionGrader, Program, SolutionInclude } from "../model/problem.ts";
import { chooseDriver, chooseEntry } from "./entry.ts";
import type { CompileSettings, Language, Role } from "./language.ts";
import { endingOf, hasEnding, isInside, listFiles, lookUp, readProgramFile } from "./program-files.ts";
import { isInPackage, type Reach, reachOf, type Surroundings } from "./reach.ts";
import { Rejection } from "./rejection.ts";
import { asPattern, cleanSource, substitute } from "./source-text.ts";

const MAX_PROGRAM_MB = 64;

/**
 * A program with all that it pulls in. The compiler sees a copy of these bytes and nothing else of the user's, so
 * their hashes are a complete cache key.
 */
export interface Sources
  extends Pick<CompileSettings, "units" | "entry" | "mainClass" | "isFolder" | "searched" | "secretUnits"> {
  /** By their paths in the copy. */
  files: Map<string, Buffer>;
  /** Where the user keeps them. */
  locations: string[];
  /** The package's included files that are not source text, by name: data that the program opens as it runs. */
  data: Map<string, Buffer>;
  /** Those of `files` that the package adds to every solution. */
  joined: string[];
  /** The grader's sources, by their paths in its folder. */
  grader?: Map<string, Buffer>;
  /** The included sources start processes, as a driver that runs the solution twice does. */
  forks: boolean;
  /** Some source text is not UTF-8, and the compiler takes its bytes as they are. */
  hasOtherEncoding: boolean;
  /** Puts the user's name for the program into a compiler's message. */
  rename(message: string): string;
}

export interface SourceRequest {
  program: Program;
  role: Role;
  problem: Surroundings;
  language: Language;
  encoding?: string;
}

export function gatherSources(request: SourceRequest): Sources {
  const { program, role, problem, language } = request;
  const reach = reachOf(program, role, problem, language);
  const copy = new Copy(request, reach);
  const isFolder = lookUp(program.location)?.isDirectory() ?? false;
  const name = relative(reach.base, program.location) || ".";
  const included = role === "tool" ? undefined : includedFolder(problem, language.id);
  if (included?.grader) return withGrader(request, reach, included, included.grader);
  const own = isFolder ? copy.addFolder(name, program.location, reach.mayRead) : [copy.add(name, program.location)];
  const home = isFolder ? name : dirname(name);
  const joined = included ? copy.addFolder(home, included.location, (real) => isInPackage(real, problem)) : [];
  const searched = role === "submission" ? [] : copy.addReferences();
  const { files } = copy;
  const common = {
    joined,
    searched,
    locations: [...copy.locations.values()],
    hasOtherEncoding: Boolean(language.takesAnyBytes) && copy.texts().some((bytes) => !isUtf8(bytes)),
    data: dataFiles(joined, home, files, language),
    forks: included?.startsProcesses ?? false,
  };

  const isUnit = (path: string): boolean => (!isFolder && path === name) || hasEnding(path, language.endings);
  const units = [...new Set([...own, ...joined])].filter(isUnit);
  if (!isFolder && files.size === 1 && role !== "tool") {
    // With a fixed file name, equal solutions share one build, and renaming a solution needs no new build.
    const ending = language.endings.includes(endingOf(name)) ? endingOf(name) : (language.endings[0] ?? "");
    const entry = `solution${ending}`;
    return {
      files: new Map([...files.values()].map((bytes) => [entry, bytes])),
      ...common,
      units: [entry],
      entry,
      mainClass: program.entry,
      isFolder,
      rename: (message) => replacePath(message, entry, program.path),
    };
  }
  const isSeveral = isFolder || joined.length > 0;
  const entry = isSeveral ? chooseEntry(units, { path: name, entry: program.entry, joined }, files) : name;
  const mainClass = joined.includes(entry) ? undefined : program.entry;
  return {
    ...common,
    files,
    units,
    entry,
    mainClass,
    isFolder: isSeveral,
    rename: (message) =>
      isFolder ? replacePath(message, `${name}/`, join(program.path, "/")) : replacePath(message, name, program.path),
  };
}

/** A solution and its grader. Where the grader is built apart, `files` holds only its public headers. */
function withGrader(request: SourceRequest, reach: Reach, included: SolutionInclude, grader: FunctionGrader): Sources {
  const { program, role, language } = request;
  const isFolder = lookUp(program.location)?.isDirectory() ?? false;
  const name = relative(reach.base, program.location) || ".";
  const home = isFolder ? name : dirname(name);
  const isUnit = (path: string): boolean => hasEnding(path, language.endings);

  const whole = new Copy(request, reach);
  for (const path of grader.files) whole.add(path, join(included.location, path));
  const isCode = (path: string): boolean => isProgramPart(path) || isSourceText(path, language);
  const shown =
    language.hidesGrader === "apart" ? grader.publicFiles : grader.files.filter((path) => isSourceText(path, language));

  const copy = new Copy(request, reach);
  const lone = join(home, grader.solutionName + language.endings[0]);
  // A contestant's folder often still holds the sample grader.
  const own = isFolder
    ? listFiles(program.location, reach.mayRead)
        .filter((path) => !grader.files.includes(path))
        .map((path) => copy.add(join(home, path), join(program.location, path)))
    : [copy.add(lone, program.location)];
  const joined = shown.map((path) => copy.add(join(home, path), join(included.location, path)));
  const searched = role === "submission" ? [] : copy.addReferences();
  const { files } = copy;
  const [ownUnits, secretUnits] = [own.filter(isUnit), joined.filter(isUnit)];
  const ownEntry = chooseEntry(ownUnits, { path: name, entry: program.entry, joined: [] }, files);
  return {
    files,
    searched,
    joined,
    secretUnits,
    units: [...ownUnits, ...secretUnits],
    entry: chooseDriver(secretUnits, files, language, grader.solutionName) ?? ownEntry,
    isFolder: true,
    grader: new Map([...whole.files].filter(([path]) => isCode(path))),
    data: new Map([...whole.files].filter(([path]) => !isCode(path))),
    locations: [...copy.locations.values(), ...whole.locations.values()],
    hasOtherEncoding: Boolean(language.takesAnyBytes) && copy.texts().some((bytes) => !isUtf8(bytes)),
    forks: included.startsProcesses,
    rename: (message) =>
      isFolder ? replacePath(message, `${name}/`, join(program.path, "/")) : replacePath(message, lone, program.path),
  };
}

class Copy {
  readonly files = new Map<string, Buffer>();
  readonly locations = new Map<string, string>();
  readonly #texts = new Set<string>();
  readonly #request: SourceRequest;
  readonly #reach: Reach;
  #bytes = 0;

  constructor(request: SourceRequest, reach: Reach) {
    this.#request = request;
    this.#reach = reach;
  }

  add(path: string, location: string): string {
    const { program, problem, language, role, encoding } = this.#request;
    const shownAs = location === program.location ? program.path : path;
    let bytes =
      location === program.location && program.contents
        ? Buffer.from(program.contents)
        : readProgramFile(location, shownAs);
    this.#bytes += bytes.length;
    if (this.#bytes > MAX_PROGRAM_MB * 2 ** 20) {
      throw new Rejection(`${program.path} is larger than the ${MAX_PROGRAM_MB} MB allowed for a program.`);
    }
    if (location === program.location || isSourceText(path, language)) {
      const advice = `If it is GBK or the like, save it as UTF-8${role === "tool" ? "" : " or pass --encoding gbk"}.`;
      bytes = cleanSource(bytes, shownAs, { language, encoding, advice });
      this.#texts.add(path);
    }
    const isJurys = role !== "submission" || !isInside(location, program.location);
    if (isJurys && problem.substitutions) bytes = substitute(bytes, problem.substitutions);
    this.files.set(path, bytes);
    this.locations.set(path, location);
    return path;
  }

  texts(): Buffer[] {
    return [...this.#texts].flatMap((path) => this.files.get(path) ?? []);
  }

  addFolder(path: string, location: string, mayRead: Reach["mayRead"]): string[] {
    return listFiles(location, mayRead).map((name) => this.add(join(path, name), join(location, name)));
  }

  /** Adds what the sources refer to, and what that refers to. Gives the folders in which it was found. */
  addReferences(): string[] {
    const { language, program } = this.#request;
    const { base, mayRead } = this.#reach;
    const home = lookUp(program.location)?.isDirectory() ? program.location : dirname(program.location);
    const shared = [home, ...(language.searchesPackage ? this.#reach.folders() : [])];
    const isUsable = (location: string): boolean =>
      isInside(location, base) &&
      (location.endsWith("/") ? lookUp(location)?.isDirectory() : lookUp(location)?.isFile()) === true &&
      mayRead(realpathSync.native(location));
    const searched = new Set<string>();
    // A set's iterator also visits what is added meanwhile.
    for (const path of this.#texts) {
      const folders = [...new Set([dirname(join(base, path)), ...shared])];
      for (const reference of new Set(language.references?.(String(this.files.get(path))))) {
        const folder = folders.find((folder) => isUsable(join(folder, reference)));
        if (!folder) continue;
        searched.add(folder);
        const found = relative(base, join(folder, reference));
        const names = reference.endsWith("/") ? listFiles(join(base, found), mayRead) : [""];
        for (const name of names.map((name) => join(found, name))) {
          if (!this.files.has(name)) this.add(name, join(base, name));
        }
      }
    }
    return [...new Set(shared)].filter((folder) => searched.has(folder)).map((folder) => relative(base, folder) || ".");
  }
}

/** The included files that are not source text, by their paths from `home`. */
function dataFiles(joined: string[], home: string, files: Sources["files"], language: Language): Sources["data"] {
  const data = [...files].filter(([path]) => joined.includes(path) && !isSourceText(path, language));
  return new Map(data.map(([path, bytes]) => [relative(home, path), bytes]));
}

function isSourceText(path: string, { endings, headerEndings = [] }: Language): boolean {
  return hasEnding(path, [...endings, ...headerEndings]);
}

function replacePath(message: string, path: string, replacement: string): string {
  return message.replace(new RegExp(`(?<![\\w./-])(?:\\./)*${asPattern(path)}`, "g"), () => replacement);
}

export function includedFolder({ solutionIncludes }: Surroundings, id: string): SolutionInclude | undefined {
  return solutionIncludes[id] ?? (id === "pypy" ? solutionIncludes.python : undefined) ?? solutionIncludes.default;
}
