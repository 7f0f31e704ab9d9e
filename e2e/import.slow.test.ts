import { expect, test } from "vitest";
import { exported, NEAR_MISS, NEAR_MISS_SETTINGS, scoredPackage } from "./testing/exports.ts";
import { built, imported } from "./testing/imports.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

const PACKAGES = {
  "a line checker and a solution out of memory": () =>
    sumPackage({
      "problem.yaml": `${HEAD}checker: lines\n${PLAN}`,
      "solutions/wrong_answer/indent.c": c('printf(" %ld\\n", a + b)'),
      "solutions/memory_limit_exceeded/hog.c": c(
        "for (;;) for (volatile char *p = malloc(1 << 20), *q = p; q < p + (1 << 20); q += 512) *q = 1",
      ),
    }),
  "subtasks and partial credit": () => scoredPackage(NEAR_MISS_SETTINGS, NEAR_MISS),
};

test.each([
  ["icpc", "subtasks and partial credit"],
  ["kattis", "subtasks and partial credit"],
  ["domjudge", "a line checker and a solution out of memory"],
])("%s and back keeps the tests, verdicts and scores of %s", async (format, name) => {
  const folder = PACKAGES[name]();
  expect(await imported((await exported(format, folder)).path)).toMatchObject(await built(folder));
});
