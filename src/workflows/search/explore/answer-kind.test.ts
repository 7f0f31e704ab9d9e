import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeAnswer } from "./answer-kind.ts";

test.each([
  ["impossible\n", "impossible"],
  ["YES\n3 1 2\n", "YES + numbers"],
  ["YES\nNO\nYES\n", "NO + YES"],
  ["0\n0\n", "0"],
  ["-1\n", "-1"],
  ["0.5 -1\n", "numbers"],
  ["abba\n", "text"],
  ["\n", "nothing"],
])("%j is of the kind %s", (text, kind) => {
  const folder = mkdtempSync(join(tmpdir(), "answer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const location = join(folder, "answer");
  writeFileSync(location, text);
  expect(describeAnswer({ location, hash: "", size: text.length }, new Set(["impossible", "YES", "NO"])).kind).toBe(
    kind,
  );
});
