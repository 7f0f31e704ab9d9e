import { isUtf8 } from "node:buffer";
import { closeSync, mkdirSync, openSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { type Diagnostic, error, Refusal } from "../../model/diagnostic.ts";
import { MAX_FOLDER_DEPTH, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES } from "../limits.ts";
import { leadsOut, normalPath } from "../paths.ts";
import { isPackage } from "../read.ts";

export interface ZipLimits {
  bytes: number;
  entries: number;
  /** Of names that are not UTF-8. By default the zip format's own, code page 437. */
  encoding?: string;
}

interface ZipMember {
  entry: yauzl.Entry;
  path: string;
  kind: "folder" | "file" | "link";
  mode: number;
}

const MAX_LINK_BYTES = 4096;
const UNICODE_PATH = 0x7075;
const MACHINE_FAULTS = ["ENOENT", "ENOSPC", "EDQUOT", "EACCES", "EROFS", "EIO", "EMFILE"];

class ZipFault extends Error {
  constructor(
    readonly fault: string,
    message: string,
  ) {
    super(message);
  }
}

/**
 * Unpacks into a new or empty folder, which the caller removes. `root` is where the content starts, inside any wrapper
 * folders; it is unset where the archive is refused.
 */
export async function unpackZip(
  zip: string,
  folder: string,
  limits: ZipLimits = { bytes: MAX_ZIP_BYTES, entries: MAX_ZIP_ENTRIES },
): Promise<{ root?: string; diagnostics: Diagnostic[] }> {
  let archive: yauzl.ZipFile | undefined;
  try {
    archive = await yauzl.openPromise(zip, { autoClose: false, decodeStrings: false });
    const members = await listMembers(archive, limits);
    mkdirSync(folder, { recursive: true });
    // Every folder exists before any link does, so nothing is ever made through a link.
    for (const path of new Set(members.map(({ path, kind }) => (kind === "folder" ? path : dirname(path))))) {
      mkdirSync(join(folder, path), { recursive: true });
    }
    for (const member of members) {
      if (member.kind === "file") await writeFile(archive, member, folder);
      if (member.kind === "link") await writeLink(archive, member, folder);
    }
    return { root: unwrap(folder), diagnostics: [] };
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    if (MACHINE_FAULTS.includes(code)) throw new Refusal("cannot-unpack", message, { file: zip });
    if (cause instanceof ZipFault) return { diagnostics: [error(cause.fault, message, { file: zip })] };
    const reason = code === "EEXIST" ? "it holds a name twice" : message;
    return { diagnostics: [error("bad-zip", `cannot be unpacked as a zip: ${reason}`, { file: zip })] };
  } finally {
    archive?.close();
  }
}

/** Checks names and sizes before a byte is written. yauzl holds each entry to the size that it declares. */
async function listMembers(archive: yauzl.ZipFile, limits: ZipLimits): Promise<ZipMember[]> {
  if (archive.entryCount > limits.entries)
    throw new ZipFault("too-large", `it has more than ${limits.entries} entries`);
  const members: ZipMember[] = [];
  let bytes = 0;
  for await (const entry of archive.eachEntry()) {
    const name = nameOf(entry, limits.encoding);
    const path = normalPath(name);
    bytes += entry.uncompressedSize;
    if (bytes > limits.bytes) throw new ZipFault("too-large", `it unpacks to more than ${limits.bytes / 2 ** 20} MB`);
    if (leadsOut(path) || /^[a-z]:/i.test(path))
      throw new ZipFault("outside-package", `${name} would land outside its folder`);
    if (path.split("/").length > MAX_FOLDER_DEPTH)
      throw new ZipFault("too-large", `folders nest more than ${MAX_FOLDER_DEPTH} deep`);
    if (entry.isEncrypted()) throw new ZipFault("bad-zip", `${name} needs a password; unpack the zip yourself`);
    const mode = entry.externalFileAttributes >>> 16;
    const kind = /[/\\]$/.test(name) ? "folder" : (mode & 0o170000) === 0o120000 ? "link" : "file";
    if (!/(^|\/)__MACOSX(\/|$)/.test(path)) members.push({ entry, path, kind, mode });
  }
  return members;
}

/** macOS writes UTF-8 names without saying so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry, encoding?: string): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  if (encoding && !extraFields.some(({ id }) => id === UNICODE_PATH))
    return new TextDecoder(encoding).decode(fileNameRaw);
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function writeFile(archive: yauzl.ZipFile, member: ZipMember, folder: string): Promise<void> {
  const file = openSync(join(folder, member.path), "wx", member.mode & 0o100 ? 0o755 : 0o644);
  try {
    for await (const chunk of contentOf(archive, member)) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

async function writeLink(archive: yauzl.ZipFile, member: ZipMember, folder: string): Promise<void> {
  const { entry, path } = member;
  if (entry.uncompressedSize > MAX_LINK_BYTES) throw new ZipFault("bad-zip", `the link ${path} is too long`);
  const chunks: Buffer[] = [];
  for await (const chunk of contentOf(archive, member)) chunks.push(chunk);
  // In a normalised path, ".." can only be at the start, so it cannot be used to climb out through another link.
  const target = normalPath(Buffer.concat(chunks).toString());
  if (posix.isAbsolute(target) || leadsOut(posix.join(dirname(path), target))) {
    throw new ZipFault("outside-package", `the link ${path} leads outside its folder`);
  }
  symlinkSync(target, join(folder, path));
}

/** yauzl checks no checksum, and a damaged test would give wrong verdicts. */
async function* contentOf(archive: yauzl.ZipFile, { entry, path }: ZipMember): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const chunk of await archive.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new ZipFault("bad-zip", `${path} is damaged: its checksum differs`);
}

function unwrap(folder: string): string {
  const [only, other] = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  return only?.isDirectory() && !other && !isPackage(folder) ? unwrap(join(folder, only.name)) : folder;
}
