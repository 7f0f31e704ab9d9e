import { expect, test } from "vitest";
import { Cache } from "../cache/cache.ts";
import { temporaryFolder } from "../cache/testing/temporary.ts";
import { findDifference } from "./compare/compare.ts";
import { gatherEvidence } from "./evidence.ts";

function explain(outputText, answerText, comparison) {
  const { blobs } = new Cache(temporaryFolder());
  const [output, answer] = [blobs.put(outputText), blobs.put(answerText)];
  const { place } = findDifference(output, answer, comparison);
  const { expected, actual, rejected } = gatherEvidence({ input: answer, answer }, output, "", place);
  return [expected.slice(...rejected.expected), actual.slice(...rejected.actual)];
}

test("the evidence marks the token that was rejected, not the first whose digits differ", () => {
  const lines = (digits) => Array.from({ length: 400 }, (_, at) => `好 ${at}.5${digits}\n`).join("");
  const output = lines("000001").replace("好 29.5", "好 29.7");
  expect(explain(output, lines(""), { by: "tokens", absolute: 1e-3 })).toEqual(["29.5", "29.7000001"]);
});

test("it shows a BOM, and marks the end of an output that stops early", () => {
  expect(explain("3\n", "\ufeff3\n", { by: "tokens" })).toEqual(["\\ufeff3", "3"]);
  expect(explain("3\n", "3\n4\n", { by: "tokens" })).toEqual(["4", ""]);
});
