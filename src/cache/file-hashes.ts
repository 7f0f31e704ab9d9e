import { type Stats, statSync } from "node:fs";
import type { Content } from "../model/judgement.ts";
import { digestFile } from "./digest.ts";
import type { Table } from "./table.ts";

/** A second edit within one tick of the file system's clock would leave the same ctime. */
const CLOCK_TICK_MS = 20;
const COARSE_CLOCK_TICK_MS = 2000;

/** Hashes of files, remembered by inode, size and ctime: every edit changes ctime, but mtime can be set back. */
export class FileHashes {
  readonly #known: Table<[signature: string, hash: string]>;

  constructor(known: Table<[string, string]>) {
    this.#known = known;
  }

  /** Undefined where no regular file is there. */
  find(location: string): Content | undefined {
    const stats = statSync(location, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const known = this.#known.get(location);
    if (known?.[0] === signature(stats)) return { hash: known[1], size: stats.size, location };
    const tick = stats.ctimeMs % 1000 === 0 ? COARSE_CLOCK_TICK_MS : CLOCK_TICK_MS;
    const settled = Date.now() - stats.ctimeMs > tick;
    const { hash, size } = digestFile(location);
    if (settled) this.#known.set(location, [signature(stats), hash]);
    return { hash, size, location };
  }

  /** For a file that was just written from known bytes, so that it need not be read again. */
  remember({ location, hash }: Content): void {
    this.#known.set(location, [signature(statSync(location)), hash]);
  }
}

function signature({ dev, ino, size, ctimeMs }: Stats): string {
  return `${dev}:${ino}:${size}:${ctimeMs}`;
}
