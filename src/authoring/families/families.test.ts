import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { defineInput } from "../definitions.ts";
import { Inputs } from "../draw/inputs.ts";
import { GRAPH_FAMILIES } from "./graphs.ts";
import { valueFamilies } from "./values.ts";

const draw = (run, pins: string, seed = 1) =>
  String(new Inputs({ definition: defineInput(run), constants: {} }).pinned(pins.split(" "), seed)).trimEnd();
const numbers = (text: string) => text.split(/\s+/).map(Number);
const list = (count, high, rules?) => (input) => input.ints("a", count, 1, high, rules);
const weighted = (rules) => (input) => {
  const [n, m] = [input.int("n", 2, 1000), input.int("m", 1, 3000)];
  input.graph("edges", n, m, { ...rules, each: () => input.int("w", 1, 1e9) });
};

test.each([
  ["a=1..9:ascending", "1 2 3 4 5 6 7 8 9"],
  ["a=1..5:hill", "1 2 3 4 5 4 3 2 1"],
  ["a=max-1..max:thue-morse", "99 100 100 99 100 99 99 100 100"],
  ["a=min..min+1:fibonacci", "1 2 1 1 2 1 2 1 1"],
  ["a=50%", "50 50 50 50 50 50 50 50 50"],
])("%s", (pin, text) => expect(draw(list(9, 100), pin)).toBe(text));

test("families apply to characters, permutations and distinct values", () => {
  expect(draw((input) => input.string("s", 6, "a-z"), "s[]=a..b:last-differs")).toBe("aaaaab");
  expect(draw((input) => input.grid("g", 3, 5, ".#"), "g[]=snake-low")).toBe(".....\n####.\n.....");
  expect(draw((input) => input.permutation("p", 5), "p=zigzag")).toBe("1 5 2 4 3");
  expect(
    draw(list(5, 100, { distinct: true }), "a=1..5:equal")
      .split(" ")
      .sort(),
  ).toEqual([..."12345"]);
});

test("a word of the grammar that is spelt like a family stays that word", () => {
  const run = (input) => input.repeat(3, () => input.oneOf("order", ["descending", "ascending"]));
  expect(draw(run, "order=ascending")).toBe("ascending ascending ascending");
});

test("numbers are what their family says", () => {
  const factors = (n) => Array.from({ length: n }, (_, i) => i + 1).filter((d) => n % d === 0).length;
  expect(new Set(numbers(draw(list(30, 1e4), "a=100..max:primes")).map(factors))).toEqual(new Set([2]));
  expect(numbers(draw(list(30, 1e9), "a=below-squares")).filter((n) => Math.sqrt(n + 1) % 1)).toEqual([]);
  const keys = new Set(numbers(draw(list(2000, 1e9), "a=hash-collisions")));
  expect([keys.size, new Set([...keys].map((key) => key % 2357)).size]).toEqual([1400, 1]);
});

test("`shortcuts` makes a queue of improved nodes quadratic, and `hub` improves one node again and again", () => {
  const relax = (family, takeNext) => {
    const [n, , ...rest] = numbers(draw(weighted({ connected: true }), `n=600 m=1100 edges=${family}`));
    const roads = Array.from({ length: n + 1 }, () => []);
    for (let i = 0; i < rest.length; i += 3) {
      roads[rest[i]].push([rest[i + 1], rest[i + 2]]);
      roads[rest[i + 1]].push([rest[i], rest[i + 2]]);
    }
    const best = roads.map((_, node) => (node === 1 ? 0 : Infinity));
    let steps = 0;
    for (const open = [[0, 1]]; open.length > 0; ) {
      const [, u] = takeNext(open);
      for (const [v, w] of roads[u]) {
        steps++;
        if (best[u] + w >= best[v]) continue;
        best[v] = best[u] + w;
        open.push([best[v], v]);
      }
    }
    return steps;
  };
  const first = (open) => open.shift();
  const nearest = (open) => open.sort((a, b) => b[0] - a[0]).pop();
  expect(relax("shortcuts", first)).toBeGreaterThan(20 * relax("random", first));
  expect(relax("hub", nearest)).toBeGreaterThan(20 * relax("random", nearest));
});

