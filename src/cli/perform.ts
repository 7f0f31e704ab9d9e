import { callsOn } from "../api/calls.ts";
import { error, Refusal } from "../model/diagnostic.ts";
import type { Document } from "../model/documents.ts";
import type { EngineEvent } from "../model/options.ts";
import { Engine } from "../workflows/engine.ts";
import type { Command } from "./command.ts";
import { callOptions, type SharedArguments } from "./options.ts";
import { formatDiagnostics } from "./terminal/diagnostics.ts";
import { lookOf } from "./terminal/look.ts";
import { LiveProgress } from "./terminal/progress.ts";

/** Does a command's work under live progress, prints the result and sets the exit code. */
export async function perform(command: Command, args: SharedArguments): Promise<void> {
  const engine = new Engine({ jobs: args.jobs, sandbox: args.sandbox });
  const caller = { api: callsOn(engine), engine, options: callOptions(args) };
  const once = async (notes: Document["diagnostics"] = []): Promise<void> => {
    const look = lookOf(process.stderr);
    const progress = look.live ? new LiveProgress(look) : undefined;
    const startedMs = Date.now();
    const onEvent = (event: EngineEvent): void => {
      progress?.listen(event);
      if (event.type !== "warning" || args.json) return;
      write(process.stderr, formatDiagnostics(look, [{ ...event.diagnostic, reproduce: undefined }]));
    };
    const options = { ...caller.options, onEvent };
    const result = await command.call(args, { ...caller, options }).finally(() => progress?.stop());
    result.diagnostics.unshift(...notes);
    if (args.json) return print(result, true);
    await command.output?.(result);
    const stream = command.output ? process.stderr : process.stdout;
    const body = command.show(lookOf(stream), result, args);
    write(stream, body);
    if (body.length > 0 && result.diagnostics.length > 0) write(process.stderr, [""]);
    print(result, false);
    const closing = command.closing?.(lookOf(stream), result, Date.now() - startedMs, args);
    if (closing) write(stream, ["", closing]);
  };
  try {
    await (command.repeat ? command.repeat(args, caller, once) : once());
  } finally {
    await engine.close();
  }
}

/** For a command that could not run at all. Only a fault of ojpack's own shows a stack. */
export function printFailure(cause: unknown, empty: object, asJson: boolean): void {
  const stack = (cause as Error | undefined)?.stack ?? cause;
  const { reproduce: _, ...diagnostic } =
    cause instanceof Refusal ? cause.diagnostic : error("internal", `ojpack itself failed: ${stack}`);
  print({ ok: false, diagnostics: [diagnostic], ...empty, incomplete: true }, asJson);
}

function print(result: Document, asJson: boolean): void {
  process.exitCode = result.incomplete ? 2 : result.ok ? 0 : 1;
  if (asJson) write(process.stdout, [JSON.stringify(result)]);
  else write(process.stderr, formatDiagnostics(lookOf(process.stderr), result.diagnostics));
}

function write(stream: NodeJS.WriteStream, lines: string[]): void {
  if (lines.length > 0) stream.write(`${lines.join("\n")}\n`);
}
