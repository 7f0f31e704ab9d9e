import type { Content } from "../../model/judgement.ts";

/** Past this many inputs, all are forgotten. A long search would otherwise fill the memory. */
const MOST_REMEMBERED = 4_000_000;

/** The inputs that a search has met, each known by the start of its hash. */
export class SeenInputs {
  readonly #hashes = new Set<number>();

  /** True if it is new. */
  add({ hash }: Content): boolean {
    if (this.#hashes.size >= MOST_REMEMBERED) this.#hashes.clear();
    return this.#hashes.size < this.#hashes.add(Number.parseInt(hash.slice(0, 13), 16)).size;
  }
}
