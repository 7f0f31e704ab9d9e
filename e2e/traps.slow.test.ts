import { expect, test } from "vitest";
import { measure } from "../bench/strength/measure.ts";
import { parseOptions } from "../bench/strength/options.ts";
import { findProblems } from "../bench/strength/problems.ts";
import { BIN, folderOf } from "./testing/ojpack.ts";

const scratch = folderOf({}, "traps");
process.env.OJPACK_CACHE = `${scratch}/cache`;
const options = parseOptions(["--ojpack", BIN, "--memory", `${scratch}/memory`, "--parts", "audit"]);
/** Most traps fall in the first, short search. On a busy machine, the search gets less done in its minute. */
const SECONDS = [20, 60, 60];

test.each(findProblems(options, scratch))(
  "audit's tests reject the trap of $name, unseen",
  { timeout: 900_000 },
  async (problem) => {
    let missed = [];
    for (const auditTime of SECONDS) {
      const attempt = { ...problem, scratch: folderOf({}, "trap"), options: { ...options, auditTime } };
      const { targets, rejected, faults } = await measure(attempt);
      expect(faults).toEqual([]);
      expect(targets).not.toEqual([]);
      missed = targets.filter(({ path }) => !rejected.audit?.includes(path));
      if (missed.length === 0) break;
    }
    expect(missed).toEqual([]);
  },
);
