import { expect, test } from "vitest";
import { halfway } from "./boundaries.ts";

test.each([
  ["1 10\n", "1 1000000000000000010\n", "1 500000000000000010\n"],
  ["-8 0\n", "8 1\n", "0 0\n"],
  ["1 1\n", "2 2\n", "1 2\n"],
  ["aaaa\n", "bbbb\n", "aabb\n"],
  ["5\n", "6\n", undefined],
  ["1 5\n", "2 5 5\n", undefined],
])("halfway from %j to %j is %j", (from, to, middle) => expect(halfway(from, to)).toBe(middle));
