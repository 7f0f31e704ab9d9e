import fc from "fast-check";
import { expect, test } from "vitest";
import { grammarOf, verdict } from "../testing/grammars.ts";
import { edgeLimits } from "./graph-rules.ts";
import { Random } from "./random.ts";
import { TREE_SHAPES } from "./trees.ts";

const lines = (edges: number[][]) => edges.map((edge) => `${edge.join(" ")}\n`).join("");

// Never update these snapshots: a change here changes the stored tests of every package.
test.each<[string, (random: Random) => unknown]>([
  ["int", (r) => [r.int(1, 6), r.int(-1e9, 1e9), r.int(0, 1e15), r.int(-9e15, 9e15)]],
  ["bigint", (r) => [r.bigint(0, 1e18), r.bigint(-(10n ** 40n), 0)]],
  ["real", (r) => [r.real(), r.real(-5, 5), r.decimal(-1, 1, 6), r.chance(0.5)]],
  ["skewed", (r) => [r.skewed(1, 1000, 5), r.skewed(1, 1000, -5)]],
  [
    "pick",
    (r) =>
      r.array(
        8,
        () =>
          r.pick("abc") +
          r.weighted([
            ["x", 1],
            ["y", 3],
          ]),
      ),
  ],
  ["lists", (r) => [r.ints(5, 0, 9), r.distinct(5, 1, 100), r.shuffle("abcde"), r.sample([1, 2, 3, 4], 2)].join("|")],
  ["permutation", (r) => [r.permutation(8), r.partition(20, 4), r.string(10), r.string(5, "01")].join("|")],
  ["tree", (r) => TREE_SHAPES.map((shape) => `${r.tree(7, { shape }).join(" ")} | ${r.parents(7, { shape })}`)],
  [
    "graph",
    (r) =>
      [
        {},
        { connected: true },
        { acyclic: true },
        { bipartite: true, connected: true },
        { directed: true },
        { multi: true, loops: true },
      ].flatMap((rules) => [r.graph(6, 5, rules).join(" "), r.graph(6, 9, rules).join(" ")]),
  ],
])("the stream of %s is fixed", (_, draw) => expect(draw(new Random(2024))).toMatchSnapshot());

test("neighbouring seeds start apart", () => {
  const firsts = Array.from({ length: 600 }, (_, seed) => new Random(seed).int(0, 5));
  for (let face = 0; face < 6; face++) expect(firsts.filter((first) => first === face).length).toBeGreaterThan(70);
});

test("every labelled tree is equally likely", () => {
  const random = new Random(1);
  const counts = new Map<string, number>();
  for (let i = 0; i < 16_000; i++) {
    const key = String(random.tree(4, { ordered: true }).sort());
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.size).toBe(16);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test("trees and graphs obey their rules", () => {
  const flags = ["connected", "directed", "acyclic", "bipartite", "loops", "multi", "ordered", "shuffle"];
  const anyRules = fc.record(Object.fromEntries(flags.map((flag) => [flag, fc.boolean()])));
  const property = fc.property(
    fc.nat(),
    fc.integer({ min: 1, max: 9 }),
    anyRules,
    fc.constantFrom(...TREE_SHAPES),
    (seed, n, rules, shape) => {
      const random = new Random(seed);
      const [fewest, most] = edgeLimits(n, rules);
      const m = random.int(fewest, Math.min(most, 90));
      expect(
        verdict(
          grammarOf((i) => i.graph("g", n, m, rules)),
          lines(random.graph(n, m, rules)),
        ),
      ).toBe("valid");
      expect(
        verdict(
          grammarOf((i) => i.tree("t", n)),
          lines(random.tree(n, { shape })),
        ),
      ).toBe("valid");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("partitions add up, and distinct values differ", () => {
  const property = fc.property(
    fc.nat(),
    fc.nat(30),
    fc.integer({ min: 1, max: 9 }),
    fc.nat(2),
    (seed, spare, parts, least) => {
      const random = new Random(seed);
      const split = random.partition(spare + parts * least, parts, least);
      expect([split.length, split.reduce((a, b) => a + b)]).toEqual([parts, spare + parts * least]);
      expect(Math.min(...split)).toBeGreaterThanOrEqual(least);
      expect(new Set(random.distinct(parts, -3, parts - 4))).toEqual(new Set(random.permutation(parts, { from: -3 })));
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each<[(random: Random) => unknown, string]>([
  [(r) => r.graph(10, 90), "a simple graph of 10 nodes has at most 45 edges, not 90"],
  [(r) => r.graph(10, 8, { connected: true }), "needs at least 9 edges"],
  [(r) => r.graph(1, 1, { multi: true }), "at most 0 edges"],
  [(r) => r.distinct(6, 1, 5), "there are no 6 distinct integers from 1 to 5"],
  [(r) => r.partition(3, 4), "cannot split 3 into 4 parts"],
  [(r) => r.int(1, 1e18), "use bigint"],
  [(r) => r.int(1, Number("x")), "from 1 to NaN"],
  [(r) => r.ints(1e9, 1, 2), "a count is an integer from 0 to 16777216"],
  [(r) => r.weighted([["a", 0]]), "weights must be"],
  [(r) => r.graph(5, 4, { conected: true }), 'random.graph has the unknown rule "conected"'],
  [(r) => r.graph(5, 4, { multi: "false" }), 'must be true or false, not "false"'],
  [(r) => r.graph(5, 4, { shape: "path" }), 'needs "connected: true"'],
  [(r) => r.tree(5, { directed: true }), 'unknown rule "directed"'],
  [(r) => r.tree(5, "path"), "takes options as"],
  [(r) => r.treeText(5, { shap: "path" }), 'unknown rule "shap"'],
  [(r) => r.parents(5, { form: 0 }), 'unknown rule "form"'],
  [(r) => r.permutation(5, 0), "takes options as"],
  [(r) => r.permutation(5, { from: "0" }), "must be an integer, not the string 0"],
  [(r) => r.chance(undefined), "a probability is a number, not undefined"],
  [(r) => r.real(0, undefined), "between 0 and undefined"],
  [(r) => r.partition(9, 2, "1"), 'not the string "1"'],
  [(r) => r.string(5, "[a-z]"), "no regular expression"],
  [(r) => r.string(5, "A-z"), "no regular expression"],
])("refuses impossible request %#", (draw, message) => expect(() => draw(new Random(1))).toThrow(message));

test.each([1, 2, 50])("treeText prints the tree of %i nodes that tree gives", (n) => {
  const lines = new Random(7).tree(n).map((edge) => `${edge.join(" ")}\n`);
  expect(new Random(7).treeText(n)).toBe(lines.join(""));
});
