import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { Blobs } from "./blobs.ts";
import { digestKey } from "./digest.ts";
import { FileHashes } from "./file-hashes.ts";
import { FolderStore } from "./folders.ts";
import { Scratch } from "./scratch.ts";
import { Table } from "./table.ts";

/** The cache's own subfolders. Nothing else under its root is ever touched, so the root may be any folder. */
export const SECTIONS = ["ojpack-steps", "ojpack-blobs", "ojpack-folders", "ojpack-scratch"] as const;

/** Disposable results, shared between packages and between builds that run at once. */
export class Cache {
  readonly root: string;
  readonly files: FileHashes;
  readonly blobs: Blobs;
  readonly folders: FolderStore;
  readonly scratch: Scratch;
  readonly #steps: string;
  readonly #edition: string;
  readonly #tables = new Map<string, Table<unknown>>();

  /**
   * `scope` (a package's folder) separates the remembered file hashes, so that a build reads only those of its package.
   * Results made under another `edition` are never seen.
   */
  constructor(root: string, scope = "", edition = "") {
    this.#edition = edition;
    for (const section of SECTIONS) mkdirSync(join(root, section), { recursive: true, mode: 0o700 });
    this.root = realpathSync.native(root);
    const [steps, blobs, folders, scratch] = SECTIONS;
    this.#steps = join(this.root, steps);
    this.scratch = new Scratch(join(this.root, scratch));
    this.files = new FileHashes(this.table(["file-hashes", scope]));
    this.blobs = new Blobs(join(this.root, blobs), this.files, this.scratch);
    this.folders = new FolderStore(join(this.root, folders), this.files, this.scratch);
  }

  /** The results of one family of steps. `key` holds what the steps share, such as their kind and the program's id. */
  table<Value>(key: unknown[], { blank = false } = {}): Table<Value> {
    const name = digestKey([this.#edition, key]);
    const table = this.#tables.get(name) ?? new Table(`${this.#steps}/${name}`, blank);
    this.#tables.set(name, table);
    return table as Table<Value>;
  }

  save(): void {
    for (const table of this.#tables.values()) table.save();
  }

  close(): void {
    this.scratch.remove();
    this.save();
  }
}
