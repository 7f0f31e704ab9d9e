import { expect, test } from "vitest";
import { measure } from "../bench/strength/measure.ts";
import { parseOptions } from "../bench/strength/options.ts";
import { findProblems } from "../bench/strength/problems.ts";
import { BIN, folderOf } from "./testing/ojpack.ts";

const scratch = folderOf({}, "traps");
process.env.OJPACK_CACHE = `${scratch}/cache`;
const options = parseOptions(["--ojpack", BIN, "--memory", `${scratch}/memory`, "--parts", "audit"]);
/** On a busy machine, the search gets less done in its minute. */
const RETRY = { retry: 2, timeout: 900_000 };

test.each(findProblems(options, scratch))("audit's tests reject the trap of $name, unseen", RETRY, async (problem) => {
  const { targets, rejected, faults } = await measure(problem);
  expect(faults).toEqual([]);
  expect(targets).not.toEqual([]);
  expect(rejected.audit?.toSorted()).toEqual(targets.map(({ path }) => path));
});
