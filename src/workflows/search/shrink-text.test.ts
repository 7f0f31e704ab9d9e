import fc from "fast-check";
import { expect, test } from "vitest";
import { Components } from "../../authoring/grammar/components.ts";
import { Random } from "../../authoring/random/random.ts";
import { shrinkText } from "./shrink-text.ts";

function shrunk(text, fails) {
  const trials = shrinkText(text);
  let best = text;
  for (let step = trials.next(); !step.done; ) {
    const failed = fails(rowsOf(step.value), step.value);
    if (failed) best = step.value;
    step = trials.next(failed);
  }
  return best;
}

const rowsOf = (text) =>
  text
    .slice(0, -1)
    .split("\n")
    .map((line) => line.split(" ").map(Number));
const textOf = (rows) => `${rows.map((row) => row.join(" ")).join("\n")}\n`;
const isList = ([n, ...more], values) => more.length === 0 && values?.length === n && values.every((v) => v >= 1);

test("keeps a count equal to its list", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 10 ** 9 }), { minLength: 20, maxLength: 300 }), (values) => {
      const fails = ([count, list, ...more]) => more.length === 0 && isList(count, list) && list.some((v) => v >= 777);
      expect(shrunk(textOf([[values.length + 1], [...values, 5000]]), fails)).toBe("1\n777\n");
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("drops whole test cases", () => {
  const text = "3\n2\n4 5\n3\n9 50 9\n1\n6\n";
  const fails = ([[cases], ...rows]) =>
    rows.length === 2 * cases &&
    rows.every((row, place) => place % 2 === 1 || isList(row, rows[place + 1])) &&
    rows.flat().includes(50);
  expect(shrunk(text, fails)).toBe("1\n1\n50\n");
});

test.each([
  ["an array", (random, n) => [[n], random.ints(n, 1, 9)], () => 2],
  ["a tree", (random, n) => [[n], ...random.tree(n)], ([[n]]) => n],
  ["a graph", (random, n) => [[9, n], ...random.array(n, () => random.ints(2, 1, 9))], ([[, m]]) => 1 + m],
  [
    "an array and queries",
    (random, n) => [[2], [4, 4], [n], ...random.array(n, () => random.ints(2, 1, 9))],
    (rows) => 3 + rows[2]?.[0],
  ],
])("finds the one that fails among 10,000 cases of %s, in few attempts", (_, makeCase, heightOf) => {
  const random = new Random(1);
  const cases = random.array(10_000, () => makeCase(random, random.int(2, 4)));
  cases[6789].at(-1)[0] = 777;
  const trials = shrinkText(textOf([[cases.length], ...cases.flat()]));
  let [count, attempts] = [cases.length, 0];
  for (let step = trials.next(); count > 1 && attempts < 40; attempts++) {
    const [[stated], ...rows] = rowsOf(step.value);
    let [row, seen] = [0, 0];
    for (; row < rows.length; seen++) row += heightOf(rows.slice(row, row + 3));
    const fails = seen === stated && row === rows.length && /^777\b/m.test(step.value);
    if (fails) count = stated;
    step = trials.next(fails);
  }
  expect(count).toBe(1);
});

test("drops rows and columns of a grid", () => {
  const fails = ([[n, m]], text) => {
    const grid = text.split("\n").slice(1, -1);
    return grid.length === n && grid.every((row) => row.length === m) && text.includes("##");
  };
  expect(shrunk("3 5\n.#...\n..##.\n#....\n", fails)).toBe("1 2\n##\n");
});

test("keeps a tree a tree", () => {
  const fails = ([[n, ...more], ...edges]) => {
    if (more.length > 0 || edges.length !== n - 1) return false;
    const components = new Components(n + 1);
    const isEdge = (edge) => edge.length === 2 && edge.every((v) => v >= 1 && v <= n) && components.join(...edge);
    const degrees = Array(n + 1).fill(0);
    for (const node of edges.flat()) degrees[node]++;
    return edges.every(isEdge) && degrees.some((degree) => degree >= 3);
  };
  expect(shrunk(textOf([[3000], ...new Random(1).tree(3000)]), fails)).toMatch(/^4\n/);
});
