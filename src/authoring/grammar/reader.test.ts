import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Inputs } from "../draw/inputs.ts";
import type { Input } from "../index.ts";
import { boards, GRAMMARS, grammarOf, summed, verdict } from "../testing/grammars.ts";
import type { Grammar } from "./grammar.ts";
import { validate } from "./reader.ts";

test.each([
  ["1\n5 4 0 0\n", "valid"],
  ["10\n", "1:1 T is 10, but must be from 1 to 9"],
  ["1\n5 4 0 4\n", "2:7 y is 4, but must be from 0 to 3"],
  [
    `1\n${"9".repeat(1e6)}`,
    "2:1 n is 999999999999999999999999…999999999999 (1000000 characters), but must be from 1 to 5",
  ],
  ["1\r\n", "1:2 expected the end of the line, found a carriage return (CRLF line ends)"],
  ["\uFEFF1\n", "1:1 expected T (an integer from 1 to 9), found a byte order mark (BOM)"],
  ["01\n", "1:1 T is 01, which has a leading zero"],
  ["+1\n", "1:1 T is +1, which has a plus sign"],
  ["1.0\n", '1:1 expected T (an integer from 1 to 9), found "1.0"'],
  ["１\n", '1:1 expected T (an integer from 1 to 9), found "１", which is not ASCII'],
  ["1\n5 4 -0 0\n", "2:5 x is -0, a negative zero"],
  ["1\n5  4 0 0\n", "2:3 expected m (an integer from 1 to 5), found an extra space"],
  ["1\n5\t4 0 0\n", "2:2 expected a space and m, found a tab"],
  ["1\n5 4 0 0 \n", "2:8 expected the end of the line, found an extra space"],
  ["1\n5 4 0 0 7\n", '2:8 expected the end of the line, found another value, "7"'],
  ["1\n5 4 0\n", "2:6 expected a space and y, found the end of the line"],
  ["1\n5 4 0 0", "2:8 the file must end with a newline"],
  ["1\n5 4 0 0\n\n", "3:1 expected the end of the file, found an empty line"],
  ["2\n5 4 0 0\n", "3:1 expected n (an integer from 1 to 5), found the end of the file"],
])("names the fault in file %#", (text, expected) => expect(verdict(boards, text)).toBe(expected));

test.each<[(input: Input) => unknown, string, string]>([
  [
    (i) => i.bigint("k", 0, 1e18),
    "1000000000000000001\n",
    "k is 1000000000000000001, but must be from 0 to 1000000000000000000",
  ],
  [(i) => i.int("k", 0, 2 ** 53 - 1), "9007199254740991\n", "valid"],
  [(i) => i.int("k", 0, 2 ** 53 - 1), "9007199254740993\n", "k is 9007199254740993, but"],
  [(i) => i.int("k", 1, 5 / 2), "3\n", "k is 3, but must be from 1 to 2"],
  [(i) => i.decimal("p", 0, 0.1, [0, 20]), "0.10000000000000000001\n", "but must be from 0 to 0.1"],
  [(i) => i.decimal("p", -1, 1, 2), "0.5\n", "the number of places of p is 1, but must be 2"],
  [(i) => i.decimal("p", -1, 1, 2), "-0.00\n", "a negative zero"],
  [(i) => i.decimal("p", -1, 1, 2), "-0.01\n", "valid"],
  [(i) => i.string("s", [1, 3], "a-c"), "abd\n", '1:3 expected a character of s (a-c), found "d"'],
  [(i) => i.string("s", [1, 3], "a-c"), "abca\n", "the length of s is 4, but must be from 1 to 3"],
  [(i) => i.string("s", 3, "+-*"), "*-+\n", "valid"],
  [(i) => i.oneOf("op", ["add", "ask"]), "Add\n", 'expected op (add or ask), found "Add"'],
  [(i) => i.ints("a", 3, 1, 9, { distinct: true }), "1 2 1\n", "1:5 a must be distinct, but 1 is repeated"],
  [(i) => i.ints("a", 3, 1, 9, { sorted: true }), "2 2 1\n", "1:5 a must be sorted, but 1 follows 2"],
  [(i) => i.ints("a", 2, 1, 9, { sorted: true, distinct: true }), "2 2\n", "2 is repeated"],
  [(i) => i.permutation("p", 3), "1 3 3\n", "p must be a permutation, but 3 is repeated"],
  [(i) => i.parents("p", 3), "1 3\n", "p is 3, but must be from 1 to 2"],
  [(i) => i.grid("g", 2, 2, ".#"), "..\n#\n", "2:1 the length of g is 1, but must be 2"],
  [(i) => i.tree("t", 4), "1 2\n2 3\n3 1\n", "3:3 t: the edge 3 1 closes a cycle, so this is not a tree"],
  [(i) => i.graph("g", 4, 3, { connected: true }), "1 2\n2 3\n3 1\n", "so the graph is not connected"],
  [(i) => i.tree("t", 2, { ordered: true }), "2 1\n", "must have its lower node first"],
  [(i) => i.graph("g", 3, 2), "1 2\n2 1\n", "the edge 2 1 is repeated"],
  [(i) => i.graph("g", 3, 2, { directed: true }), "1 2\n2 1\n", "valid"],
  [(i) => i.graph("g", 3, 1), "2 2\n", "the edge 2 2 is a loop"],
  [(i) => i.graph("g", 5, 5, { connected: true, multi: true }), "1 2\n1 2\n2 3\n1 3\n4 5\n", "has 2 components"],
  [(i) => i.graph("g", 3, 3, { acyclic: true }), "1 2\n2 3\n3 1\n", "must be acyclic"],
  [(i) => i.graph("g", 3, 3, { acyclic: true }), "1 2\n2 3\n1 3\n", "valid"],
  [(i) => i.graph("g", 3, 3, { bipartite: true }), "1 2\n2 3\n1 3\n", "closes an odd cycle"],
  [(i) => i.repeatToEnd("k", 1, 2, () => i.int("a", 0, 9)), "1 2 3\n", "as k is at most 2"],
  [(i) => i.require(i.int("a", 0, 9) % 2 === 0, "a must be even"), "3\n", "1:1 a must be even"],
])("holds rule %#", (run, text, expected) => expect(verdict(grammarOf(run), text)).toContain(expected));

