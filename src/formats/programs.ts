import { isBinaryName, isLeftover, isProgramPart, isSource, isUnknown } from "../model/file-kinds.ts";
import type { Program } from "../model/problem.ts";
import type { Entry, PackageFolder } from "./package-folder.ts";

/** Whether the package itself says that a file is a source. */
type Declares = (file: Entry) => boolean;

/** The programs in a folder: each source file, and each subfolder that holds one. */
export function programsIn(folder: PackageFolder, path: string, declares?: Declares): Entry[] {
  return folder.list(path, isProgramPart).filter((entry) => isProgram(folder, entry, declares));
}

/** Notes, data, headers and what editors and compilers leave behind are not programs. A doubtful file is named. */
export function isProgram(folder: PackageFolder, entry: Entry, declares?: Declares): boolean {
  const counts = (file: Entry): boolean => isSource(file.name) || declares?.(file) === true;
  if (entry.isFolder && isLeftover(entry.name)) return false;
  const files = entry.isFolder ? filesOf(folder, entry) : [entry];
  if (files.some((file) => counts(file) || (entry.isFolder && file.name === "run"))) return true;
  for (const { path } of files.filter(({ name }) => isUnknown(name))) {
    folder.warn("skipped-program", "not run, since no language has its ending", { file: path });
  }
  return false;
}

export function isBinary({ name, isFolder }: Entry): boolean {
  return !isFolder && isBinaryName(name);
}

/** The files in a program's folder, at any depth. */
export function filesOf(folder: PackageFolder, { path }: Entry): Entry[] {
  const entries = folder.descend(path, isProgramPart);
  return entries.flatMap((entry) => (!entry.isFolder ? entry : isLeftover(entry.name) ? [] : filesOf(folder, entry)));
}

export function toProgram(folder: PackageFolder, entry: Entry): Program {
  // Walking a program's folder reports every source in it that is a link out of the package.
  if (entry.isFolder) filesOf(folder, entry);
  return { path: entry.path, location: folder.locate(entry) };
}
