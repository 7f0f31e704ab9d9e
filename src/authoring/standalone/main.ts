import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Constants } from "../definitions.ts";
import { validate } from "../grammar/reader.ts";
import { readPass, writeNextPass } from "../judging/pass-folder.ts";
import { runChecker } from "../judging/rulings.ts";
import { interact } from "../worker/interact.ts";
import { expectKind, explain, loadDefinition } from "../worker/load.ts";
import { divert, writeAll } from "../worker/streams.ts";
import { fromJson } from "../worker/wire.ts";

/** What an exported definition must know of its problem. */
export interface Settings {
  role: "validator" | "checker" | "interactor";
  constants: Constants;
  /** Those that have constants of their own. */
  groups: Record<string, Constants>;
  /** By an input's SHA-256: its group. Judges tell a checker nothing else about a test. */
  inputs: Record<string, string>;
}

/** Runs the definition in `bundle` as a program of testlib's conventions, and gives its exit code. */
export function run(bundle: string, json: string, args: string[]): number {
  const { role, constants, groups, inputs } = fromJson(json) as Settings;
  Error.stackTraceLimit = 50;
  try {
    // ICPC's feedback folder, which the adapter names in a problem with several passes.
    const folder = process.env.OJPACK_FEEDBACK;
    const pass = readPass(readFileSync(role === "validator" ? 0 : (args[0] as string)), folder);
    const { input } = pass;
    const named = args.includes("--group") ? args[args.indexOf("--group") + 1] : undefined;
    const group = inputs[createHash("sha256").update(input).digest("hex")] ?? named ?? "";
    const known = { ...constants, ...groups[group] };
    if (role === "interactor") return interact(bundle, known, args, folder);
    // The verdict must come first on standard error.
    for (const stream of ["stdout", "stderr"] as const) divert(stream, () => {});
    const definition = loadDefinition(bundle);
    if (role === "validator") {
      const result = validate({ definition: expectKind(definition, "input"), constants: known }, input);
      return result.valid ? 0 : quit(3, `FAIL line ${result.line}, column ${result.column}: ${result.message}`);
    }
    const [output, answer] = [readFileSync(args[1] as string), readFileSync(args[2] as string)];
    const { accepted, fraction, message, next } = runChecker(
      expectKind(definition, "checker"),
      { ...pass, output, answer },
      known,
    );
    if (next) writeNextPass(next, pass, folder);
    if (fraction) return quit(7, `points ${fraction} ${message}`);
    return accepted ? quit(0, "ok accepted") : quit(1, `wrong answer - ${message}`);
  } catch (thrown) {
    return quit(3, `FAIL ${explain(thrown, bundle).message}`);
  }
}

/** On one line, since Hydro obeys a line that starts with "score(100)", and a message may quote a contestant. */
function quit(code: number, words: string): number {
  writeAll(2, Buffer.from(`${words.replace(/\s+/g, " ")}\n`));
  return code;
}