test("limits a sum over test cases", () => {
  const text = `2\n11\n${"0 ".repeat(10)}0\n10\n`;
  expect(verdict(summed(20), text)).toBe("4:1 sum of n reaches 21, but must be at most 20");
});

test("blames the grammar, not the file, for a bad bound", () => {
  expect(() => verdict({ ...boards, constants: {} }, "1\n")).toThrow("a bound of T is undefined: is the constant in");
  expect(() =>
    verdict(
      grammarOf((i) => i.int("k", 1, 1e18)),
      "1\n",
    ),
  ).toThrow("beyond 2^53: use bigint");
});

describe("bounds reached", () => {
  const missed = (grammar: Grammar, text: string | Buffer) => {
    const result = validate(grammar, Buffer.from(text));
    if (!result.valid) throw new Error(result.message);
    return result.bounds.flatMap((b) => [
      ...(b.reachedLow ? [] : [`${b.name}=${b.low}`]),
      ...(b.reachedHigh ? [] : [`${b.name}=${b.high}`]),
    ]);
  };

  test("compare a value with the bounds that it had", () => {
    expect(missed(boards, "2\n1 2 0 1\n5 4 2 0\n")).toEqual(["T=1", "T=9", "m=1", "m=5"]);
  });

  test("ask exactness of counts, but only nearness of wide elements", () => {
    const grammar = summed(1000);
    expect(missed(grammar, new Inputs(grammar).pinned(["T=1", "n=999"], 1))).toEqual(["T=100", "n=1", "n=1000"]);
    expect(missed(grammar, "1\n1\n5\n")).toContain("a=1000000000");
  });
});

test.each(Object.entries(GRAMMARS))("gives a place and a cause for any damage to %s", (_, grammar) => {
  const inputs = new Inputs(grammar);
  const junk = fc.oneof(fc.uint8Array({ maxLength: 6 }), fc.stringMatching(/^[-0-9 .\n]{0,20}$/));
  const property = fc.property(fc.nat(20), fc.nat(), fc.nat(4), junk, (seed, at, cut, inserted) => {
    const clean = inputs.mixed(seed, 5);
    const start = at % clean.length;
    const bytes = Buffer.concat([clean.subarray(0, start), Buffer.from(inserted), clean.subarray(start + cut)]);
    expect(verdict(grammar, bytes)).toMatch(/^valid$|^[1-9]\d*:[1-9]\d* \S.{5,400}$/s);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  [(i) => i.ints("a", 2, 1, 9, { unique: true }), 'a has the unknown rule "unique"; the rules are distinct, sorted'],
  [(i) => i.graph("g", 3, 1, { conected: true }), 'g has the unknown rule "conected"'],
  [(i) => i.int(1, 9), "a value takes a name first"],
])("blames the grammar for a call that only the types forbid, case %#", (describeInput, message) => {
  expect(() => validate(grammarOf(describeInput), Buffer.from("1 1\n"))).toThrow(message);
});

test("accepts a damaged file only if it is still, to the byte, what the grammar describes", () => {
  const grammar = grammarOf((input) => {
    const n = input.int("n", 1, 3);
    input.endLine();
    input.ints("a", n, -10, 99);
  });
  const isValid = (text: string) => {
    const [n, ...values] = text.split(/\s/).slice(0, -1).map(Number);
    const fits = n <= 3 && values.length === n && values.every((a) => Number.isInteger(a) && a >= -10 && a <= 99);
    return fits && text === `${n}\n${values.join(" ")}\n`;
  };
  const values = fc.array(fc.constantFrom(-11, -10, -1, 0, 1, 9, 99, 100), { minLength: 1, maxLength: 4 });
  const junk = fc.constantFrom("", ..."019-+.e: \t\r\n\0é");
  const property = fc.property(values, fc.nat(), fc.nat(1), junk, (list, at, cut, inserted) => {
    const clean = `${list.length}\n${list.join(" ")}\n`;
    const start = at % (clean.length + 1);
    const text = clean.slice(0, start) + inserted + clean.slice(start + cut);
    expect(verdict(grammar, text) === "valid").toBe(isValid(text));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
