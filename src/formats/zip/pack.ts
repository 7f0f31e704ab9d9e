import { createReadStream, createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";
import type { OutputFile } from "../../model/packed.ts";

/** Streams the files into a new zip. The same files always give the same bytes. */
export async function packZip(files: OutputFile[], location: string, listsFolders = false): Promise<void> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (cause: Error): unknown => output.destroy(cause);
  zip.on("error", fail);
  // A zip holds local time, so this is the same stamp in every time zone.
  const mtime = new Date(2000, 0, 1, 12);
  const folders = files.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)));
  for (const folder of listsFolders ? new Set(folders) : []) {
    zip.addEmptyDirectory(folder, { mtime, forceDosTimestamp: true, mode: 0o40755 });
  }
  for (const file of files) {
    const options = { mtime, forceDosTimestamp: true, mode: file.executable ? 0o100755 : 0o100644 };
    zip.addReadStreamLazy(file.path, options, (give) => give(null, streamOf(file).on("error", fail)));
  }
  zip.end();
  await pipeline(output, createWriteStream(location, { flags: "wx" }));
}

export function streamOf({ content }: OutputFile): Readable {
  if (typeof content === "function") return Readable.from(content(), { objectMode: false });
  if (typeof content === "string" || content instanceof Uint8Array) return Readable.from([Buffer.from(content)]);
  return createReadStream(content.location);
}
