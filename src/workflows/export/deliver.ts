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

/** Puts a bundle into a folder, whole or not at all, and gives its place. It replaces only what an export wrote. */
export async function deliver(bundle: ExportBundle, folder: string): Promise<string> {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) throw inTheWay(folder);
  const made = mkdirSync(folder, { recursive: true });
  const drafts = mkdtempSync(join(folder, ".draft-"));
  try {
    const fresh = join(drafts, "new");
    await draft(bundle, fresh);
    const names = readdirSync(fresh);
    const record = join(folder, `.${bundle.name}.written`);
    const wanted = names.flatMap((name) => fingerprints(fresh, name));
    const present = names.flatMap((name) => fingerprints(folder, name));
    const ours = new Set([...wanted, ...(existsSync(record) ? readFileSync(record, "utf8").split("\n") : [])]);
    const foreign = present.find((line) => !ours.has(line));
    if (foreign) throw inTheWay(join(folder, foreign.slice(foreign.indexOf(" ") + 1)));
    // Record both the old and the new files, in case the process is killed between the renames.
    writeWhole(record, [...new Set([...wanted, ...present])].join("\n"));
    for (const name of names) {
      const isFolder = [folder, fresh].some((parent) =>
        lstatSync(join(parent, name), { throwIfNoEntry: false })?.isDirectory(),
      );
      if (isFolder && existsSync(join(folder, name))) renameSync(join(folder, name), join(drafts, `old-${name}`));
      renameSync(join(fresh, name), join(folder, name));
    }
    writeWhole(record, wanted.join("\n"));
  } catch (cause) {
    rmSync(drafts, { recursive: true, force: true });
    if (made && readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
    throw cause;
  }
  rmSync(drafts, { recursive: true, force: true });
  const isFree = ({ path }: { path: string }): boolean => !lstatSync(join(folder, path), { throwIfNoEntry: false });
  await writeTree(folder, bundle.defaults?.filter(isFree) ?? []);
  return join(folder, bundle.name);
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
