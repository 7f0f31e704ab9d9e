import { chmodSync, copyFileSync, createWriteStream, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { NEW_COPY } from "../../cache/copy.ts";
import { leadsOut, normalPath } from "../../formats/paths.ts";
import { streamOf } from "../../formats/zip/pack.ts";
import { type OutputFile, Unsupported } from "../../model/packed.ts";

/** Into a folder that holds none of them yet. */
export async function writeTree(folder: string, files: OutputFile[]): Promise<void> {
  demandInside(files);
  for (const file of files) {
    const { path, content, link, executable } = file;
    const location = join(folder, path);
    mkdirSync(dirname(location), { recursive: true });
    if (link) {
      symlinkSync(link, location);
      continue;
    }
    if (typeof content === "function") await pipeline(streamOf(file), createWriteStream(location, { flags: "wx" }));
    else if (typeof content === "string" || content instanceof Uint8Array)
      writeFileSync(location, content, { flag: "wx" });
    else copyFileSync(content.location, location, NEW_COPY);
    chmodSync(location, executable ? 0o755 : 0o644);
  }
}

/** Some names come from the package, which may be anyone's. */
export function demandInside(files: OutputFile[]): void {
  const stray = files.find(({ path }) => leadsOut(path) || normalPath(path) !== path);
  if (stray) throw new Unsupported("bad-name", `${stray.path} cannot be the name of a file in a package`);
}
