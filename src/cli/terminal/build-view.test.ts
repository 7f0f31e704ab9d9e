import { expect, test } from "vitest";
import { showBuild } from "./build-view.ts";

test("the limits that a build prints can be typed back as they are", () => {
  const look = { paint: (_, text) => text };
  const limits = { timeMs: 1000, memoryKiB: 1100 };
  const show = (timeLimits) => showBuild(look, { tests: [], solutions: [], limits, timeLimits }).join("\n");
  expect(show({ aboveMs: 100.2, belowMs: 1200.6 })).toMatch(/1 s, 1100 kB.*solution: 101 ms; .* over 1\.2 s/s);
  // The too slow solution would pass under a limit of its own time.
  expect(show({ aboveMs: 100, belowMs: 1200 })).toContain(
    "slowest accepted solution: 100 ms; fastest too-slow solution: over 1.199 s",
  );
  expect(show({ aboveMs: 100.2, belowMs: 100.9 })).not.toContain("slowest");
});
