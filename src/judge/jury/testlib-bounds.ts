import { basename } from "node:path";
import type { Executable } from "../../languages/executable.ts";
import type { Bounds } from "./worker/bounds.ts";

/** Makes a testlib validator report which bounds the input reaches. The next argument names the report's file. */
export const OVERVIEW_OPTION = "--testOverviewLogFileName";
/** Old versions of testlib do not report a bound's value. No version reports a value that changes within an input. */
export const UNKNOWN_BOUND = "?";

export function usesTestlib({ sourceFiles }: Executable): boolean {
  return sourceFiles.some((file) => basename(file) === "testlib.h");
}

/** Reads lines such as `"n": min-value-hit` and `constant-bounds "n": 1 100`. */
export function readOverview(log: string): Bounds {
  const stated = new Map(
    [...log.matchAll(/^constant-bounds "(.*)": (\S+) (\S+)$/gm)].map(([, name, ...values]) => [name, values]),
  );
  return [...log.matchAll(/^"(.*)":( min-value-hit)?( max-value-hit)?$/gm)].map(([, name = "", atLow, atHigh]) => {
    const [low = UNKNOWN_BOUND, high = UNKNOWN_BOUND] = stated.get(name) ?? [];
    return { name, low, high, reachedLow: Boolean(atLow), reachedHigh: Boolean(atHigh) };
  });
}
