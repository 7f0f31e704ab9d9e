import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** This process's temporary files: on the cache's file system, so that they can be published by rename. */
export class Scratch {
  readonly #parent: string;
  #root: string | undefined;
  #count = 0;
  readonly #spare: string[] = [];

  constructor(parent: string) {
    this.#parent = parent;
  }

  get used(): boolean {
    return this.#root !== undefined;
  }

  /** Its files were removed from outside, as by "ojpack clean". */
  get isLost(): boolean {
    return this.#root !== undefined && !existsSync(this.#root);
  }

  /** A name at which nothing exists yet. */
  path(): string {
    this.#root ??= mkdtempSync(join(this.#parent, `${process.pid}-`));
    return `${this.#root}/${this.#count++}`;
  }

  /** An empty folder. */
  folder(): string {
    const spare = this.#spare.pop();
    if (spare) return spare;
    const folder = this.path();
    mkdirSync(folder);
    return folder;
  }

  /** Removes a run's folder. Most are still empty, and those are kept for the next run. */
  giveBack(folder: string): void {
    if (readdirSync(folder).length === 0) this.#spare.push(folder);
    else this.discard(folder);
  }

  /** Ignores errors: a confined program may leave files that cannot be removed, and cleaning up must go on. */
  discard(location: string): void {
    try {
      rmSync(location, { recursive: true, force: true });
    } catch {}
  }

  remove(): void {
    if (this.#root) this.discard(this.#root);
    this.#root = undefined;
    this.#spare.length = 0;
  }
}
