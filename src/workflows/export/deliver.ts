import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { digestFile } from "../../cache/digest.ts";
import { under } from "../../formats/writing/scripts.ts";
import { packZip } from "../../formats/zip/pack.ts";
import { Refusal } from "../../model/diagnostic.ts";
import { type ExportBundle, Unsupported } from "../../model/packed.ts";
import { formatSize } from "../../model/units.ts";
import { writeWhole } from "../write-file.ts";
import { demandInside, writeTree } from "./write-tree.ts";

/** Puts the bundles into a folder, all of them or none. It replaces only what an export wrote. */
export async function deliver(bundles: ExportBundle[], folder: string): Promise<void> {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) throw inTheWay(folder);
  const made = mkdirSync(folder, { recursive: true });
  const drafts = mkdtempSync(join(folder, ".draft-"));
  try {
    const moves: (() => void)[] = [];
    for (const [index, bundle] of bundles.entries()) {
      const fresh = join(drafts, String(index));
      await draft(bundle, fresh);
      moves.push(prepareMove(fresh, folder, join(folder, `.${bundle.name}.written`)));
    }
    for (const move of moves) move();
  } finally {
    rmSync(drafts, { recursive: true, force: true });
    if (made && readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
  }
  const isFree = ({ path }: { path: string }): boolean => !lstatSync(join(folder, path), { throwIfNoEntry: false });
  for (const { defaults = [] } of bundles) await writeTree(folder, defaults.filter(isFree));
}

/**
 * Checks that the files in `fresh` may replace those of the same names in `folder`. `record` lists what an export wrote
 * there.
 */
function prepareMove(fresh: string, folder: string, record: string): () => void {
  const names = readdirSync(fresh);
  const wanted = names.flatMap((name) => fingerprints(fresh, name));
  const present = names.flatMap((name) => fingerprints(folder, name));
  const ours = new Set([...wanted, ...(existsSync(record) ? readFileSync(record, "utf8").split("\n") : [])]);
  const foreign = present.find((line) => !ours.has(line));
  if (foreign) throw inTheWay(join(folder, foreign.slice(foreign.indexOf(" ") + 1)));
  return () => {
    // Record both the old and the new files, in case the process is killed between the renames.
    writeWhole(record, [...new Set([...wanted, ...present])].join("\n"));
    for (const name of names) {
      const isFolder = [folder, fresh].some((parent) =>
        lstatSync(join(parent, name), { throwIfNoEntry: false })?.isDirectory(),
      );
      if (isFolder && existsSync(join(folder, name))) renameSync(join(folder, name), `${fresh}-old-${name}`);
      renameSync(join(fresh, name), join(folder, name));
    }
    writeWhole(record, wanted.join("\n"));
  };
}

async function draft(
  { name, shape, files, companions = [], maxZipBytes, listsFolders }: ExportBundle,
  folder: string,
): Promise<void> {
  mkdirSync(folder);
  await writeTree(folder, companions);
  if (shape !== "zip") return writeTree(folder, shape === "folder" ? under(name, files) : files);
  demandInside(files);
  await packZip(files, join(folder, name), listsFolders);
  const { size } = statSync(join(folder, name));
  if (maxZipBytes && size > maxZipBytes) {
    const [taken, allowed] = [size, maxZipBytes].map((bytes) => formatSize(bytes / 1024));
    throw new Unsupported("export-limit", `the zip would take ${taken}, and the judge accepts at most ${allowed}`);
  }
}

/** "HASH PATH" for each file at or under a path. Links are not followed. */
function fingerprints(folder: string, path: string): string[] {
  const location = join(folder, path);
  const stats = lstatSync(location, { throwIfNoEntry: false });
  if (!stats) return [];
  if (stats.isDirectory()) return readdirSync(location).flatMap((name) => fingerprints(folder, join(path, name)));
  if (stats.isSymbolicLink()) return [`link:${encodeURI(readlinkSync(location))} ${path}`];
  return [`${stats.isFile() ? digestFile(location).hash : "special"} ${path}`];
}

function inTheWay(file: string): Refusal {
  return new Refusal("in-the-way", "is not as an export left it, so it is kept; move it, or pass --out DIR", { file });
}
