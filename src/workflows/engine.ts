import { mkdirSync } from "node:fs";
import { availableParallelism, homedir, hostname, machine, release } from "node:os";
import { join, resolve } from "node:path";
import { Cache } from "../cache/cache.ts";
import type { StoredFolder } from "../cache/folders.ts";
import { onExit } from "../cache/on-exit.ts";
import { empty, sweep } from "../cache/sweep.ts";
import type { Services } from "../judge/services.ts";
import type { RunStore } from "../judge/solution-runner.ts";
import { Compiler } from "../languages/compiler.ts";
import { PrecompiledHeaders } from "../languages/precompiled-headers.ts";
import { type Diagnostic, warning } from "../model/diagnostic.ts";
import type { Outcome } from "../model/documents.ts";
import type { CallOptions, EngineOptions, SandboxMode } from "../model/options.ts";
import { SlotQueue } from "../sandbox/queue.ts";
import { Runners, Sandbox } from "../sandbox/sandbox.ts";
import { Scheduler } from "../sandbox/scheduler.ts";
import { Progress } from "./progress.ts";

/** A hash of the toolkit's source, filled in by the bundler. */
declare const OJPACK_RELEASE: string;

/** What one call works with, whichever packages it opens. */
export interface Call {
  services: Services;
  compiler: Compiler;
  progress: Progress;
  /** The runs that earlier calls measured on this machine. */
  storedRuns: RunStore;
  /** Calls on one package prepare it in turn, so that only the first does the work and the others find it cached. */
  inTurn<Result>(root: string, work: () => Promise<Result>): Promise<Result>;
}

/** What calls share: the processors, the runners and the precompiled headers. It does nothing until the first call. */
export class Engine {
  readonly cacheFolder: string;
  readonly mode: SandboxMode;
  readonly #scheduler: Scheduler;
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #packageQueues = new Map<string, { queue: SlotQueue; users: number }>();
  #shared: { cache: Cache; runners: Runners; headers: PrecompiledHeaders; release(): void } | undefined;

  constructor({ jobs = availableParallelism(), sandbox = "required", cacheFolder }: EngineOptions) {
    const { OJPACK_CACHE, XDG_CACHE_HOME } = process.env;
    this.cacheFolder = resolve(
      cacheFolder || OJPACK_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "ojpack"),
    );
    this.mode = sandbox;
    this.#scheduler = new Scheduler(jobs);
  }

  /** No program may read the `hidden` folders. The first of them is the one that the call is about. */
  async call<Result extends Outcome>(
    options: CallOptions & { retime?: boolean },
    hidden: string[],
    work: (call: Call) => Promise<Result>,
  ): Promise<Result> {
    const { signal, onEvent, encoding, timeScale = 1, retime } = options;
    const { runners, headers } = this.#open();
    // Each call reads the cache anew, since another process may have changed it.
    const cache = this.#openCache(hidden[0]);
    const sandbox = new Sandbox(this.#scheduler, runners, [...hidden, cache.root, homedir()], signal);
    const services = { cache, sandbox, timeScale };
    const here = `${hostname()} ${machine()} ${release()}`;
    const progress = new Progress(onEvent);
    const releaseCache = onExit(() => cache.close());
    try {
      const result = await work({
        services,
        compiler: new Compiler(cache, sandbox, { encoding, headers }),
        progress,
        storedRuns: (family) => cache.table(["run", here, family], { blank: retime }),
        inTurn: (root, prepare) => this.#inTurn(root, services, prepare),
      });
      const warnings = this.mode === "auto" ? await warnIfUnconfined(services, here) : [];
      return { root: hidden[0], ...result, diagnostics: [...progress.warnings, ...result.diagnostics, ...warnings] };
    } finally {
      await sandbox.close();
      releaseCache();
      cache.close();
    }
  }

  /** Notes work that `close` must wait for. */
  track<Result>(work: Promise<Result>): Promise<Result> {
    this.#underWay.add(work);
    return work.finally(() => this.#underWay.delete(work));
  }

  /** Empties the cache, and gives the bytes freed. */
  clean(): number {
    return empty(this.cacheFolder);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#underWay);
    await this.#closeShared();
  }

  async #closeShared(): Promise<void> {
    if (!this.#shared) return;
    const { cache, runners, release } = this.#shared;
    this.#shared = undefined;
    await runners.close();
    release();
    const hasRun = cache.scratch.used;
    try {
      cache.close();
      if (hasRun) sweep(cache.root);
    } catch {
      // A full disk, or a race with another process's sweep, must not fail work that is done.
    }
  }

  async #inTurn<Result>(root: string, { cache, sandbox }: Services, work: () => Promise<Result>): Promise<Result> {
    const turns = this.#packageQueues.get(root) ?? { queue: new SlotQueue(1), users: 0 };
    this.#packageQueues.set(root, turns);
    turns.users++;
    const finish = await turns.queue.take({}, sandbox.signal);
    try {
      sandbox.signal.throwIfAborted();
      return await work();
    } finally {
      finish?.();
      turns.users--;
      if (turns.users === 0) this.#packageQueues.delete(root);
      cache.save();
    }
  }

  #open(): { runners: Runners; headers: PrecompiledHeaders } {
    // Another process has emptied the cache, and with it the runners' program and folders.
    if (this.#shared?.cache.scratch.isLost) this.track(this.#closeShared());
    if (this.#shared) return this.#shared;
    const cache = this.#openCache();
    const runners = new Runners({
      mode: this.mode,
      scratchFolder: () => cache.scratch.folder(),
      keep: (key, make) => keepFolder(cache, key, make),
    });
    const headers = new PrecompiledHeaders(cache, this.#scheduler.jobs);
    this.#shared = { cache, runners, headers, release: onExit(() => cache.close()) };
    return this.#shared;
  }

  /** An unconfined program may have read what a confined one cannot, so their results are kept apart. */
  #openCache(scope?: string): Cache {
    return new Cache(this.cacheFolder, scope, `${OJPACK_RELEASE} ${this.mode === "off"}`);
  }
}

async function keepFolder(cache: Cache, key: string, make: (folder: string) => Promise<void>): Promise<string> {
  const table = cache.table<StoredFolder>(["runner"]);
  const stored = table.get(key);
  // Asked for even if it is not needed. That creates the scratch folder, whose loss shows that the cache was emptied.
  const draft = cache.scratch.path();
  const found = stored && cache.folders.find(stored);
  if (found) return found;
  mkdirSync(draft);
  await make(draft);
  const made = cache.folders.adopt(draft);
  table.set(key, made.stored);
  return made.location;
}

/** A call that ran no program gives the warning that applied when its cached results were made. */
async function warnIfUnconfined({ cache, sandbox }: Services, here: string): Promise<Diagnostic[]> {
  const table = cache.table<{ confined: boolean; reason?: string }>(["protections"]);
  const remembered = cache.scratch.used ? undefined : table.get(here);
  const found = remembered ?? (await sandbox.protections());
  if (!remembered) table.set(here, found);
  return found.confined ? [] : [warning("unconfined", `programs ran under limits alone, unconfined: ${found.reason}`)];
}
