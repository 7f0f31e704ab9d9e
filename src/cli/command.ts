import type { InferredOptionTypes, Options } from "yargs";
import type { Calls } from "../api/calls.ts";
import type { Document } from "../model/documents.ts";
import type { CallOptions } from "../model/options.ts";
import type { Engine } from "../workflows/engine.ts";
import type { Look } from "./terminal/look.ts";

/** What a command works with. `engine` is for the commands that the library does not offer. */
export interface Caller {
  api: Calls;
  engine: Engine;
  /** The options that every call takes. */
  options: CallOptions;
}

export interface Command<Args = object, Result = object> {
  /** As yargs reads it: "judge <paths..>". */
  usage: string;
  summary: string;
  positionals?: Record<string, string>;
  options: Record<string, Options>;
  examples: [command: string, meaning: string][];
  /** The hint for a user who gives too many files or folders. */
  extraPathHint?: string;
  /** What `--json` holds when the command could not run at all. */
  empty: object;
  call(args: Args, caller: Caller): Promise<Document<Result>>;
  /** The result for people. The diagnostics are printed after it. */
  show(look: Look, result: Document<Result>, args: Args): string[];
  /** A last line, after the diagnostics. */
  closing?(look: Look, result: Document<Result>, elapsedMs: number, args: Args): string;
  /** Prints a program's own output to stdout. The lines of `show` then go to stderr. */
  output?(result: Document<Result>): Promise<void>;
  /** For a command that can repeat its work: calls `perform` as often as needed. `notes` are printed first. */
  repeat?(args: Args, caller: Caller, perform: (notes?: Document["diagnostics"]) => Promise<void>): Promise<void>;
}

/** Two calls, so that the positionals can be stated while the options and the result are inferred. */
export function defineCommand<Positionals = object>() {
  return <Flags extends Record<string, Options>, Result>(
    command: Command<InferredOptionTypes<Flags> & Positionals & { directory?: string; json?: boolean }, Result> & {
      options: Flags;
    },
  ): Command => command as unknown as Command;
}
