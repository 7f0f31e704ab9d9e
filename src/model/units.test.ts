import fc from "fast-check";
import { expect, test } from "vitest";
import { formatSize, formatTime, parseSizeKiB, parseTimeMs } from "./units.ts";

test("reads times and sizes as setters write them", () => {
  expect(["1 s", "1000ms", "1S", 1, "1.0 Seconds", "１秒", "1_000 MS"].map(parseTimeMs)).toEqual(Array(7).fill(1000));
  expect(["64 MB", "64m", "65536 kB", 64, "64 MiB", "0.0625G"].map(parseSizeKiB)).toEqual(Array(6).fill(65536));
});

test.each(["", "0", "-1", "1,5", "1 1", "1 parsec", "1e400", "s", "0.0000001"])("refuses %j", (text) => {
  expect([parseTimeMs(text), parseSizeKiB(text)]).toEqual([undefined, undefined]);
});

test("any text gives a whole amount above 0, and only if it is a number and a unit", () => {
  const piece = fc.constantFrom(
    "0",
    "1",
    "25",
    "9".repeat(20),
    ".",
    "_",
    " ",
    "-",
    "e",
    "s",
    "MS",
    "m",
    "kB",
    "G",
    "７",
  );
  const text = fc.oneof(
    { arbitrary: fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join("")), weight: 4 },
    fc.string({ unit: "binary" }),
  );
  const readers = [
    [parseTimeMs, { "": 1000, s: 1000, ms: 1 }],
    [parseSizeKiB, { "": 1024, m: 1024, kb: 1, g: 2 ** 20 }],
  ] as const;
  const property = fc.property(text, (written) => {
    const plain = written.replaceAll("７", "7").trim().toLowerCase();
    const unit = /[a-z]*$/.exec(plain)?.[0] ?? "";
    const amount = plain.slice(0, plain.length - unit.length).trim();
    const isNumber = /^([0-9]+(_[0-9]+)*)?([.][0-9]+)?$/.test(amount);
    for (const [parse, scales] of readers) {
      const value = isNumber ? Math.round(Number(amount.replaceAll("_", "")) * scales[unit]) : 0;
      expect(parse(written)).toBe(value > 0 && value < 2 ** 53 ? value : undefined);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each(["1", "1_", "秒", " x", "."])("refuses a megabyte of %j", (piece) => {
  const text = `1${piece.repeat(1e6)}`;
  expect([parseTimeMs(text), parseSizeKiB(text)]).toEqual([undefined, undefined]);
});

test("reads back what it formats", () => {
  expect([formatTime(1000), formatTime(250), formatSize(65536)]).toEqual(["1 s", "250 ms", "64 MB"]);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 600_000 }), (amount) => {
      expect(parseTimeMs(formatTime(amount))).toBe(amount);
      expect(parseSizeKiB(formatSize(amount * 512))).toBe(amount * 512);
    }),
    { seed: 1 },
  );
});
