import { createHash, hash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

const chunk = Buffer.allocUnsafeSlow(256 * 1024);

export function digest(data: string | Uint8Array): string {
  return hash("sha256", data as Buffer, "hex");
}

/** A short name for a step's explicit key. */
export function digestKey(key: unknown): string {
  const text = JSON.stringify(key, (_, value) => (typeof value === "bigint" ? `${value}n` : value));
  return digest(text).slice(0, 32);
}

export function digestFile(location: string): { hash: string; size: number } {
  const file = openSync(location, "r");
  try {
    let size = readSync(file, chunk);
    if (size < chunk.length) {
      const more = readSync(file, chunk, size, chunk.length - size, null);
      // Most files are small, and one call hashes them in half the time.
      if (more === 0) return { hash: digest(chunk.subarray(0, size)), size };
      size += more;
    }
    const running = createHash("sha256").update(chunk.subarray(0, size));
    for (let count = readSync(file, chunk); count > 0; count = readSync(file, chunk)) {
      running.update(chunk.subarray(0, count));
      size += count;
    }
    return { hash: running.digest("hex"), size };
  } finally {
    closeSync(file);
  }
}
