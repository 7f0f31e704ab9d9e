import type { Origin } from "../../model/diagnostic.ts";
import type { PackageFolder } from "../package-folder.ts";
import { originOf } from "../yaml/places.ts";
import type { ContestLimits, ProblemSettings } from "./schema.ts";

const FILE = "problem.yaml";

/** A native package while it is being read. */
export interface Config {
  folder: PackageFolder;
  settings: ProblemSettings;
  quoted: Set<string>;
  groupOrder: string[];
  /** Where a key of problem.yaml stands. */
  at(...path: (string | number)[]): Origin;
}

export async function loadConfig(folder: PackageFolder, contestLimits?: ContestLimits): Promise<Config | undefined> {
  const text = folder.require(FILE, "the file", {}) && folder.text(FILE);
  if (text === undefined) return undefined;
  const { settings, lines, quoted, groupOrder, diagnostics } = await folder.memo(
    [FILE, text, contestLimits],
    async () => (await import("./check-config.ts")).checkConfig(text, FILE, contestLimits),
  );
  for (const diagnostic of diagnostics) folder.report(diagnostic);
  return (
    settings && { folder, settings, quoted: new Set(quoted), groupOrder, at: (...path) => originOf(FILE, lines, path) }
  );
}
