import { expect, test } from "vitest";
import { ojpack } from "./testing/ojpack.ts";
import { HEAD, spin, sumPackage } from "./testing/sum.ts";

const grammar = (body) => `import { defineInput } from "ojpack";\nexport default defineInput((input) => { ${body} });`;
const LIST = `const n = input.int("n", 1, 2e5); input.endLine(); input.ints("a", n, 1, 1e9);`;
/** Sums the second line, and does this before it prints. */
const summing = (body = "") => `#include <stdio.h>\n#include <time.h>\nlong a[200000];
  int main(void) {
    long n, sum = 0, rises = 0;
    scanf("%ld", &n);
    for (long i = 0; i < n; i++) scanf("%ld", a + i), sum += a[i], rises += i && a[i] > a[i - 1];
    ${body};
    printf("%ld\\n", sum);
  }`;

function listPackage(mine, changes = {}) {
  return sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "2\\n1 2\\n" }]\n`,
    "solutions/reference.c": summing(),
    "validators/input.ts": grammar(LIST),
    "../mine.c": summing(mine),
    ...changes,
  });
}

/**
 * Shrinking a large input, or searching on after a time-out, takes all the time that is left. So only a busy machine
 * gets a long try.
 */
async function find(cwd) {
  for (const time of ["12", "90"]) {
    const args = ["stress", "../mine.c", "--seed", "1", "--time", time];
    const result = await ojpack(args, { cwd });
    if (result.counterexample) return { ...result, args };
  }
  return {};
}

test("finds a time-out that needs both a pattern and the full size, and the same command shows it again", async () => {
  const cwd = listPackage(`if (rises > 190000) ${spin(5)}`);
  const { counterexample, args } = await find(cwd);
  expect(counterexample).toMatchObject({ verdict: "TLE", origin: expect.stringContaining("n=max") });
  const again = await ojpack(args, { cwd });
  expect([again.runs, again.counterexample.input]).toEqual([1, counterexample.input]);
});

test("reaches the full size where the highest single value leaves no room for the list", async () => {
  const room = `const from = input.int("from", 0, 1e9 - 1); input.endLine();`;
  const cwd = listPackage("", {
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "0\\n2\\n1 2\\n" }]\n`,
    "validators/input.ts": grammar(`${room} ${LIST.replace("2e5", "Math.min(2e5, 1e9 - from)")}`),
    "solutions/reference.c": summing().replace('"%ld"', '"%*d %ld"'),
    "../mine.c": summing(`if (n > 190000) ${spin(5)}`).replace('"%ld"', '"%*d %ld"'),
  });
  expect((await find(cwd)).counterexample).toMatchObject({ verdict: "TLE" });
});

test("finds a shortcut that is wrong only where thousands of values stand between two special ones", async () => {
  const pair = (reach) => `for (long i = 0; i < n; i++) if (a[i] == 1)
    for (long j = i + 1; j < n && a[j] != 1 && j < i + ${reach}; j++) if (a[j] == 2 && a[j - 1] > 2 && j == n - 1) sum++`;
  const cwd = listPackage(pair(3000), { "solutions/reference.c": summing(pair("n")) });
  const { counterexample } = await find(cwd);
  expect(counterexample).toMatchObject({ verdict: "WA", origin: expect.stringContaining("many copies") });
});

test("finds a cut-off that only two nodes with many neighbours pass, and names its number", async () => {
  const common = (reach) => `#include <stdio.h>\nint lists[2][200000], counts[2], marked[100001];
    int main(void) {
      int n, m, u, v, found = 0;
      for (scanf("%d %d", &n, &m); m--; ) {
        scanf("%d %d", &u, &v);
        if (u == 1 || v == 1) lists[0][counts[0]++] = u + v - 1;
        if (u == n || v == n) lists[1][counts[1]++] = u + v - n;
      }
      int few = counts[0] > counts[1];
      for (int i = 0; i < counts[!few]; i++) marked[lists[!few][i]] = 1;
      for (int i = 0; i < counts[few] && i < ${reach}; i++) found |= marked[lists[few][i]];
      printf("%d\\n", found);
    }`;
  const graph = `const n = input.int("n", 2, 1e5); input.graph("edges", n, input.int("m", 0, 2e5));`;
  const cwd = listPackage("", {
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "2 1\\n1 2\\n" }]\n`,
    "validators/input.ts": grammar(graph),
    "solutions/reference.c": common("n"),
    "../mine.c": common(500),
  });
  const { counterexample } = await find(cwd);
  expect(counterexample).toMatchObject({ verdict: "WA", origin: expect.stringContaining("pass the number 500") });
});

test("finds a cut-off that fails only behind many copies of three different rows", async () => {
  const balanced = (kept) => `#include <stdio.h>\n#include <stdlib.h>\nint rows[100000][3], column;
    int falling(const void *a, const void *b) { return ((int *)b)[column] - ((int *)a)[column]; }
    int main(void) {
      int n, best = 0;
      scanf("%d", &n);
      for (int i = 0; i < n; i++) scanf("%d %d %d", rows[i], rows[i] + 1, rows[i] + 2);
      for (column = 0; column < 3; column++) {
        qsort(rows, n, sizeof *rows, falling);
        for (int i = 0; i < n && i < ${kept}; i++) {
          int least = rows[i][0] < rows[i][1] ? rows[i][0] : rows[i][1];
          if (rows[i][2] < least) least = rows[i][2];
          if (least > best) best = least;
        }
      }
      printf("%d\\n", best);
    }`;
  const cwd = listPackage("", {
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "1\\n1 2 3\\n" }]\n`,
    "validators/input.ts": grammar(`input.matrix("a", input.int("n", 1, 1e5), 3, 1, 1e9);`),
    "solutions/reference.c": balanced("n"),
    "../mine.c": balanced(20000),
  });
  const { counterexample } = await find(cwd);
  expect(counterexample.verdict).toBe("WA");
  expect(Number(counterexample.actual)).toBeLessThan(Number(counterexample.expected));
});

test("finds an overflow that needs one pattern in each of two lists", async () => {
  const weighing = (type) => `#include <stdio.h>\nint a[70000];
    int main(void) {
      int n, b;
      ${type} total = 0;
      scanf("%d", &n);
      for (int i = 0; i < n; i++) scanf("%d", a + i);
      for (int i = 0; i < n; i++) scanf("%d", &b), total += i && a[i] < a[i - 1] && b % 1000 == 0 ? i : 0;
      printf("%ld\\n", (long)total);
    }`;
  const lists = `const n = input.int("n", 1, 7e4); for (const name of "ab") input.endLine(), input.ints(name, n, 1, 1e9);`;
  const cwd = listPackage("", {
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "1\\n1\\n1\\n" }]\n`,
    "validators/input.ts": grammar(lists),
    "solutions/reference.c": weighing("long"),
    "../mine.c": weighing("int"),
  });
  const { counterexample } = await find(cwd);
  expect(counterexample).toMatchObject({ verdict: "WA", actual: expect.stringMatching(/^-/) });
});

test("a brute force that is too slow for the largest inputs still answers the medium ones", async () => {
  const cwd = listPackage("sum += n > 3000 && n < 20000", { "../brute.c": summing(`if (n >= 20000) ${spin(60)}`) });
  const args = ["stress", "../mine.c", "--against", "../brute.c", "--seed", "1", "--time", "200"];
  const { counterexample } = await ojpack(args, { cwd });
  expect(counterexample).toMatchObject({ verdict: "WA", input: expect.stringMatching(/^3001\n/) });
});
