import fc from "fast-check";
import { expect, test } from "vitest";
import { defineInput } from "../definitions.ts";
import { Inputs } from "../draw/inputs.ts";
import { validate } from "../grammar/reader.ts";
import { Random } from "../random/random.ts";
import { GRAMMARS, verdict } from "../testing/grammars.ts";
import { copyElement } from "./copy-element.ts";

/** The lines of numbers of each result, after checking that it is valid. */
function copied(run, input: string, copies = 100): number[][][] {
  const grammar = { definition: defineInput(run), constants: {} };
  return Array.from({ length: 120 }, (_, seed) =>
    copyElement(grammar, Buffer.from(input), { copies }, new Random(seed)),
  )
    .filter((bytes) => bytes !== undefined)
    .map((bytes) => {
      expect(validate(grammar, bytes)).toMatchObject({ valid: true });
      return String(bytes)
        .trim()
        .split("\n")
        .map((line) => line.split(" ").map(Number));
    });
}

test("a seed copies the same elements, whatever the number of copies", () => {
  const list = (input) => input.ints("a", input.int("n", 1, 1e4), 1, 1e9);
  const grammar = { definition: defineInput(list), constants: {} };
  const input = Buffer.from("4 100000 200000 300000 400000\n");
  /** How many of the four values have something between them and the next. */
  const gaps = (copies: number, seed: number) => {
    const values = String(copyElement(grammar, input, { copies, roomFor: 500 }, new Random(seed)))
      .trim()
      .split(" ")
      .slice(1);
    const places = [1, 2, 3, 4].map((value) => values.indexOf(`${value}00000`));
    return places.map((place, i) => (places[i + 1] ?? values.length) - place > 1).join();
  };
  const agreeing = Array.from({ length: 100 }, (_, seed) => gaps(14, seed) === gaps(500, seed)).filter(Boolean);
  expect(agreeing.length).toBeGreaterThanOrEqual(95);
});

const twoLists = (input) => {
  const n = input.int("n", 1, 1000);
  for (const name of ["a", "b"]) {
    input.endLine();
    input.ints(name, n, 1, 1e9);
  }
};

test("copies a value at the same place in each list of its count, and keeps the others", () => {
  const run = (value) => Array(101).fill(value);
  expect(copied(twoLists, "3\n5 6 7\n1 2 3\n")).toContainEqual([[103], [5, ...run(6), 7], [1, ...run(2), 3]]);
});

test("makes no more copies than the count allows", () => {
  const counts = copied(twoLists, "2\n5 6\n1 2\n", 5000).map(([[n]]) => n);
  expect(new Set(counts)).toEqual(new Set([1000]));
});

test("a node's copies get its edges and its marks, and the last node stays the last", () => {
  const results = copied((input) => {
    const n = input.int("n", 2, 1e5);
    const [m, k] = [input.int("m", 1, 1e5), input.int("k", 1, n)];
    input.graph("edges", n, m, { each: () => input.int("w", 1, 9) });
    input.ints("marked", k, 1, n, { distinct: true });
  }, "3 2 1\n1 2 4\n2 3 7\n2\n");
  const shapes = results.map(([counts, ...rest]) => ({
    counts,
    degrees: [1, 103].map((node) => rest.slice(0, -1).filter(([u, v]) => u === node || v === node).length),
    marked: rest.at(-1)?.toSorted((a, b) => a - b),
  }));
  const marked = Array.from({ length: 101 }, (_, i) => i + 2);
  expect(shapes).toContainEqual({ counts: [103, 202, 101], degrees: [101, 101], marked });
});

test("several values are copied at once", () => {
  const lists = copied(twoLists, "4\n5 6 7 8\n1 2 3 4\n").map(([, list]) => list);
  expect(lists).toContainEqual([5, 6, 7, 8].flatMap((value) => Array(101).fill(value)));
});

test("copies only as many values as there is room for at the full number", () => {
  const grammar = { definition: defineInput(twoLists), constants: {} };
  const counts = Array.from({ length: 100 }, (_, seed) =>
    Number.parseInt(
      String(
        copyElement(grammar, Buffer.from("4\n5 6 7 8\n1 2 3 4\n"), { copies: 10, roomFor: 400 }, new Random(seed)),
      ),
      10,
    ),
  );
  expect(new Set(counts)).toEqual(new Set([14, 24]));
});

test("joined nodes are copied together, with the edge between them", () => {
  const results = copied((input) => {
    input.graph("edges", input.int("n", 2, 1e5), input.int("m", 1, 1e5));
  }, "2 1\n1 2\n");
  const sizes = results.map(([[n, m], ...edges]) => [n, m, new Set(edges.flat()).size]);
  expect(sizes).toContainEqual([202, 101, 202]);
});

test("copies differ where the grammar wants its rows distinct", () => {
  const results = copied((input) => {
    const values = input.repeat(input.int("n", 1, 1000), () => input.int("a", 1, 1e9));
    input.require(new Set(values).size === values.length, "distinct");
  }, "2 1000000 2000000\n");
  expect(results.length).toBeGreaterThan(110);
});

test("a tree gains many leaves at one node, or a long path", () => {
  const degrees = copied((input) => input.tree("edges", input.int("n", 2, 1e5)), "3\n1 2\n2 3\n")
    .filter(([[n]]) => n === 103)
    .map(([, ...edges]) => Math.max(...edges.flat().map((node, _, ends) => ends.filter((end) => end === node).length)));
  expect(degrees).toEqual(expect.arrayContaining([2, 102]));
});

test("gives nothing where the input has no list", () => {
  expect(copied((input) => input.int("n", 1, 1e9), "5\n")).toEqual([]);
});

test.each(Object.entries(GRAMMARS))("every result for %s is valid and longer", (_, grammar) => {
  const inputs = new Inputs(grammar);
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 300 }), (seed, copies) => {
    const small = inputs.mixed(seed, 5);
    const bytes = copyElement(grammar, small, { copies }, new Random(seed));
    if (bytes) expect([verdict(grammar, bytes), bytes.length > small.length]).toEqual(["valid", true]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
