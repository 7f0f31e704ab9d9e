import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  copyFileSync,
  lstatSync,
  readdirSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, join } from "node:path";
import type { Scratch } from "../../cache/scratch.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { Skipped } from "../../model/documents.ts";
import type { Program } from "../../model/problem.ts";

const MAX_FILES = 100_000;
const MAX_DEPTH = 32;

export interface FoundFile extends Program {
  /** The caller named this file and no other. */
  alone?: boolean;
}

interface Found {
  files: FoundFile[];
  skipped: Skipped[];
}

/** The real paths of what the caller named. */
export function resolveGiven(paths: string[]): string[] {
  return paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() || stats?.isDirectory()) return realpathSync.native(path);
    throw new Refusal("no-such-file", stats ? "is neither a file nor a folder" : "no such file or folder", {
      file: path,
    });
  });
}

/** The files named, and those in the folders named, in the order of their names. */
export function findSubmissions(paths: string[], scratch: Scratch, encoding = "utf-8"): Found {
  const found: Found = { files: [], skipped: [] };
  const decoder = new TextDecoder(encoding);
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  // Names are bytes: a zip made on Windows unpacks to names that are not UTF-8.
  const visit = (shown: string, folder: Buffer, depth: number): void => {
    const entries = readdirSync(folder, { encoding: "buffer" })
      .map((raw) => ({ raw, name: isUtf8(raw) ? raw.toString() : decoder.decode(raw) }))
      .sort((a, b) => byName(a.name, b.name));
    for (const { raw, name } of entries) {
      const path = join(shown, name);
      const location = Buffer.concat([folder, Buffer.from("/"), raw]);
      const stats = lstatSync(location);
      const reason = reasonToSkip(name, stats, location, depth);
      if (reason) found.skipped.push({ path, reason });
      else if (stats.isDirectory()) visit(path, location, depth + 1);
      else
        found.files.push({ path, location: isUtf8(location) ? location.toString() : copyOut(location, name, scratch) });
      if (found.files.length + found.skipped.length > MAX_FILES) {
        throw new Refusal("too-many-files", `holds more than ${MAX_FILES} files`, { file: shown });
      }
    }
  };
  for (const [index, location] of resolveGiven(paths).entries()) {
    const path = paths[index] as string;
    if (statSync(location).isDirectory()) visit(path, Buffer.from(location), 0);
    // Among several, a name may come from the shell's `class/*/*` rather than from the caller's choice.
    else if (paths.length > 1 && lstatSync(path).isSymbolicLink()) found.skipped.push({ path, reason: "a link" });
    else found.files.push({ path, location, alone: paths.length === 1 });
  }
  return found;
}

function reasonToSkip(name: string, stats: Stats, location: Buffer, depth: number): string | undefined {
  // A link could hand in the jury's solution, or a classmate's.
  if (stats.isSymbolicLink()) return "a link";
  if (name.startsWith(".") || ["__MACOSX", "__pycache__", "node_modules"].includes(name))
    return "a hidden or system file";
  if (!stats.isFile() && !stats.isDirectory()) return "not a regular file";
  if (depth > MAX_DEPTH) return `more than ${MAX_DEPTH} folders deep`;
  try {
    accessSync(location, constants.R_OK | (stats.isDirectory() ? constants.X_OK : 0));
    return undefined;
  } catch {
    return "not readable";
  }
}

function copyOut(location: Buffer, name: string, scratch: Scratch): string {
  const copy = join(scratch.folder(), basename(name).slice(-60));
  copyFileSync(location, copy);
  return copy;
}
