import type { Cache } from "../cache/cache.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

/** What is needed to run any program. */
export interface Services {
  cache: Cache;
  sandbox: Sandbox;
  /** How many times slower this machine is than the judge. Every time limit is multiplied by it. */
  timeScale: number;
}
