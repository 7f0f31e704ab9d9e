import { isAbsolute, posix } from "node:path";

/** With forward slashes, and without "./" or a final slash. */
export function normalPath(written: string): string {
  return posix.normalize(written.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** Whether a normal path names something outside the folder that it starts from. */
export function leadsOut(path: string): boolean {
  return isAbsolute(path) || path === ".." || path.startsWith("../");
}

/** The deepest folder that holds all the paths, with its last slash; "" if they share none. */
export function commonFolder(paths: string[]): string {
  let common = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) while (!path.startsWith(common)) common = common.replace(/[^/]*\/$/, "");
  return common;
}
