import { expect, test } from "vitest";
import { findLiterals, replaceLiteral } from "./cut-off-literals.ts";

test.each([
  ["min(n, 500)", [500]],
  ["i < 1e3 && j < 2'000 && k < 3_000 && l < 400LL", [1000, 2000, 3000, 400]],
  ["x % 26 + y % 100", [100, 26]],
  ["int a[500], b500; double e = 1e-30 + 0.125 + 300.5;", []],
  ["k = 1<<12, l = 1 << 5, m = 1 << 20;", [4096, 32]],
  ["// 2023\nf(300 /* or\n400 */, 500)", [300, 500]],
  ["i < 8 || n > 100000 || m == 1000000007", []],
])("finds the numbers of %s", (source, values) => {
  expect(findLiterals(source, "cpp", 100_000)).toEqual(values);
});

test("reads Python's comments, division and powers", () => {
  expect(findLiterals("k = n // 300 + 10**4  # not 500", "python", 100_000)).toEqual([300, 10_000]);
});

test("replaces every spelling of one number, but not an array's size", () => {
  expect(replaceLiteral("int a[1000]; f(1000, 1e3, 1000LL, 10000)", 1000, 2)).toBe("int a[1000]; f(2, 2, 2LL, 10000)");
});
