import { expect, test } from "vitest";
import { defineInput } from "../definitions.ts";
import { Inputs } from "../draw/inputs.ts";
import { validate } from "../grammar/reader.ts";
import { shrink } from "../shrink/shrink.ts";
import { findQuantities } from "./quantities.ts";
import { type Variation, vary } from "./vary.ts";

const inputsOf = (run, hints?) => new Inputs({ definition: defineInput(run, hints), constants: {} });
const varied = (inputs: Inputs, variations: Variation[]) =>
  [...vary(inputs, findQuantities(inputs), variations, { words: [], numbers: [] })].map(({ bytes }) => String(bytes));
const edits = (input: string) => Array.from({ length: 200 }, (_, seed) => ({ seed, input }));

test("tells cases, counts, single values and lists apart", () => {
  const inputs = inputsOf((input) => {
    const cases = input.int("T", 1, 100);
    input.endLine();
    input.repeat(cases, () => {
      const n = input.int("n", 2, 1e5);
      input.int("k", 1, n);
      input.string("s", n, "ab");
      input.tree("edges", n, { each: () => input.int("w", 1, 9) });
    });
  });
  expect(findQuantities(inputs)).toMatchObject([
    { name: "T", kind: "cases" },
    { name: "n", kind: "count" },
    { name: "k", kind: "single", follows: true },
    { name: "s[]", kind: "characters", alphabet: "ab" },
    { name: "edges", kind: "graph" },
    { name: "w", kind: "numbers", isWeight: true },
  ]);
});

test("tells the number that gives a query's kind from one that gives its length", () => {
  const quantitiesOf = (rest) =>
    findQuantities(
      inputsOf((input) => {
        input.repeat(input.int("q", 1, 1e5), () => rest(input, input.int("t", 1, 3)));
      }),
    ).map(({ kind }) => kind);
  expect(quantitiesOf((input, t) => t === 1 && input.int("x", 1, 99))).toEqual(["count", "words", "numbers"]);
  expect(quantitiesOf((input, t) => input.ints("x", t, 1, 99))).toEqual(["cases", "count", "numbers"]);
});

test.each([
  ["ascending", (a) => a.every((value, i) => i === 0 || a[i - 1] <= value)],
  ["distinct", (a) => new Set(a).size === a.length],
])("learns that a list needs to be %s", (needs, holds) => {
  const inputs = inputsOf((input) => {
    const n = input.int("n", 1, 1e5);
    input.require(holds(input.ints("a", n, 1, n)), "no");
  });
  expect(findQuantities(inputs)[1]).toMatchObject({ name: "a", needs });
});

test("gives no need to weights, where it is a route that is often missing", () => {
  const inputs = inputsOf((input) => {
    const [n, m] = [input.int("n", 1, 1e5), input.int("m", 1, 1e5)];
    input.endLine();
    const each = () => input.int("w", 1, 1e9);
    const edges = input.graph("edges", n, m, { from: 0, directed: true, multi: true, loops: true, each });
    const reached = new Set([input.int("s", 0, n - 1)]);
    for (const node of reached) for (const [u, v] of edges) if (u === node) reached.add(v);
    input.require(reached.has(input.int("t", 0, n - 1)), "no route");
  });
  expect(findQuantities(inputs).filter(({ needs }) => needs)).toEqual([]);
});

test("finds the same in plain loops, and learns that two columns must make a tree", () => {
  const inputs = inputsOf((input) => {
    for (let cases = input.int("T", 1, 100); cases > 0; cases--) {
      const n = input.int("n", 2, 1e5);
      input.int("k", 1, n);
      input.endLine();
      const sets = Array.from({ length: n + 1 }, (_, node) => node);
      const find = (node) => (sets[node] === node ? node : find(sets[node]));
      for (let edge = 1; edge < n; edge++) {
        const [u, v] = [find(input.int("u", 1, n)), find(input.int("v", 1, n))];
        sets[u] = v;
        input.endLine();
      }
      input.require(sets.filter((parent, node) => parent === node).length === 2, "the edges must make a tree");
    }
  });
  expect(findQuantities(inputs)).toMatchObject([
    { name: "T", kind: "cases" },
    { name: "n", kind: "count" },
    { name: "k", kind: "single" },
    { name: "u", kind: "numbers", needs: "shuffled-tree" },
    { name: "v", kind: "numbers", needs: "shuffled-tree" },
  ]);
});

