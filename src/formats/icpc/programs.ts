import type { Origin } from "../../model/diagnostic.ts";
import { isProgramPart, isSource, isUnknown } from "../../model/file-kinds.ts";
import type { Program } from "../../model/problem.ts";
import { ctdProgram } from "../ctd/program.ts";
import type { Entry } from "../package-folder.ts";
import { filesOf, isBinary, isProgram, toProgram } from "../programs.ts";
import { python2Sign } from "../python2.ts";
import { type IcpcPackage, withConstants } from "./config.ts";

const LANGUAGE_IDS = new Map([
  ["python3", "python"],
  ["python3numpy", "python"],
  ["cppgmp", "cpp"],
  ["cgmp", "c"],
  ["javaalgs4", "java"],
]);

/** Our id for one of the format's language codes. */
export function languageId(code: string): string {
  return LANGUAGE_IDS.get(code) ?? code;
}

/** The programs in a folder that verdicts do not depend on. Those that cannot be run are named and left out. */
export function optionalPrograms(
  config: IcpcPackage,
  path: string,
  read = runnable,
): { programs: Program[]; whole: boolean } {
  const { folder } = config;
  const listing = folder.leniently(() => folder.list(path, isProgramPart));
  let { whole } = listing;
  const programs = listing.value.flatMap((entry) => {
    if (isBinary(entry)) folder.warn("skipped-program", "a compiled file is never run", { file: entry.path });
    const attempt = folder.leniently(() => (isProgram(folder, entry) ? read(config, entry) : undefined));
    if (!entry.isFolder && isUnknown(entry.name)) whole = false;
    if (attempt.whole) return attempt.value ?? [];
    whole = false;
    if (attempt.value)
      folder.warn("skipped-program", "not run, since a part of it cannot be read", { file: entry.path });
    return [];
  });
  return { programs, whole };
}

/** The one program that must be among `entries`, and must be runnable. */
export function neededProgram(config: IcpcPackage, entries: Entry[], role: string, where: Origin): Program | undefined {
  const [entry, rival] = entries;
  if (!entry) return config.folder.error("missing-file", `there is no ${role}`, where);
  if (rival)
    return config.folder.error("unsupported", `only one ${role} can be run, and ${entry.name} is another`, {
      file: rival.path,
    });
  return runnable(config, entry);
}

export function inputValidator(config: IcpcPackage, entry: Entry): Program | undefined {
  if (entry.isFolder || !/\.ctd$/i.test(entry.name)) return runnable(config, entry);
  return ctdProgram(config.folder, toProgram(config.folder, entry), (text) => withConstants(text, config.constants));
}

function runnable({ folder }: IcpcPackage, entry: Entry): Program | undefined {
  if (/\.(ctd|viva)$/.test(entry.name)) {
    return folder.error("skipped-program", "VIVA is not run, and Checktestdata only as an input validator", {
      file: entry.path,
    });
  }
  const program = toProgram(folder, entry);
  const sources = (entry.isFolder ? filesOf(folder, entry) : [entry]).filter(({ name }) => isSource(name));
  // A script beside the sources of another language is no part of the program.
  if (sources.some(({ name }) => /\.(c|cc|cpp|cxx|java|kt|rs|go)$/i.test(name))) return program;
  const signs = sources.map(({ name, path }) => name.endsWith(".py") && python2Sign(folder.peek(path)));
  if (!signs.some(Boolean)) return program;
  if (!signs.includes("stated")) {
    folder.warn("assumed-python2", "taken for Python 2, from its code; a `#!` line can state the version", {
      file: entry.path,
    });
  }
  return { ...program, language: "python2" };
}
