import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../model/diagnostic.ts";
import { locatePackages } from "./locate.ts";
import type { Workshop } from "./workshop.ts";

/** Where pages and exports go: the package's out/. Another format's package is never written into. */
export function outFolder({ problem, options }: Workshop): string {
  const native = problem.policy.writable;
  // Several packages must not write over each other in one folder.
  const own = locatePackages(options.directory).isCollection ? basename(problem.root) : "";
  if (options.out) return resolve(options.out, own);
  if (!native && `${process.cwd()}/`.startsWith(`${problem.root}/`)) return mkdtempSync(join(tmpdir(), "ojpack-"));
  const folder = native ? join(problem.root, "out") : resolve("out", own);
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("bad-out-folder", "is a file or a link, not a folder; move it, or pass --out DIR", {
      file: folder,
    });
  }
  return folder;
}

/**
 * By rename, so that the file is whole or absent. A file that is replaced keeps its mode and, where we may, its owner.
 * With `linksWithin`, a link stays a link and its target is replaced, which must lie in that folder. Without, the link
 * itself is replaced: a downloaded package's link could lead anywhere.
 */
export function writeWhole(location: string, content: string | Uint8Array, linksWithin?: string): string {
  mkdirSync(dirname(location), { recursive: true });
  const target = linksWithin ? followLink(location, linksWithin) : location;
  const old = lstatSync(target, { throwIfNoEntry: false });
  const drafts = mkdtempSync(join(dirname(target), ".draft-"));
  const draft = join(drafts, "file");
  try {
    writeFileSync(draft, content);
    if (old?.isFile()) copyAccess(old, draft);
    renameSync(draft, target);
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
  return location;
}

export function copyAccess({ mode, uid, gid }: Stats, location: string): void {
  try {
    chownSync(location, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // We are not in the file's group, or the file system has no owners.
  }
  chmodSync(location, mode & 0o777);
}

function followLink(location: string, within: string): string {
  if (!lstatSync(location, { throwIfNoEntry: false })?.isSymbolicLink()) return location;
  const target = existsSync(location) ? realpathSync(location) : undefined;
  if (target && relative(realpathSync(within), target).split(sep)[0] !== "..") return target;
  const cause = target ? `leads out of ${within}` : "leads to no file";
  throw new Refusal("in-the-way", `is a link that ${cause}, so it is not written`, { file: location });
}
