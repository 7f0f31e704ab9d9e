import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../cache/digest.ts";
import { lookUp } from "../../languages/program-files.ts";
import type { Content } from "../../model/judgement.ts";
import type { TestData } from "../data/answers.ts";
import { formatManifest, LOCAL_MANIFEST, MANIFEST, type Manifest, readManifest } from "./manifest.ts";

/** How tests/ differs from what the build wants there. Paths are under tests/. */
export interface Survey {
  folder: string;
  wanted: Map<string, Content>;
  /** What the manifest must list once all is written. */
  manifest: Manifest;
  recorded: Manifest;
  manifestIsCurrent: boolean;
  /** The manifest holds git's conflict marks. */
  hasConflict: boolean;
  /** What the local manifest must hold once all is written. */
  localText: string;
  present: Map<string, Dirent>;
  /** Missing, or holding other bytes that the build wrote. */
  stale: string[];
  /** Written by the build and no longer planned. */
  obsolete: string[];
  /** Files that the build must replace but does not own, each with the cause. */
  blocking: Map<string, string>;
  /** Blocking files that the plan reads. Not even `--force` replaces them. */
  irreplaceable: string[];
  /** Files that the build did not write, and does not need to replace. */
  strays: string[];
}

/** With `partial`, other tests than the given ones are planned too, so nothing is obsolete. */
export async function surveyTests({ jury, tests, partial }: TestData): Promise<Survey> {
  const { root, plan } = jury.problem;
  const { files } = jury.services.cache;
  const folder = join(root, "tests");
  const wanted = new Map<string, Content>();
  for (const { name, input, answer } of tests) wanted.set(`${name}.in`, input).set(`${name}.ans`, answer);
  const manifest: Manifest = new Map([...wanted].map(([name, { hash }]) => [name, [hash]]));
  // Through a link, the plan may read a file here. That is the only copy, so it never counts as the build's.
  const originals = new Set(
    plan
      .flatMap(({ input, answer }) => [input, answer])
      .flatMap((text) => (text?.kind === "file" && text.location.startsWith(`${folder}/`) ? text.location : []))
      .map((location) => location.slice(folder.length + 1)),
  );
  for (const name of originals) manifest.delete(name);
  const blocking = new Map<string, string>();
  const present = listFiles(folder, blocking);
  const hashOf = (name: string): string | undefined =>
    present.get(name)?.isFile() ? files.find(`${folder}/${name}`)?.hash : undefined;

  const text = formatManifest(manifest);
  const textHash = digest(text);
  const read = async (location: string): ReturnType<typeof readManifest> => {
    const file = files.find(location);
    if (!file) return { files: new Map(), hasConflict: false };
    return file.hash === textHash ? { files: new Map(manifest), hasConflict: false } : readManifest(location);
  };
  const isOtherKind = present.get(MANIFEST)?.isFile() === false;
  const stored = isOtherKind ? "is not a file" : blocking.has("") ? undefined : await read(join(folder, MANIFEST));
  if (typeof stored === "string") blocking.set(MANIFEST, stored);
  const { files: recorded = new Map() as Manifest, hasConflict = false } = typeof stored === "object" ? stored : {};
  const hasLocal = !blocking.has("") && lookUp(join(folder, LOCAL_MANIFEST)) !== undefined;
  const lastBuilt = hasLocal ? await read(join(folder, LOCAL_MANIFEST)) : undefined;
  const local: Manifest = typeof lastBuilt === "object" ? lastBuilt.files : new Map();

  const [stale, obsolete, strays] = [[], [], []] as [string[], string[], string[]];
  const ours = (name: string): boolean =>
    !originals.has(name) && [recorded, local].some((listed) => listed.get(name)?.includes(hashOf(name) ?? ""));
  for (const [name, { hash }] of wanted) {
    if (hashOf(name) === hash) continue;
    stale.push(name);
    if (!present.has(name) || ours(name)) continue;
    blocking.set(name, recorded.has(name) ? "was edited since the build wrote it" : "was not written by the build");
  }
  for (const [name, entry] of present) {
    if (wanted.has(name) || originals.has(name) || name === MANIFEST || entry.isDirectory()) continue;
    if (!partial) (ours(name) ? obsolete : strays).push(name);
  }
  // A partial build leaves the other tests as they are listed, whether or not their files are here.
  const others = (listed: Manifest): [string, string[]][] =>
    partial ? [...listed].filter(([name]) => !wanted.has(name) && !originals.has(name)) : [];
  const localText = partial ? formatManifest(new Map([...others(recorded), ...others(local), ...manifest])) : text;
  for (const [name, hashes] of others(recorded)) manifest.set(name, hashes);
  const manifestIsCurrent = hashOf(MANIFEST) === (partial ? digest(formatManifest(manifest)) : textHash);
  const irreplaceable = [...blocking.keys()].filter((name) =>
    [...originals].some((original) => `${original}/`.startsWith(`${name}/`)),
  );
  for (const name of irreplaceable) blocking.set(name, "is read by the plan through a link, and a test must go there");
  const manifests = { manifest, recorded, manifestIsCurrent, hasConflict, localText };
  return { ...manifests, folder, wanted, present, stale, obsolete, blocking, irreplaceable, strays };
}

/** Links are never followed: through one, a downloaded package could have the build write anywhere. */
function listFiles(folder: string, blocking: Map<string, string>): Map<string, Dirent> {
  const present = new Map<string, Dirent>();
  const visit = (path: string): void => {
    for (const entry of readdirSync(`${folder}/${path}`, { withFileTypes: true })) {
      if (entry.name.startsWith(".")) continue;
      const name = path + entry.name;
      if (entry.isDirectory()) visit(`${name}/`);
      if (!entry.isDirectory() && (name === "sample" || name === "secret")) blocking.set(name, "is not a folder");
      else present.set(name, entry);
    }
  };
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats?.isDirectory()) visit("");
  else if (stats) blocking.set("", "is not a folder");
  return present;
}
