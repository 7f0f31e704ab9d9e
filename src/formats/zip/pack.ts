import { createReadStream, createWriteStream, readFileSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";
import type { OutputFile } from "../../model/packed.ts";

/** A file up to this size is read whole: setting up a stream would cost more than compressing it. */
const SMALL_BYTES = 64 * 1024;
/** A file up to this size is stored as it is: compressing it would gain a few bytes at most. */
const TINY_BYTES = 64;
/** Every so many files, one is streamed whatever its size. Waiting for it bounds what is held in memory. */
const MOST_WAITING = 64;

/** Writes the files into a new zip. The same files always give the same bytes. */
export async function packZip(files: OutputFile[], location: string, listsFolders = false): Promise<void> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (cause: Error): unknown => output.destroy(cause);
  zip.on("error", fail);
  addEntries(zip, files, listsFolders ? foldersOf(files) : []).catch(fail);
  await pipeline(output, createWriteStream(location, { flags: "wx" }));
}

async function addEntries(zip: yazl.ZipFile, files: OutputFile[], folders: string[]): Promise<void> {
  // Before each entry, yazl searches its list from the start. So written entries are taken out of the list, and put
  // back at the end.
  const list = zip as unknown as { entries: unknown[] };
  const written: unknown[] = [];
  const setAside = (): unknown => written.push(...list.entries.splice(0, list.entries.length - 1));
  // A zip holds local time, so this is the same stamp in every time zone.
  const stamp = { mtime: new Date(2000, 0, 1, 12), forceDosTimestamp: true };
  for (const folder of folders) {
    zip.addEmptyDirectory(folder, { ...stamp, mode: 0o40755 });
    setAside();
  }
  for (const file of files) {
    const options = { ...stamp, mode: file.executable ? 0o100755 : 0o100644 };
    const bytes = list.entries.length < MOST_WAITING ? bytesIfSmall(file) : undefined;
    if (bytes) {
      zip.addBuffer(bytes, file.path, { ...options, compress: bytes.length > TINY_BYTES });
      continue;
    }
    await new Promise<void>((started) =>
      zip.addReadStreamLazy(file.path, options, (give) => {
        give(
          null,
          streamOf(file).on("error", (cause) => zip.emit("error", cause)),
        );
        started();
      }),
    );
    setAside();
  }
  list.entries = [...written, ...list.entries];
  zip.end();
}

function foldersOf(files: OutputFile[]): string[] {
  return [...new Set(files.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))))];
}

function bytesIfSmall({ content }: OutputFile): Buffer | undefined {
  if (typeof content === "function") return undefined;
  if (typeof content === "string" || content instanceof Uint8Array) return Buffer.from(content);
  return statSync(content.location).size <= SMALL_BYTES ? readFileSync(content.location) : undefined;
}

export function streamOf({ content }: OutputFile): Readable {
  if (typeof content === "function") return Readable.from(content(), { objectMode: false });
  if (typeof content === "string" || content instanceof Uint8Array) return Readable.from([Buffer.from(content)]);
  return createReadStream(content.location);
}
