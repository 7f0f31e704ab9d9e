import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeAnswer, essenceOf } from "./answer-kind.ts";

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

test("answers that only repeat one token have one essence, and others have their own", () => {
  const [one, many, mixed, other] = ["0\n", "0 0\n0\n", "0 1\n", "1 0\n"].map((text) => essenceOf(answerOf(text)));
  expect(many).toBe(one);
  expect(new Set([one, mixed, other]).size).toBe(3);
});

function kindOf(text) {
  return describeAnswer(answerOf(text), new Set(["impossible", "YES", "NO"])).kind;
}

function answerOf(text) {
  const folder = mkdtempSync(join(tmpdir(), "answer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const location = join(folder, "answer");
  writeFileSync(location, text);
  return { location, hash: `hash of ${text}`, size: text.length };
}
