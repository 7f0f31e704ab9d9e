import type { Cache } from "../cache/cache.ts";
import type { Compiler } from "../languages/compiler.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

/** What one command's steps share, whichever package they belong to. */
export interface Engine {
  cache: Cache;
  sandbox: Sandbox;
  compiler: Compiler;
  /** Names this machine, since measurements hold only where they were made. */
  machine: string;
  /** Measure anew what earlier commands measured. */
  retime: boolean;
  /** How many times slower this machine is than the judge. Every time limit is multiplied by it. */
  timeScale: number;
}
