import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boards, GRAMMARS, grammarOf, roads, rows, summed, treeQueries, verdict } from "../testing/grammars.ts";
import { Inputs } from "./inputs.ts";
import { outsideInputs } from "./outside.ts";

describe.each(Object.entries(GRAMMARS))("%s", (_, grammar) => {
  const inputs = new Inputs(grammar);

  test("every drawn input is valid, and follows from its seed", () => {
    const property = fc.property(fc.nat(), fc.constantFrom(0, 1, 2, 5, 20, Infinity), (seed, size) => {
      expect(verdict(grammar, inputs.mixed(seed, size))).toBe("valid");
      expect(verdict(grammar, inputs.pinned([], seed))).toBe("valid");
      expect(inputs.mixed(seed, size)).toEqual(new Inputs(grammar).mixed(seed, size));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
    expect(verdict(grammar, inputs.smallest())).toBe("valid");
  });

  test("every input outside a bound is rejected for that bound", () => {
    const made = [...outsideInputs(inputs)];
    expect(made.length).toBeGreaterThanOrEqual(6);
    for (const { name, bytes } of made) {
      expect(verdict(grammar, bytes)).toContain(name?.replace(/ (above|below) its \w+$/, ""));
    }
  });

  test("stored tests keep their bytes", () => {
    expect(inputs.pinned(["--size", "3"], 7).toString()).toMatchSnapshot();
  });
});

test("steps outside each bound, with the rest of the input to match", () => {
  const made = new Map([...outsideInputs(new Inputs(boards))].map(({ name, bytes }) => [name, rows(bytes)]));
  expect(made.size).toBe(10);
  expect(made.get("T above its highest")).toHaveLength(11);
  expect(made.get("T below its lowest")).toEqual([[0]]);
  expect([...outsideInputs(new Inputs(summed(100)))].map(({ name }) => name)).toContain("sum of n above its highest");
});

test("gives the smallest", () => {
  expect(new Inputs(boards).smallest().toString()).toBe("1\n1 1 0 0\n");
});

test("loose pins reach a grid of millions of cells", () => {
  const grid = grammarOf((input) => input.grid("cells", input.int("h", 1, 2000), input.int("w", 1, 1600), "."));
  expect(new Inputs(grid).pinned(["--loose", "h=max", "w=max"], 1).toString("latin1", 0, 10)).toBe("2000 1600\n");
});

test("a small size keeps counts small, while other values still meet their ends", () => {
  const inputs = new Inputs(treeQueries(200_000));
  const drawn = Array.from({ length: 100 }, (_, seed) => rows(inputs.mixed(seed, 8)));
  expect(Math.max(...drawn.flatMap((lines) => lines[0] ?? []))).toBe(10);
  expect(drawn.flatMap((lines) => lines[1])).toEqual(expect.arrayContaining([1, 1e9]));
});

describe("pins", () => {
  const pinned = (grammar: typeof boards, args: string, seed = 1) =>
    rows(new Inputs(grammar).pinned(args.split(" "), seed));

  test("fix values, ranges and shapes", () => {
    expect(pinned(boards, "T=2 n=max m=min x=max 12345")).toEqual([[2], [5, 1, 4, 0], [5, 1, 4, 0]]);
    const [head, colours, ...rest] = pinned(treeQueries(5000), "n=1e3 q=min colour=7..8 edges=star");
    expect([head, new Set(colours)]).toEqual([[1000, 1], new Set([7, 8])]);
    expect(rest[0]?.some((centre) => rest.slice(0, 999).every((edge) => edge.includes(centre)))).toBe(true);
    const texts = new Inputs(GRAMMARS.texts as typeof boards).pinned(["s=max", "commands=2", "command=ask"], 1);
    expect(texts.toString()).toMatch(/\n[a-z ]{30}\nask\nask\n$/);
  });

  test("make room under a sum", () => {
    expect(pinned(summed(1000), "n=max").slice(0, 2)).toEqual([[1], [1000]]);
    expect(pinned(summed(1000), "T=4 n=max").map((row) => row.length)).toEqual([1, 1, 250, 1, 250, 1, 250, 1, 250]);
    expect(pinned(summed(1000), "n=300")[0]?.[0]).toBeLessThanOrEqual(3);
  });

  test("take the most edges that the nodes allow", () => {
    expect(pinned(roads(1000), "n=10 m=max s=1")[0]).toEqual([10, 45, 1]);
    expect(pinned(roads(1000), "n=max m=min s=1")[0]).toEqual([1000, 999, 1]);
  });

  test.each([
    ["n=10 m=90", "a simple graph of 10 nodes has at most 45 edges, not 90"],
    ["n=1001", "the pin n=1001 lies outside 1..1000"],
    ["N=5", "the grammar has no value named N; it has n, m, s, roads, w"],
    ["n=big", "the pin n=big must be an integer"],
    ["roads=ring", "must be a shape: random,"],
    ["--n", '"--n" is not a pin'],
  ])("explain %s", (args, message) => expect(() => pinned(roads(1000), args)).toThrow(message));
});

test("gives up on a condition that never holds, however deep", () => {
  const never = grammarOf((i) => i.repeat(9, () => i.repeat(9, () => i.repeat(9, () => i.require(false, "never")))));
  expect(() => new Inputs(never).pinned([], 1)).toThrow("found no valid input: never");
});

test("finds small enough values for a condition on their product", () => {
  const grammar = grammarOf((i) => i.require(i.int("n", 1, 1e6) * i.int("m", 1, 1e6) <= 1e6, "too large"));
  expect(verdict(grammar, new Inputs(grammar).pinned([], 1))).toBe("valid");
});

test("a search gets small inputs of a grid with one start and one goal", () => {
  const maze = grammarOf((input) => {
    const cells = input.grid("g", input.int("n", 2, 2000), input.int("m", 2, 2000), ".#ST").join("");
    input.require(cells.split("S").length === 2 && cells.split("T").length === 2, "one S and one T");
  });
  const made = [...new Inputs(maze).mixedAll([1, 1, 2].map((size, seed) => ({ seed, size })))];
  expect(made.map(({ bytes }) => verdict(maze, bytes))).toEqual(["valid", "valid", "valid"]);
});

test("a batch ends at a draw that fails, which is an error only if it is the first", () => {
  let holds = true;
  const inputs = new Inputs(grammarOf((input) => input.require(input.int("n", 1, 9) > 0 && holds, "never")));
  const draws = [1, 2, 3].map((seed) => ({ seed, size: 5 }));
  const batch = inputs.mixedAll(draws);
  expect(batch.next().done).toBe(false);
  holds = false;
  expect([...batch]).toEqual([]);
  expect(() => [...inputs.mixedAll(draws)]).toThrow("found no valid input: never");
});
