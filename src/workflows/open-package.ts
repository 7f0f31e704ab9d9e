import { digestKey } from "../cache/digest.ts";
import { type Memo, type ReadOptions, readPackage } from "../formats/read.ts";
import type { Services } from "../judge/services.ts";
import { hasErrors, type StageResult } from "../model/diagnostic.ts";
import type { CallOptions } from "../model/options.ts";
import type { Limits, Problem } from "../model/problem.ts";
import type { Call, Engine } from "./engine.ts";
import { locatePackage } from "./locate.ts";
import { PackagePrograms } from "./package-programs.ts";

/** A problem, with the means to run its programs. */
export interface OpenPackage extends Call {
  problem: Problem;
  programs: PackagePrograms;
  /** What solutions are held to: the package's limits, or the caller's. `problem.derivedTime` may still change them. */
  limits: Limits;
}

type Work<Value> = (opened: OpenPackage) => Promise<StageResult<Value>>;
type OpenOptions = Pick<CallOptions, "timeLimitMs" | "memoryLimitKiB" | "startProcesses"> & { sanitizeAll?: boolean };

/** A whole call on one package. No program may read the `hidden` files. */
export function callOnPackage<Value>(
  engine: Engine,
  options: CallOptions,
  hidden: string[],
  work: Work<Value>,
): Promise<StageResult<Value>> {
  const root = locatePackage(options.package);
  return engine.call(options, [root, ...hidden], (call) => withPackage(call, root, options, work));
}

/** Reads a package and works on it, unless reading finds an error. */
export async function withPackage<Value>(
  call: Call,
  root: string,
  options: OpenOptions,
  work: Work<Value>,
): Promise<StageResult<Value>> {
  const { problem, diagnostics } = await readPackage(root, { ...options, ...readingIn(call.services) });
  if (!problem || hasErrors(diagnostics)) return { diagnostics };
  const result = await withProblem(call, problem, options, work);
  return { ...result, diagnostics: [...diagnostics, ...result.diagnostics] };
}

export async function withProblem<Value>(
  call: Call,
  read: Problem,
  { timeLimitMs, memoryLimitKiB = read.limits.memoryKiB, sanitizeAll }: OpenOptions,
  work: Work<Value>,
): Promise<StageResult<Value>> {
  const problem = timeLimitMs === undefined ? read : { ...read, derivedTime: undefined };
  const limits = { ...read.limits, timeMs: timeLimitMs ?? read.limits.timeMs, memoryKiB: memoryLimitKiB };
  const programs = new PackagePrograms(call, problem, sanitizeAll);
  try {
    return await work({ ...call, problem, programs, limits });
  } finally {
    await programs.close();
  }
}

export function readingIn(services: Services): ReadOptions {
  return { memo: memoIn(services), scratch: services.cache.scratch };
}

function memoIn({ cache }: Services): Memo {
  return async <Value>(key: unknown[], compute: () => Promise<Value>): Promise<Value> => {
    const table = cache.table<Value>(["reading", digestKey(key)]);
    const stored = table.get("");
    if (stored !== undefined) return stored;
    const value = await compute();
    table.set("", value);
    return value;
  };
}
