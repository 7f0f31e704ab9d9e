import { readFileSync } from "node:fs";
import type { Blobs } from "../../cache/blobs.ts";
import { digest } from "../../cache/digest.ts";
import type { Content } from "../../model/judgement.ts";

/** Bytes in memory. A file costs more than a small input's runs, so it is written only if `location` is read. */
export class HeldContent implements Content {
  readonly hash: string;
  readonly size: number;
  readonly bytes: Buffer;
  readonly #blobs: Blobs;

  constructor(blobs: Blobs, bytes: Buffer) {
    this.hash = digest(bytes);
    this.size = bytes.length;
    this.bytes = bytes;
    this.#blobs = blobs;
  }

  get location(): string {
    return (this.#blobs.find(this.hash) ?? this.#blobs.put(this.bytes)).location;
  }
}

export function bytesOf(content: Content): Buffer {
  return content instanceof HeldContent ? content.bytes : readFileSync(content.location);
}
