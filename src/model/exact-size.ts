import { formatSize, parseSizeKiB } from "./units.ts";

/** For a limit, which must read back as itself: "1100 kB", where "1.1 MB" would be 26 kB more. */
export function formatExactSize(kiB: number): string {
  const short = formatSize(kiB);
  return parseSizeKiB(short) === kiB ? short : `${kiB} kB`;
}
