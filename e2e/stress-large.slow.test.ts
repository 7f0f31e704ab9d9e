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

test("a brute force that is too slow for the largest inputs still answers the medium ones", async () => {
  const cwd = listPackage("sum += n > 3000 && n < 20000", { "../brute.c": summing(`if (n >= 20000) ${spin(60)}`) });
  const args = ["stress", "../mine.c", "--against", "../brute.c", "--seed", "1", "--time", "200"];
  const { counterexample } = await ojpack(args, { cwd });
  expect(counterexample).toMatchObject({ verdict: "WA", input: expect.stringMatching(/^3001\n/) });
});
