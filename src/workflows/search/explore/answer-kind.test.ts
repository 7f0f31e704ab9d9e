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
  ["1e+09\n", "numbers"],
  ["abba\n", "text"],
  ["\n", "nothing"],
])("%j is of the kind %s", (text, kind) => expect(kindOf(text)).toBe(kind));

test("a long answer that is read only up to a minus sign is still numbers", () => {
  for (const start of ["", "1 ", "11 "]) expect(kindOf(start + "-5 ".repeat(10_000))).toBe("numbers");
});

function kindOf(text) {
  const folder = mkdtempSync(join(tmpdir(), "answer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const location = join(folder, "answer");
  writeFileSync(location, text);
  return describeAnswer({ location, hash: "", size: text.length }, new Set(["impossible", "YES", "NO"])).kind;
}
