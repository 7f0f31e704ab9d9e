import type { z } from "zod";
import type { PackageFolder } from "../package-folder.ts";
import { checkYaml } from "../yaml/check.ts";

/** A YAML or JSON file of settings. One that is missing or empty sets nothing. */
export function readSettings<Settings>(
  folder: PackageFolder,
  file: string,
  schema: z.ZodType<Settings>,
): Settings | undefined {
  const text = folder.text(file) ?? "";
  const { value, diagnostics } = checkYaml(/^[ \t]*[^#\s]/m.test(text) ? text : "{}", file, schema);
  for (const diagnostic of diagnostics) folder.report(diagnostic);
  return value;
}

export function refuse(folder: PackageFolder, what: string, file: string): undefined {
  return folder.error("unsupported", `${what} cannot be read`, { file });
}