test("every graph family obeys every set of rules, at any density", () => {
  const sets = [{}, { connected: true }, { acyclic: true, connected: true }, { directed: true }, { ordered: true }];
  for (const rules of sets) {
    for (const family of Object.keys(GRAPH_FAMILIES)) {
      for (const [n, m] of [
        [2, 1],
        [3, 3],
        [9, 8],
        [9, 20],
        [8, 28],
      ]) {
        expect(draw(weighted(rules), `n=${n} m=${m} edges=${family}`).split("\n")).toHaveLength(m + 1);
      }
    }
  }
});

test("loose pins keep an input large under conditions that strict pins fail", () => {
  const run = (input) => {
    const [n, m, p] = [input.int("n", 1, 1000), input.int("m", 1, 1000), input.int("p", 2, 1e6)];
    input.require(p % 7 === 3, "p must leave 3");
    input.endLine();
    const seen = new Set();
    input.repeat(n + m, () => input.require(seen.size < seen.add(input.int("a", 1, 1e5)).size, "a must be distinct"));
  };
  expect(() => draw(run, "n=max m=max p=max a=min")).toThrow("found no valid input");
  const [n, m, p] = numbers(draw(run, "--loose n=max m=max p=max a=min"));
  expect([n, m, p % 7]).toEqual([1000, 1000, 3]);
});

test("a family of pairs ties two columns, whether they have two names, one name or two lists", () => {
  const rows = (names) => (input) => input.repeat(4, () => names.map((name) => input.int(name, 1, 5)));
  expect(draw(rows(["u", "v"]), "u=linked-path v=linked-path")).toBe("1 2 2 3 3 4 4 5");
  expect(draw(rows(["u", "u"]), "u=linked-star")).toBe("1 2 1 3 1 4 1 5");
  const lists = (input) => ["x", "y"].map((name) => input.ints(name, 4, -9, 9));
  expect(draw(lists, "x=circle y=circle")).toBe("9 0 -9 0 0 9 0 -9");
});

test("`piece` takes strings from earlier ones", () => {
  const run = (input) => [input.string("text", 40, "a-z"), input.repeat(20, () => input.string("word", 6, "a-z"))];
  const [text, ...words] = draw(run, "word[]=piece").split(" ");
  expect(words.filter((word) => text.includes(word)).length).toBeGreaterThan(3);
});

test("a plain loop takes families, and stays large under a condition on each row", () => {
  const run = (input) => {
    for (let left = input.int("n", 1, 2000); left > 0; left--)
      input.require(input.int("a", 1, 5) !== input.int("b", 1, 5), "a and b must differ");
  };
  const [n, ...values] = numbers(draw(run, "--loose n=max"));
  expect([n, values.length]).toEqual([2000, 4000]);
  expect(draw(run, "n=4 a=1..4:ascending b=5")).toBe("4 1 5 2 5 3 5 4 5");
});

test("families and loose pins give the same bytes in every release", () => {
  const digest = (texts: string[]) => hash("sha256", texts.join()).slice(0, 16);
  const values = Object.keys(valueFamilies()).map((family) => [family, digest([draw(list(200, 1e12), `a=${family}`)])]);
  const graphs = Object.keys(GRAPH_FAMILIES).map((family) => [
    family,
    digest([draw(weighted({ connected: true }), `--loose n=max m=max edges=${family} --size 40`)]),
  ]);
  const odd = (input) => input.repeat(50, () => input.require(input.int("a", 1, 999) % 2 === 1, "a must be odd"));
  expect(
    Object.fromEntries([...values, ...graphs, ["repaired", digest([draw(odd, "--loose a=descending")])]]),
  ).toMatchSnapshot();
});
