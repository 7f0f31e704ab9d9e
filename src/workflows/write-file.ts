import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { type Diagnostic, error, Refusal } from "../model/diagnostic.ts";

/** Refuses a file that could not be written, and creates nothing. */
export function requireWritable(location: string, code: string): void {
  let nearest = dirname(resolve(location));
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const refuse = (cause: string): never => {
    throw new Refusal(code, `cannot be written: ${cause}`, { file: location });
  };
  if (!statSync(nearest).isDirectory()) refuse(`${nearest} is not a folder`);
  for (const place of existsSync(location) ? [nearest, location] : [nearest]) {
    try {
      accessSync(place, constants.W_OK);
      // `access` always lets root write, even on a file system that takes no files. So a real write is tried.
      if (place === nearest) rmdirSync(mkdtempSync(join(place, ".draft-")));
    } catch (cause) {
      refuse(`${place}: ${systemMessage(cause)}`);
    }
  }
}

/** For a write that fails after the work is done, whose results must still be shown. */
export function describeLateFailure(cause: unknown, file: string): Diagnostic {
  if (cause instanceof Refusal) return cause.diagnostic;
  return error("not-written", `cannot be written: ${systemMessage(cause)}`, { file });
}

function systemMessage(cause: unknown): string {
  const meaning = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (!meaning) throw cause;
  return meaning;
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

export function followLink(location: string, within: string): string {
  if (!lstatSync(location, { throwIfNoEntry: false })?.isSymbolicLink()) return location;
  const target = existsSync(location) ? realpathSync(location) : undefined;
  if (target && relative(realpathSync(within), target).split(sep)[0] !== "..") return target;
  const cause = target ? `leads out of ${within}` : "leads to no file";
  throw new Refusal("in-the-way", `is a link that ${cause}, so it is not written`, { file: location });
}
