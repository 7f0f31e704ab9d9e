import { renameSync, unlinkSync, writeFileSync } from "node:fs";
import type { Content } from "../model/judgement.ts";
import { digest, digestFile } from "./digest.ts";
import type { FileHashes } from "./file-hashes.ts";
import { haveSameBytes } from "./same-bytes.ts";
import type { Scratch } from "./scratch.ts";

/** Files named by their hash. One whose bytes no longer match its name counts as missing. */
export class Blobs {
  readonly #folder: string;
  readonly #files: FileHashes;
  readonly #scratch: Scratch;
  readonly #verified = new Map<string, Content>();

  constructor(folder: string, files: FileHashes, scratch: Scratch) {
    this.#folder = folder;
    this.#files = files;
    this.#scratch = scratch;
  }

  find(hash: string): Content | undefined {
    const content = this.#verified.get(hash) ?? this.#files.find(`${this.#folder}/${hash}`);
    if (content?.hash !== hash) return undefined;
    this.#verified.set(hash, content);
    return content;
  }

  put(bytes: string | Uint8Array): Content {
    const hash = digest(bytes);
    const present = this.find(hash);
    if (present) return present;
    const draft = this.#scratch.path();
    writeFileSync(draft, bytes);
    return this.#publish(draft, hash, Buffer.byteLength(bytes));
  }

  /** Moves a scratch file into the cache. Comparing it with the likely blob is quicker than hashing it. */
  adopt(draft: string, likelyHash?: string): Content {
    const likely = likelyHash && this.find(likelyHash);
    if (likely && haveSameBytes(draft, likely.location)) {
      unlinkSync(draft);
      return likely;
    }
    const { hash, size } = digestFile(draft);
    const present = this.find(hash);
    if (!present) return this.#publish(draft, hash, size);
    unlinkSync(draft);
    return present;
  }

  #publish(draft: string, hash: string, size: number): Content {
    const content = { hash, size, location: `${this.#folder}/${hash}` };
    renameSync(draft, content.location);
    this.#files.remember(content);
    this.#verified.set(hash, content);
    return content;
  }
}
