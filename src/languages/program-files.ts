import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { extname, join } from "node:path";
import { isBinaryName, isLeftover } from "../model/file-kinds.ts";
import { Rejection } from "./rejection.ts";

const MAX_FILES = 2000;
const MAX_DEPTH = 16;
const MAX_FILE_MB = 16;

export function endingOf(name: string): string {
  return extname(name).toLowerCase();
}

/** In any letter case, though an ending with a capital, such as C++'s ".C", matches only itself. */
export function hasEnding(name: string, endings: string[]): boolean {
  return endings.includes(endingOf(name)) || endings.includes(extname(name));
}

export function isInside(location: string, folder: string): boolean {
  return `${location}/`.startsWith(join(folder, "/"));
}

/** Undefined on any error, since the name may be any text taken from a source. */
export function lookUp(location: string): Stats | undefined {
  try {
    return statSync(location, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Relative paths of a folder's files, in order, without hidden ones or clutter. `mayRead` must allow the target of a link. */
export function listFiles(folder: string, mayRead: (real: string) => boolean): string[] {
  const files: string[] = [];
  let seen = 0;
  const visit = (subfolder: string, ancestors: string[]): void => {
    for (const name of readable(join(folder, subfolder), () => readdirSync(join(folder, subfolder))).sort()) {
      if (name.startsWith(".")) continue;
      seen++;
      if (seen > MAX_FILES || ancestors.length > MAX_DEPTH) {
        throw new Rejection(`A program may have at most ${MAX_FILES} files, nested ${MAX_DEPTH} folders deep.`);
      }
      const path = join(subfolder, name);
      const stats = lookUp(join(folder, path));
      const real = stats && realpathSync.native(join(folder, path));
      if (!real || !mayRead(real) || isInTheWay(name, stats)) continue;
      if (stats.isFile()) files.push(path);
      else if (stats.isDirectory() && !ancestors.includes(real)) visit(path, [...ancestors, real]);
    }
  };
  visit("", [realpathSync.native(folder)]);
  return files;
}

/** Clutter that would stop a build or change it. Other files are kept, since a program may open any of them. */
function isInTheWay(name: string, stats: Stats): boolean {
  if (stats.isDirectory()) return isLeftover(name);
  return name.endsWith(".gch") || (stats.size > MAX_FILE_MB * 2 ** 20 && (isLeftover(name) || isBinaryName(name)));
}

export function readProgramFile(location: string, shownAs: string): Buffer {
  const stats = lookUp(location);
  if (!stats?.isFile()) throw new Rejection(`${shownAs} is not a file.`);
  if (stats.size > MAX_FILE_MB * 2 ** 20) {
    throw new Rejection(`${shownAs} is larger than the ${MAX_FILE_MB} MB allowed for a file of a program.`);
  }
  return readable(shownAs, () => readFileSync(location));
}

function readable<Content>(shownAs: string, read: () => Content): Content {
  try {
    return read();
  } catch (cause) {
    throw new Rejection(`${shownAs} cannot be read (${(cause as NodeJS.ErrnoException).code}).`);
  }
}
