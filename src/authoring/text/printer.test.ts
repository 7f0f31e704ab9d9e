import fc from "fast-check";
import { expect, test } from "vitest";
import { Printer } from "./printer.ts";

const nearPowerOfTen = fc
  .tuple(fc.constantFrom(1, -1), fc.nat(10), fc.integer({ min: -2, max: 2 }))
  .map(([sign, power, offset]) => sign * 10 ** power + offset);
const value = fc.oneof(nearPowerOfTen, fc.integer(), fc.nat(200_000), fc.string({ unit: "grapheme" }), fc.string());

test("a line holds what String gives for each value, as UTF-8", () => {
  fc.assert(
    fc.property(fc.array(value, { maxLength: 200, size: "max" }), (values) => {
      const printer = new Printer();
      printer.line(values);
      expect(String(printer.bytes())).toBe(`${values.join(" ")}\n`);
    }),
    { seed: 20270101, numRuns: 300 },
  );
});
