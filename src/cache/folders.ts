import { readdirSync, renameSync } from "node:fs";
import { join, relative } from "node:path";
import { digestFile, digestKey } from "./digest.ts";
import type { FileHashes } from "./file-hashes.ts";
import type { Scratch } from "./scratch.ts";

/** A published folder, as plain data that a table can hold. */
export interface StoredFolder {
  /** Computed from the names and bytes of its files. */
  hash: string;
  files: Record<string, string>;
}

/** Folders of compiled files, named by their content. */
export class FolderStore {
  readonly #parent: string;
  readonly #files: FileHashes;
  readonly #scratch: Scratch;

  constructor(parent: string, files: FileHashes, scratch: Scratch) {
    this.#parent = parent;
    this.#files = files;
    this.#scratch = scratch;
  }

  /** The folder's path, or undefined where a file of it is missing or damaged. */
  find({ hash, files }: StoredFolder): string | undefined {
    const location = join(this.#parent, hash);
    const intact = Object.entries(files).every(([name, hash]) => this.#files.find(join(location, name))?.hash === hash);
    return intact ? location : undefined;
  }

  /** Takes over a scratch folder of regular files. */
  adopt(draft: string): { stored: StoredFolder; location: string } {
    const contents = readdirSync(draft, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(draft, join(entry.parentPath, entry.name)))
      .sort()
      .map((name) => ({ name, ...digestFile(join(draft, name)) }));
    const files = Object.fromEntries(contents.map(({ name, hash }) => [name, hash]));
    const stored = { hash: digestKey(files), files };
    const location = join(this.#parent, stored.hash);
    const isMoved = moveUnlessTaken(draft, location);
    if (!isMoved) {
      if (this.find(stored)) {
        this.#scratch.discard(draft);
        return { stored, location };
      }
      this.#scratch.discard(location);
      const isReplaced = moveUnlessTaken(draft, location);
      if (!isReplaced) return { stored, location };
    }
    for (const { name, hash, size } of contents) this.#files.remember({ location: join(location, name), hash, size });
    return { stored, location };
  }
}

/** False if the target already holds files, as when another build has just put the same folder there. */
export function moveUnlessTaken(draft: string, location: string): boolean {
  try {
    renameSync(draft, location);
    return true;
  } catch (cause) {
    if (["ENOTEMPTY", "EEXIST"].includes((cause as NodeJS.ErrnoException).code ?? "")) return false;
    throw cause;
  }
}
