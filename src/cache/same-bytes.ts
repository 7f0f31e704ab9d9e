import { closeSync, openSync, readSync } from "node:fs";

const chunks = [Buffer.allocUnsafeSlow(128 * 1024), Buffer.allocUnsafeSlow(128 * 1024)] as const;

export function haveSameBytes(one: string, other: string): boolean {
  const files: number[] = [];
  try {
    for (const location of [one, other]) files.push(openSync(location, "r"));
    const next = (side: 0 | 1): Buffer => chunks[side].subarray(0, readSync(files[side] as number, chunks[side]));
    for (;;) {
      const chunk = next(0);
      if (!chunk.equals(next(1))) return false;
      if (chunk.length === 0) return true;
    }
  } finally {
    for (const file of files) closeSync(file);
  }
}
