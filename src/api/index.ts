// What `import "ojpack/api"` gives.
import type { EngineOptions } from "../model/options.ts";
import { Engine } from "../workflows/engine.ts";
import { type Calls, callsOn } from "./calls.ts";
import { checkEngineOptions } from "./check-options.ts";

export type * from "../model/contest.ts";
export type * from "../model/documents.ts";
export type * from "../model/judgement.ts";
export type * from "../model/options.ts";

/** Its calls share one set of processors, and may be made at the same time. */
export interface OpenEngine extends Calls {
  /** Waits for the calls under way, then ends the engine's processes. */
  close(): Promise<void>;
}

export function openEngine(options: EngineOptions = {}): OpenEngine {
  checkEngineOptions(options);
  const engine = new Engine(options);
  return { ...callsOn(engine), close: () => engine.close() };
}

/** The engines that the functions below are using now, keyed by their options. */
const sharedEngines = new Map<string, { engine: OpenEngine; users: number }>();

/** Calls made at the same time share an engine, or they would slow each other's runs. */
function onSharedEngine<Options, Result>(
  choose: (engine: Calls) => (options: Options) => Promise<Result>,
): (options: Options & EngineOptions) => Promise<Result> {
  return async (given) => {
    const { jobs, sandbox, cacheFolder, ...options } = given ?? {};
    const key = JSON.stringify([jobs, sandbox, cacheFolder]);
    const shared = sharedEngines.get(key) ?? { engine: openEngine({ jobs, sandbox, cacheFolder }), users: 0 };
    sharedEngines.set(key, shared);
    shared.users++;
    try {
      return await choose(shared.engine)(options as Options);
    } finally {
      shared.users--;
      if (shared.users === 0) {
        sharedEngines.delete(key);
        await shared.engine.close();
      }
    }
  };
}

export const build = onSharedEngine((engine) => engine.build);
export const judge = onSharedEngine((engine) => engine.judge);
export const stress = onSharedEngine((engine) => engine.stress);
export const audit = onSharedEngine((engine) => engine.audit);
export const statement = onSharedEngine((engine) => engine.statement);
export const exportPackage = onSharedEngine((engine) => engine.exportPackage);
export const importPackage = onSharedEngine((engine) => engine.importPackage);
