import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Origin } from "../../model/diagnostic.ts";
import type { PackageFolder } from "../package-folder.ts";
import { type KeyPath, originOf } from "../yaml/places.ts";
import type { ContestSettings } from "./schema.ts";

export const CONTEST_FILE = "contest.yaml";

export function hasContestFile(folder: string): boolean {
  return existsSync(join(folder, CONTEST_FILE));
}

/** What a folder's contest.yaml says: nothing where it has none, and undefined where it has an error. */
export async function loadContestSettings(
  folder: PackageFolder,
): Promise<(ContestSettings & { at(...path: KeyPath): Origin }) | undefined> {
  const texts = [CONTEST_FILE, "problems.yaml"].map((file) => folder.text(file)?.trimEnd() ?? "") as [string, string];
  if (texts.join("") === "") return folder.diagnostics.length > 0 ? undefined : { at: () => ({}) };
  const { settings, lines, diagnostics } = await folder.memo([CONTEST_FILE, texts], async () =>
    (await import("./schema.ts")).checkContest(...texts),
  );
  for (const diagnostic of diagnostics) folder.report(diagnostic);
  if (!settings || folder.diagnostics.length > 0) return undefined;
  return {
    ...settings,
    at: (...path) => (settings.isIcpc && texts[1] ? { file: "problems.yaml" } : originOf(CONTEST_FILE, lines, path)),
  };
}
