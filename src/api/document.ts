import { join, relative } from "node:path";
import { getSystemErrorMap } from "node:util";
import { quote } from "shlex";
import { type Diagnostic, error, hasErrors, Refusal } from "../model/diagnostic.ts";
import type { Document, Outcome } from "../model/documents.ts";

/** Does the work, and gives its document. Only a cancelled call, or a bug in ojpack, rejects. */
export async function documentOf<Result>(
  empty: Result,
  { signal, strict }: { signal?: AbortSignal; strict?: boolean },
  work: () => Promise<Outcome & Partial<Result>>,
): Promise<Document<Result>> {
  signal?.throwIfAborted();
  const outcome = await work()
    .catch((cause): Outcome => ({ diagnostics: [describeFailure(cause)], incomplete: true }))
    .finally(() => signal?.throwIfAborted());
  const { diagnostics, failed, incomplete, ...result } = outcome;
  const ok = !incomplete && !failed && (strict ? diagnostics.length === 0 : !hasErrors(diagnostics));
  const shown = diagnostics.map((one) => ({ ...one, reproduce: commandFor(one, result.root) }));
  return { ok, diagnostics: shown, ...empty, ...result, ...(incomplete && { incomplete }) };
}

function describeFailure(cause: unknown): Diagnostic {
  if (cause instanceof Refusal) return cause.diagnostic;
  const { errno, syscall, path } = Object(cause) as NodeJS.ErrnoException;
  const meaning = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (!meaning) throw cause;
  return error("system", `cannot ${syscall}: ${meaning}`, { file: path });
}

/** The command that shows a fault again, as typed from the current folder. */
function commandFor({ reproduce, package: name = "" }: Diagnostic, root = "."): string | undefined {
  if (!reproduce) return undefined;
  const folder = relative(".", join(root, name));
  const [command = "", ...args] = reproduce;
  const takesFile = command !== "build";
  const moved = args.map((arg, index) => (takesFile && index === 0 ? join(folder, arg) : arg));
  return ["ojpack", command, ...moved, ...(folder ? ["-C", folder] : [])].map(quote).join(" ");
}
