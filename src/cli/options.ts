import type { InferredOptionTypes, Options } from "yargs";
import { isEncoding } from "../api/check-options.ts";
import { Refusal } from "../model/diagnostic.ts";
import type { CallOptions } from "../model/options.ts";
import { parseSizeKiB, parseTimeMs } from "../model/units.ts";

const MAX_JOBS = 1024;

/** An option with one value. If it is given twice, the last value counts, so that a caller can override a script. */
export function valued<Value = string>(describe: string, parse: (text: string) => Value = (text) => text as Value) {
  const coerce = (given: string | string[]): Value => parse([given].flat().at(-1) as string);
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

export function repeatable(describe: string) {
  const coerce = (given: string | string[]): string[] =>
    [given].flat().map((glob) => glob || refuse("a filter", glob, "a glob"));
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

export function flag(describe: string) {
  return { describe, type: "boolean" } as const;
}

export function oneOf<const Choice extends string>(name: string, choices: readonly Choice[]): (text: string) => Choice {
  return (text) => choices.find((choice) => choice === text) ?? refuse(name, text, choices.join(", "));
}

export function integer(name: string, low: number, high: number): (text: string) => number {
  return (text) =>
    /^\d+$/.test(text) && +text >= low && +text <= high
      ? +text
      : refuse(name, text, `a whole number from ${low} to ${high}`);
}

export function duration(name: string): (text: string) => number {
  return (text) => parseTimeMs(text) ?? refuse(name, text, 'a time such as "2" (seconds) or "500ms"');
}

export function seedOption(describe: string) {
  return valued(describe, integer("--seed", 0, 2 ** 32 - 1));
}

function refuse(name: string, text: string, wanted: string): never {
  throw new Refusal("usage", `${name} takes ${wanted}, not "${text}"`);
}

export const GLOBAL_OPTIONS = {
  directory: {
    ...valued("The folder of the problem or contest (default: this one, or the nearest above it)"),
    alias: "C",
  },
  jobs: {
    ...valued("Programs to run at once (default: the number of processors)", integer("-j", 1, MAX_JOBS)),
    alias: "j",
  },
  sandbox: valued(
    "required (default); auto: go on without a sandbox if this machine has none; off",
    oneOf("--sandbox", ["required", "auto", "off"]),
  ),
  json: flag("Print one JSON document and nothing else"),
} satisfies Record<string, Options>;

export const LIMIT_OPTIONS = {
  "time-limit": valued("Use this time limit, such as 2, 1.5s or 500ms", duration("--time-limit")),
  "time-scale": valued("Multiply the time limit by this number, on a machine slower than the judge", (text) =>
    +text >= 0.1 && +text <= 100 ? +text : refuse("--time-scale", text, "a number from 0.1 to 100"),
  ),
  "memory-limit": valued(
    "Use this memory limit, such as 256 or 256MB",
    (text) => parseSizeKiB(text) ?? refuse("--memory-limit", text, 'a size such as "256" (MB) or "1GB"'),
  ),
  "start-processes": flag("Let solutions start processes, in an ICPC package whose include/ needs that"),
} satisfies Record<string, Options>;

export const SOURCE_OPTIONS = {
  encoding: valued("Read solutions that are not UTF-8 in this encoding, such as gbk", (text) =>
    isEncoding(text) ? text : refuse("--encoding", text, "the name of an encoding, such as gbk, big5 or windows-1251"),
  ),
  sanitize: flag("Find memory errors and undefined behaviour in C and C++; raises the limits"),
} satisfies Record<string, Options>;

export const OUT_OPTION = { out: valued("The folder to write to (default: the package's out/)") };
export const REPORT_OPTIONS = { report: flag("Write report.html"), ...OUT_OPTION };
export const TESTS_OPTION = { tests: repeatable("Only the tests or groups that match this glob") };
export const ALL_OPTION = { all: flag("Run every test, also after a failure") };

export type SharedArguments = Partial<
  InferredOptionTypes<typeof GLOBAL_OPTIONS & typeof LIMIT_OPTIONS & typeof SOURCE_OPTIONS & typeof OUT_OPTION>
>;

export function callOptions(args: SharedArguments): CallOptions {
  return {
    package: args.directory,
    timeLimitMs: args["time-limit"],
    timeScale: args["time-scale"],
    memoryLimitKiB: args["memory-limit"],
    startProcesses: args["start-processes"],
    encoding: args.encoding,
    sanitize: args.sanitize,
    out: args.out,
  };
}
