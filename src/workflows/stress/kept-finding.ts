import { readFileSync } from "node:fs";
import type { Cache } from "../../cache/cache.ts";
import type { Candidate, InputContext } from "../search/candidate.ts";

type Kept = { hash: string; origin: string };

/** Keeps the input of a search that its seed alone would not repeat, so that the same command can try it first. */
export class KeptFinding {
  readonly #cache: Cache;
  readonly #key: unknown[];

  /** `search` is all that the command states. */
  constructor(cache: Cache, search: unknown[]) {
    this.#cache = cache;
    this.#key = ["finding", search];
  }

  keep({ input, origin }: Candidate): void {
    const { hash } = this.#cache.blobs.put(readFileSync(input.location));
    this.#cache.table<Kept>(this.#key).set("", { hash, origin });
  }

  recall(context: InputContext): Candidate | undefined {
    const kept = this.#cache.table<Kept>(this.#key).get("");
    const input = kept && this.#cache.blobs.find(kept.hash);
    return input && { input, context, origin: kept.origin };
  }
}
