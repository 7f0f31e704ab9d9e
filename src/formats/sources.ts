import { dirname } from "node:path";
import type { PlannedTest, StoredText } from "../model/problem.ts";
import type { Entry, PackageFolder } from "./package-folder.ts";

/**
 * What a jury program's compile may read: the package without its test data. `data` holds absolute files and folders.
 * A folder with data somewhere inside is replaced by the rest of what it holds.
 */
export function sourcesWithout(folder: PackageFolder, data: Iterable<string>): string[] {
  const hidden = new Set(data);
  const mixed = new Set<string>();
  for (const location of hidden) {
    for (let parent = dirname(location); !mixed.has(parent); parent = dirname(parent)) mixed.add(parent);
  }
  // Skip links: their targets are either listed under their own paths, or hidden.
  const visible = (entry: Entry): string[] => {
    if (hidden.has(entry.target) || entry.target !== `${folder.root}/${entry.path}`) return [];
    return mixed.has(entry.target) ? folder.list(entry.path, () => false).flatMap(visible) : [entry.target];
  };
  return folder.leniently(() => folder.list(".", () => false).flatMap(visible)).value;
}

/** The files that a plan's inputs and answers are read from. */
export function storedFiles(plan: PlannedTest[]): string[] {
  return plan.flatMap(({ input, answer }) =>
    [input, answer].flatMap((text) => (text?.kind === "file" ? text.location : [])),
  );
}

/** A file as a test's input or answer. With `tidy`, its line ends and BOM are cleaned up. */
export function storedText({ target }: Entry, tidy = true): StoredText {
  return { kind: "file", location: target, tidy };
}
