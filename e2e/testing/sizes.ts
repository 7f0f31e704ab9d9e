import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { errors, ojpack } from "./ojpack.ts";

/** Running out of this heap aborts the command, which then prints no JSON. */
export const capped = (args, cwd, megabytes = 96) =>
  ojpack(args, { cwd, env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });

/** Grows a file to 8 GB that take no room. */
export function inflate(folder, path) {
  truncateSync(join(folder, path), 2 ** 33);
  return folder;
}

export async function expectRefusal(outcome, file, cause, excerptLength = 0) {
  const [first] = errors(await outcome);
  expect(first).toMatchObject({ file, message: expect.stringContaining(cause) });
  expect(first.message.length).toBeLessThan(400 + excerptLength);
}
