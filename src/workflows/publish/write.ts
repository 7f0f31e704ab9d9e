import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  promises,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { NEW_COPY } from "../../cache/copy.ts";
import type { FileHashes } from "../../cache/file-hashes.ts";
import { moveUnlessTaken } from "../../cache/folders.ts";
import { onExit } from "../../cache/on-exit.ts";
import type { Content } from "../../model/judgement.ts";
import { copyAccess } from "../write-file.ts";
import { addHashes, formatManifest, MANIFEST, type Manifest } from "./manifest.ts";
import type { Survey } from "./survey.ts";

export const DRAFTS = ".publishing-";
/** From this size, a copy is worth handing to another thread. */
const LARGE_BYTES = 2 ** 18;

/**
 * Brings tests/ to the wanted state. Every file appears whole, by rename. Before that, the manifest lists both its old
 * and its new hash. So if the build is killed at any point, the next build still recognises each file as its own.
 */
export async function writeTests(survey: Survey, files: FileHashes): Promise<void> {
  const { folder, wanted, manifest, recorded, stale, obsolete, blocking } = survey;
  for (const name of blocking.keys()) {
    const location = join(folder, name);
    // A plain file in a test's place is replaced by the rename, and so keeps its mode.
    if (!wanted.has(name) || !lstatSync(location).isFile()) rmSync(location, { recursive: true, force: true });
  }
  mkdirSync(folder, { recursive: true });
  const drafts = mkdtempSync(join(folder, `${DRAFTS}${process.pid}-`));
  const putManifest = (listed: Manifest): void => {
    writeFileSync(join(drafts, MANIFEST), formatManifest(listed));
    replace(join(drafts, MANIFEST), join(folder, MANIFEST));
  };
  const stopWatchingExit = onExit(() => abandonDrafts(drafts));
  try {
    // All is copied before anything is replaced, so a full disk leaves tests/ as it was.
    const parents = [...new Set(stale.map(dirname))];
    for (const parent of parents) mkdirSync(join(drafts, parent));
    const copies = stale.map((name) => copy(wanted.get(name) as Content, `${drafts}/${name}`));
    await Promise.all(copies).finally(() => Promise.allSettled(copies));
    const both: Manifest = new Map(recorded);
    for (const [name, hashes] of manifest) addHashes(both, name, hashes);
    putManifest(both);
    // First, since on some file systems an obsolete "A.in" is the new "a.in".
    for (const name of obsolete) rmSync(join(folder, name), { force: true });
    // A new folder comes with all its files in one rename.
    const newFolders = parents.filter(
      (parent) => !existsSync(join(folder, parent)) && moveUnlessTaken(join(drafts, parent), join(folder, parent)),
    );
    for (const name of stale) {
      const location = `${folder}/${name}`;
      if (!newFolders.includes(dirname(name))) replace(`${drafts}/${name}`, location);
      files.remember({ ...(wanted.get(name) as Content), location });
    }
    putManifest(manifest);
  } finally {
    stopWatchingExit();
    rmSync(drafts, { recursive: true, force: true });
  }
}

function replace(draft: string, location: string): void {
  const old = lstatSync(location, { throwIfNoEntry: false });
  if (old?.isFile()) copyAccess(old, draft);
  renameSync(draft, location);
}

/** Ctrl-C exits while copies are under way. Moving their folder first makes those that have not begun fail. */
function abandonDrafts(drafts: string): void {
  try {
    renameSync(drafts, `${drafts}-abandoned`);
    rmSync(`${drafts}-abandoned`, { recursive: true, force: true });
  } catch {}
}

async function copy({ location, size }: Content, draft: string): Promise<void> {
  if (size < LARGE_BYTES) copyFileSync(location, draft, NEW_COPY);
  else await promises.copyFile(location, draft, NEW_COPY);
  chmodSync(draft, 0o644);
}
