import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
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

const MAX_FILES = 100_000;
const MAX_DEPTH = 32;

/** A file or folder that was handed in. */
export interface HandedIn {
  name: string;
  /** As the caller named it, or from a folder that the caller named. */
  path: string;
  /** Absolute. */
  location: string;
  /** Set for a folder, in the order of their names. */
  children?: HandedIn[];
  /** Why it is not read. */
  fault?: string;
}

/** The real paths of what the caller named. */
export function resolveGiven(paths: string[]): string[] {
  return paths.map((path) => {
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (stats?.isFile() || stats?.isDirectory()) return realpathSync.native(path);
    throw new Refusal("no-such-file", stats ? "is neither a file nor a folder" : "no such file or folder", {
      file: path,
    });
  });
}

/** Lists what was handed in. Names that are not UTF-8 are read in `encoding`, as a zip made on Windows leaves them. */
export class SubmissionReader {
  readonly #scratch: Scratch;
  readonly #decoder: TextDecoder;
  readonly #byName = new Intl.Collator("en", { numeric: true }).compare;
  #count = 0;

  constructor(scratch: Scratch, encoding = "gbk") {
    this.#scratch = scratch;
    this.#decoder = new TextDecoder(encoding);
  }

  readGiven(paths: string[]): HandedIn[] {
    return resolveGiven(paths).map((location, index) => {
      const path = paths[index] as string;
      const entry = { name: basename(/^\.*\/*$/.test(basename(path)) ? location : path), path, location };
      if (statSync(location).isDirectory()) return { ...entry, children: this.readFolder(path, Buffer.from(location)) };
      // A link counts only if it is named alone. Among several paths, it may come from the shell's `class/*` globs.
      return paths.length > 1 && lstatSync(path).isSymbolicLink() ? { ...entry, fault: "a link" } : entry;
    });
  }

  readFolder(shown: string, folder: Buffer, depth = 0): HandedIn[] {
    const entries = readdirSync(folder, { encoding: "buffer" })
      .map((raw) => ({ raw, name: isUtf8(raw) ? raw.toString() : this.#decoder.decode(raw) }))
      .sort((a, b) => this.#byName(a.name, b.name));
    return entries.map(({ raw, name }) => {
      const bytes = Buffer.concat([folder, Buffer.from("/"), raw]);
      const entry = { name, path: join(shown, name), location: bytes.toString() };
      const stats = lstatSync(bytes);
      const fault = reasonToSkip(name, stats, bytes, depth);
      if (stats.isDirectory() && !fault) return { ...entry, children: this.readFolder(entry.path, bytes, depth + 1) };
      this.#count++;
      if (this.#count > MAX_FILES)
        throw new Refusal("too-many-files", `holds more than ${MAX_FILES} files`, { file: shown });
      if (fault) return { ...entry, fault };
      return isUtf8(bytes) ? entry : { ...entry, location: this.#copyOut(bytes, name) };
    });
  }

  #copyOut(location: Buffer, name: string): string {
    const copy = join(this.#scratch.folder(), name.slice(-60));
    copyFileSync(location, copy);
    return copy;
  }
}

/** Every entry that is not a folder, at any depth. */
export function filesIn(entries: HandedIn[]): HandedIn[] {
  return entries.flatMap((entry) => (entry.children ? filesIn(entry.children) : [entry]));
}

export function skippedOf(files: HandedIn[], reason: string): Skipped[] {
  return files.map(({ path, fault }) => ({ path, reason: fault ?? reason }));
}

export const HIDDEN = "a hidden or system file";

function reasonToSkip(name: string, stats: Stats, location: Buffer, depth: number): string | undefined {
  if (name.startsWith(".") || ["__MACOSX", "__pycache__", "node_modules"].includes(name)) return HIDDEN;
  // A link could hand in the jury's solution, or a classmate's.
  if (stats.isSymbolicLink()) return "a link";
  if (!stats.isFile() && !stats.isDirectory()) return "not a regular file";
  if (depth > MAX_DEPTH) return `more than ${MAX_DEPTH} folders deep`;
  try {
    accessSync(location, constants.R_OK | (stats.isDirectory() ? constants.X_OK : 0));
    return undefined;
  } catch {
    return "not readable";
  }
}
