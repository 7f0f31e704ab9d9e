import { expect, test } from "vitest";
import { errors, folderOf, ojpack } from "./testing/ojpack.ts";
import { c, SUM } from "./testing/sum.ts";

const HEAD = "name: Sum\nlimits: { time: 10 s, memory: 64 MB }\nreference: solutions/sum.c\n";

test("a validator learns each group that a test counts in, whatever lies beside it", async () => {
  const cwd = folderOf({
    "problem.yaml": `${HEAD}programs: { validators/bounds.c: { args: "9" } }
groups: { small: { include: [sample] } }
tests: { sample: [{ name: a, input: 70 1 }], small: [{ name: b, input: 80 1 }], large: [{ input: 90 1 }] }`,
    "solutions/sum.c": SUM,
    "validators/bounds.c": `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char **args) {
  int a;
  scanf("%d", &a);
  return count != 6 || (!strcmp(args[5], "small") && a > atoi(args[1]));
}`,
    "validators/bounds.c.old": "",
    "validators/run-all.bat": "",
  });
  const messages = errors(await ojpack(["build"], { cwd })).map(({ message }) => message);
  expect(messages.sort()).toEqual([
    expect.stringMatching(/^sample\/a.* which counts in small, is rejected/),
    expect.stringMatching(/^secret\/small-b.* is rejected/),
  ]);
});

test("under checker: float, an integer must be exact", async () => {
  const cwd = folderOf({
    "problem.yaml": `${HEAD}checker: float\ntests: { secret: [{ input: 998244000 352 }] }`,
    "solutions/sum.c": SUM,
    "solutions/wrong_answer/near.c": c('printf("%ld\\n", a)'),
  });
  const { solutions } = await ojpack(["build"], { cwd });
  expect(solutions.map(({ verdict }) => verdict)).toEqual(["AC", "WA"]);
});
