import { readFileSync } from "node:fs";

export const MANIFEST = "manifest.yaml";
/**
 * The manifest as the last build in this folder left it. Git ignores this copy. If git also ignores the data, a pull
 * changes the manifest but not the files. Only this copy then shows that the build wrote those files.
 */
export const LOCAL_MANIFEST = ".local/manifest.yaml";
const FORMAT = 1;
const CONFLICT_MARK = /^([<=>|])\1{6}.*$/gm;

/**
 * By path under tests/: the SHA-256 of what the build wrote there. During publishing or a merge, a path has two hashes.
 */
export type Manifest = Map<string, string[]>;

export function formatManifest(manifest: Manifest): string {
  const lines = [...manifest]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, hashes]) => `  ${JSON.stringify(name)}: "${hashes.join(" ")}"\n`);
  return `# The files that "ojpack build" wrote, and so may replace or remove.\nformat: ${FORMAT}\nfiles:\n${lines.join("")}`;
}

/** What the manifest lists, or why the file is not one. Both sides of a merge count, since a build wrote each. */
export async function readManifest(location: string): Promise<{ files: Manifest; hasConflict: boolean } | string> {
  const { isMap, parseDocument } = await import("yaml");
  const text = readFileSync(location, "utf8");
  const merged = text.replace(CONFLICT_MARK, "");
  const { contents, errors } = parseDocument(merged, { uniqueKeys: false, schema: "failsafe" });
  const top = errors.length === 0 && isMap(contents) ? contents.items : [];
  const valuesOf = (wanted: string): unknown[] => top.flatMap(({ key, value }) => (`${key}` === wanted ? [value] : []));
  const format = Math.max(...valuesOf("format").map((value) => Number(`${value}`)));
  if (format > FORMAT) return "was written by a later release of ojpack";
  if (format !== FORMAT) return "is not a manifest that the build wrote";
  const files: Manifest = new Map();
  for (const { key, value } of valuesOf("files").flatMap((list) => (isMap(list) ? list.items : []))) {
    addHashes(files, `${key}`, `${value}`.split(" "));
  }
  return { files, hasConflict: merged !== text };
}

export function addHashes(manifest: Manifest, name: string, hashes: string[]): void {
  manifest.set(name, [...new Set([...(manifest.get(name) ?? []), ...hashes])]);
}
