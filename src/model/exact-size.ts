import { formatSize, parseSizeKiB } from "./units.ts";

/** For a limit, whose text must parse to the same value: "1100 kB", since "1.1 MB" would be 26 kB more. */
export function formatExactSize(kiB: number): string {
  const short = formatSize(kiB);
  return parseSizeKiB(short) === kiB ? short : `${kiB} kB`;
}
