import { chmodSync, lstatSync, truncateSync } from "node:fs";
import type { Blobs } from "../../cache/blobs.ts";
import type { Content } from "../../model/judgement.ts";
import type { Measurement } from "../../sandbox/spec.ts";
import type { Execution } from "./task-type.ts";

const KEPT_OF_A_STOPPED_RUN = 4096;
const LARGE_OUTPUT = 2 ** 16;

/** Moves an output into the cache. Only a regular file counts: through a link, a solution could hand in the answer. */
export function keepOutput(
  blobs: Blobs,
  location: string,
  run: Measurement,
  answer: Content,
): Pick<Execution, "output" | "missingOutput"> {
  const stats = lstatSync(location, { throwIfNoEntry: false });
  if (!stats?.isFile()) return { output: blobs.put(""), missingOutput: true };
  if ((stats.mode & 0o777) !== 0o644) chmodSync(location, 0o644);
  if (run.killedFor) truncateSync(location, Math.min(stats.size, KEPT_OF_A_STOPPED_RUN));
  const isSlowToHash = stats.size === answer.size && stats.size >= LARGE_OUTPUT;
  return { output: blobs.adopt(location, isSlowToHash ? answer.hash : undefined) };
}