test("learns that a maze has one start, one goal and a wall around it, and draws large ones", () => {
  const inputs = inputsOf((input) => {
    const rows = input.grid("g", input.int("h", 3, 50), input.int("w", 3, 50), "S.#T");
    const border = [rows[0], rows.at(-1), ...rows.map((row) => row[0] + row.at(-1))].join("");
    input.require(/^#+$/.test(border), "the border must be walls");
    input.require(/^(ST|TS)$/.test(rows.join("").replace(/[.#]/g, "")), "there must be one S and one T");
  });
  expect(findQuantities(inputs)).toMatchObject([
    { name: "h", kind: "count" },
    { name: "w", kind: "count" },
    { name: "g[]", alphabet: ".#" },
    { name: "g[once]", needs: "ST" },
    { name: "g[border]", needs: "#" },
  ]);
  expect(String(inputs.pinned(["h=50", "w=50", "g[once]=ST", "g[border]=#"], 1))).toHaveLength(6 + 50 * 51);
  expect(() => inputs.pinned(["g[once]=X"], 1)).toThrow("the pin g[once]=X must be some of the characters of g");
});

test("fits an input to a number of bytes, also where they go with the square of the size", () => {
  const inputs = inputsOf((input) => input.grid("g", input.int("h", 1, 5000), input.int("w", 1, 5000), ".#"));
  const [{ length }] = varied(inputs, [{ args: ["--loose", "h=max", "w=max"], seed: 1, mostBytes: 50_000 }]);
  expect([length > 30_000, length < 51_000]).toEqual([true, true]);
});

test("edits give valid inputs, both longer and shorter, and plant suggested words", () => {
  const inputs = inputsOf((input) => input.string("s", [1, 30], "a-z"), { suggest: ["waldo"] });
  const texts = varied(inputs, edits("abcdefgh\n"));
  expect(texts.filter((text) => !validate(inputs.grammar, Buffer.from(text)).valid)).toEqual([]);
  expect(new Set(texts.map(({ length }) => Math.sign(length - 9)))).toEqual(new Set([-1, 0, 1]));
  expect(texts).toContainEqual(expect.stringContaining("waldo"));
});

test("gives the setter's example, and says why one is not valid", () => {
  const inputs = inputsOf((input) => input.int("n", 1, 9), { example: ({ size }) => [size] });
  expect(varied(inputs, [{ seed: 1, exampleSize: 7 }])).toEqual(["7\n"]);
  expect(() => varied(inputs, [{ seed: 1, exampleSize: 10 }])).toThrow(
    "example of size 10 is not valid: line 1: n is 10",
  );
});

test("a compound token is read, drawn and shrunk part by part", () => {
  const inputs = inputsOf((input) =>
    input.repeat(input.int("n", 1, 5), () =>
      input.token(() => [
        input.string("note", 1, "A-G"),
        input.oneOf("sign", ["", "#", "##"]),
        input.int("octave", 0, 10),
      ]),
    ),
  );
  const check = (text) => validate(inputs.grammar, Buffer.from(text));
  expect(check("3 C#4 A10 G##0\n").valid).toBe(true);
  expect(check("1 C #4\n")).toMatchObject({ message: expect.stringContaining("expected octave") });
  expect(check("1 C11\n")).toMatchObject({ message: "octave is 11, but must be from 0 to 10" });
  expect(check("1 C4x\n")).toMatchObject({ message: 'expected the end of the line, found "x"' });
  expect(String(inputs.pinned(["n=2", "sign=#", "octave=4", "note[]=C"], 1))).toBe("2 C#4 C#4\n");
  expect(String(shrink(inputs.grammar, Buffer.from("2 C#4 G7\n")).next().value)).toBe("1 A0\n");
});

const magnified = (inputs: Inputs, input: string, magnified) =>
  varied(
    inputs,
    edits(input).map((edit) => ({ ...edit, magnified })),
  ).map((text) => text.trim().split(/\s/).map(BigInt));
const points = inputsOf((input) => {
  const n = input.int("n", 1, 100);
  input.endLine();
  input.repeat(n, () => [input.int("x", -1e9, 1e9), input.int("y", -1e9, 1e9), input.endLine()]);
});
const area = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
const pairs = ([, ...values]) => values.flatMap((x, place) => (place % 2 ? [] : [[x, values[place + 1]]]));

test("flattening moves near points far apart, and keeps every area", () => {
  const results = magnified(points, "4\n0 0\n1 1\n2 2\n-1 2\n", "flattened").map(pairs);
  expect(results.length).toBeGreaterThan(190);
  for (const [a, b, c, d] of results) expect([area(a, b, c), area(a, b, d), area(b, c, d)]).toEqual([0n, 3n, 3n]);
  const widths = results.map((four) => four.map(([x]) => Number(x))).map((xs) => Math.max(...xs) - Math.min(...xs));
  expect(widths.filter((width) => width > 1.5e9).length).toBeGreaterThan(180);
});

test("doubling keeps which areas are 0, and makes all of them 0 in 32 bits", () => {
  const [[a, b, c, d]] = magnified(points, "4\n0 0\n1 1\n2 2\n-1 2\n", "doubled").map(pairs);
  expect([area(a, b, c), area(a, b, d)]).toEqual([0n, 3n << 56n]);
  expect(magnified(points, "2\n0 0\n1 900000\n", "doubled")).toEqual([]);
});

test("flattening far points puts one of them next to the line through two others", () => {
  const results = magnified(points, "3\n-900000001 5\n700000000 -800000002\n14 999999998\n", "flattened").map(pairs);
  // The least area is the greatest common divisor of the step between the two others.
  const areas = results.map(([a, b, c]) => Number(area(a, b, c)));
  expect(areas).toEqual(expect.arrayContaining([-1, 1]));
  expect(areas.filter((value) => value === 0 || Math.abs(value) > 100)).toEqual([]);
});

test("scaling keeps a sum equal to a capacity, or one away from it", () => {
  const inputs = inputsOf((input) => {
    input.bigint("capacity", 1, 10n ** 18n);
    input.bigints("w", input.int("n", 1, 9), 1, 10n ** 18n);
  });
  const large = magnified(inputs, "10 3 2 3 5\n", "scaled").filter(([capacity]) => capacity > 10n ** 17n);
  const misses = large.map(([capacity, , a, b, c]) => a + b + c - capacity);
  expect(misses).toEqual(expect.arrayContaining([-1n, 0n, 1n]));
  expect(large.map(([, n]) => n)).toEqual(large.map(() => 3n));
});

test("soon gives up a draw whose long rows keep failing a condition", () => {
  let rows = 0;
  const inputs = inputsOf((input) => {
    const width = input.int("width", 1, 5000);
    input.repeat(input.int("n", 1, 1000), () => {
      rows += Number(width > 1000);
      input.require(!input.string("row", width, "ab").includes("a".repeat(3)), "no three in a row");
    });
  });
  const args = ["--loose", "width=5000", "n=1000"];
  expect(varied(inputs, [{ seed: 1, args, size: 5000, mostBytes: 1e7 }]).join("").length).toBeLessThan(1e5);
  expect(rows).toBeGreaterThan(40);
  expect(rows).toBeLessThan(1000);
});
