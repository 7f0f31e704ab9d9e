import { readFileSync } from "node:fs";
import type { Cache } from "../../cache/cache.ts";
import type { Candidate, InputContext } from "../search/candidate.ts";
import type { SearchRunner } from "../search/runner.ts";
import type { Finding, Trials } from "./trials.ts";

type Kept = Pick<Candidate, "origin" | "call"> &
  Pick<Finding, "foundBytes" | "cutShort"> & { hash: string; group: string };

/** Keeps the input of a search that its seed alone would not repeat, so that the same command can try it first. */
export class KeptFinding {
  readonly #cache: Cache;
  readonly #key: unknown[];

  /** `search` is all that the command states. */
  constructor(cache: Cache, search: unknown[]) {
    this.#cache = cache;
    this.#key = ["finding", search];
  }

  keep({ candidate: { input, origin, call, context }, foundBytes, cutShort }: Finding): void {
    const { hash } = this.#cache.blobs.put(readFileSync(input.location));
    this.#cache.table<Kept>(this.#key).set("", { hash, origin, call, group: context.group, foundBytes, cutShort });
  }

  /** Undefined unless the input is still valid, and the suspect still fails on it. */
  async retry(runner: SearchRunner, trials: Trials, contexts: InputContext[]): Promise<Finding | undefined> {
    const kept = this.#cache.table<Kept>(this.#key).get("");
    const input = kept && this.#cache.blobs.find(kept.hash);
    const context = contexts.find(({ group }) => group === kept?.group);
    if (!input || !context) return undefined;
    const { origin, call, foundBytes, cutShort } = kept;
    const candidate = { input, context, origin, call };
    if (!(await runner.clock.within(() => runner.isValid(candidate)))) return undefined;
    const found = (await trials.search(runner, [candidate])) ?? trials.slow;
    return found && { ...found, foundBytes, cutShort };
  }
}
