import { fileURLToPath } from "node:url";

/**
 * A file that ships with ojpack, by its path from the toolkit's root. This source file and its bundle are both two
 * folders below that root.
 */
export function toolkitFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
