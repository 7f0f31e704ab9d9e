import type { Program } from "../../model/problem.ts";
import type { PackageFolder } from "../package-folder.ts";
import { CtdError } from "./syntax.ts";
import { translate } from "./translate.ts";

/** A `.ctd` validator as an input grammar, which later steps compile in its place. `fill` puts constants into it. */
export function ctdProgram(
  folder: PackageFolder,
  program: Program,
  fill = (text: string): string => text,
): Program | undefined {
  // Only comments may hold other bytes than ASCII, so their encoding does not matter.
  const text = folder.bytes(program.path)?.toString();
  if (text === undefined) return undefined;
  const source = fill(text);
  try {
    return { ...program, language: "typescript", contents: Buffer.from(translate(source)), checktestdata: source };
  } catch (cause) {
    if (!(cause instanceof CtdError)) throw cause;
    return folder.error("skipped-program", `not run: ${cause.message}`, { file: program.path, line: cause.line });
  }
}
