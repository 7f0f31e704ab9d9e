import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "../../cache/cache.ts";
import { temporaryFolder } from "../../cache/testing/temporary.ts";
import { findDifference } from "./compare.ts";

const squeezed = (text) => text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
const text = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((chosen) => chosen.join(""));

test.each([
  ["line-tokens", (whole) => squeezed(whole).join("\n").trimEnd()],
  ["line-tokens-skip-blank", (whole) => squeezed(whole).filter(Boolean).join("\n")],
  ["exact-lines", (whole) => whole.replaceAll("\r\n", "\n").replace(/(?<=[^\n])$/, "\n")],
])("%s agrees with its plain definition", (by, normal) => {
  const { blobs } = new Cache(temporaryFolder());
  const store = (content) => blobs.put(Buffer.from(content));
  const space = text([" ", "\t", "\n", "\r\n"]);
  const pair = fc.array(fc.tuple(space, space, text(["a", "b"])), { maxLength: 3 });
  const seen = new Set();
  const agrees = fc.property(pair, space, (parts, ending) => {
    const output = parts.map(([own, , word]) => own + word).join("") + ending;
    const answer = parts.map(([own, other, word]) => (other.length % 2 ? other : own) + word).join("");
    const isAccepted = findDifference(store(output), store(answer), { by }) === undefined;
    seen.add(isAccepted);
    expect(isAccepted).toBe(normal(output) === normal(answer));
  });
  fc.assert(agrees, { seed: 20270102, numRuns: 500 });
  expect(seen.size).toBe(2);
});
