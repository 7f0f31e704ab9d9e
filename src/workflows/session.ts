import { homedir, hostname, machine, release } from "node:os";
import { join, resolve } from "node:path";
import { Cache } from "../cache/cache.ts";
import type { StoredFolder } from "../cache/folders.ts";
import { sweep } from "../cache/sweep.ts";
import type { Engine } from "../judge/engine.ts";
import { Compiler } from "../languages/compiler.ts";
import { type Diagnostic, warning } from "../model/diagnostic.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import type { SandboxMode } from "../sandbox/spec.ts";
import { Crowd } from "./crowd.ts";
import type { Progress } from "./progress.ts";

/** What every command is told. */
export interface SessionOptions {
  /** The package, or a folder of packages. Where unset, the nearest package upward. */
  directory?: string;
  cacheFolder: string;
  /** Names this build of the toolkit, whose cached results no other build may use. */
  release: string;
  jobs: number;
  sandbox: SandboxMode;
  progress: Progress;
  timeLimitMs?: number;
  memoryLimitKiB?: number;
  timeScale?: number;
  encoding?: string;
  sanitize?: boolean;
  sanitizeJury?: boolean;
  retime?: boolean;
  /** Where pages and exports go, in place of the package's `out/`. */
  out?: string;
}

export interface Session {
  engine: Engine;
  options: SessionOptions;
  crowd: Crowd;
}

/** What every workflow gives. */
export interface Outcome {
  diagnostics: Diagnostic[];
  /** Something is at fault although no diagnostic says so: a submission failed, a search found something. */
  failed?: boolean;
  /** The machine or the call kept part of the work from being done. */
  incomplete?: boolean;
  /** The folder that the diagnostics' paths start from. */
  root?: string;
}

export function defaultCacheFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.OJPACK_CACHE || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ojpack"));
}

/** Opens the cache and the sandbox for one command. No program may see `guarded` folders, the first of which is its subject. */
export async function withSession<Result extends Outcome>(
  options: SessionOptions,
  guarded: string[],
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  // An unconfined program may have read what a confined one cannot, so their results are kept apart.
  const cache = new Cache(options.cacheFolder, guarded[0], `${options.release} ${options.sandbox === "off"}`);
  const sandbox = new Sandbox({
    mode: options.sandbox,
    jobs: options.jobs,
    hidden: [...guarded, cache.root, homedir()],
    scratchFolder: () => cache.scratch.folder(),
    keep: (key, make) => keep(cache, key, make),
  });
  const compiler = new Compiler(cache, sandbox, { encoding: options.encoding });
  const here = `${hostname()} ${machine()} ${release()}`;
  const engine = {
    cache,
    sandbox,
    compiler,
    machine: here,
    retime: options.retime ?? false,
    timeScale: options.timeScale ?? 1,
  };
  const saveOnExit = (): void => cache.close();
  process.once("exit", saveOnExit);
  try {
    const result = await work({ engine, options, crowd: new Crowd(options.jobs) });
    if (options.sandbox === "auto") result.diagnostics.push(...(await noteUnconfined(engine)));
    return { root: guarded[0], ...result };
  } finally {
    process.off("exit", saveOnExit);
    await sandbox.close();
    const grew = cache.scratch.used;
    cache.close();
    if (grew) tidy(cache);
  }
}

/** Housekeeping may race with another command's, and must not fail work that is done. */
function tidy(cache: Cache): void {
  try {
    sweep(cache.root);
  } catch {}
}

async function keep(cache: Cache, key: string, make: (folder: string) => Promise<void>): Promise<string> {
  const table = cache.table<StoredFolder>(["runner"]);
  const stored = table.get(key);
  const found = stored && cache.folders.find(stored);
  if (found) return found;
  const draft = cache.scratch.folder();
  await make(draft);
  const made = cache.folders.adopt(draft);
  table.set(key, made.stored);
  return made.location;
}

/** A build that ran nothing repeats what was found when its results were made. */
async function noteUnconfined({ cache, sandbox, machine }: Engine): Promise<Diagnostic[]> {
  const table = cache.table<{ confined: boolean; reason?: string }>(["protections"]);
  const remembered = cache.scratch.used ? undefined : table.get(machine);
  const found = remembered ?? (await sandbox.protections());
  if (!remembered) table.set(machine, found);
  return found.confined ? [] : [warning("unconfined", `programs ran under limits alone, unconfined: ${found.reason}`)];
}
