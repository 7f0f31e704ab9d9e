import { readFileSync, realpathSync, statSync } from "node:fs";
import { relative, sep } from "node:path";

/** A file that a statement names cannot be used. The message completes "The picture x.png …". */
export class UnusableFile extends Error {}

export const MEDIA_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};

/** Added to the name of a PDF picture, it names the copy that pages show. */
export const COPY_ENDING = ".png";

/** The limits for one statement. A file counts each time that it is used, since a short line can include all of it. */
const MOST_MEGABYTES = { text: 1, pictures: 32 };

/** Reads files for a statement, never outside its package, and remembers which it was asked for. */
export class StatementFiles {
  readonly reads = new Set<string>();
  private readonly used = { text: 0, pictures: 0 };

  constructor(private readonly root: string) {}

  bytes(location: string, kind: "text" | "pictures"): Buffer {
    if (!isInside(this.root, location)) throw new UnusableFile("lies outside the package");
    this.reads.add(location);
    try {
      const real = realpathSync(location);
      if (!isInside(this.root, real)) throw new UnusableFile("is a link that leads out of the package");
      const stats = statSync(real);
      if (!stats.isFile()) throw new UnusableFile("is not a file");
      if (this.used[kind] + stats.size > MOST_MEGABYTES[kind] * 2 ** 20) {
        throw new UnusableFile(`is too large: a statement holds at most ${MOST_MEGABYTES[kind]} MB of ${kind}`);
      }
      this.used[kind] += stats.size;
      return readFileSync(real);
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (!code) throw cause;
      throw new UnusableFile(code === "ENOENT" ? "does not exist" : `cannot be read (${code})`);
    }
  }

  /** Without a BOM, and with LF for line ends. */
  text(location: string): string {
    const bytes = this.bytes(location, "text");
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
    } catch {
      throw new UnusableFile("is not UTF-8 text: save it as UTF-8");
    }
  }
}

export function isInside(folder: string, location: string): boolean {
  return relative(folder, location).split(sep)[0] !== "..";
}
