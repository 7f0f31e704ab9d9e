import { describe, expect, test } from "vitest";
import { errors, ojpack, snapshot, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

/** A package whose secret tests come from one call of a generator that writes these files. */
function generating(files, more = "") {
  const writes = Object.entries(files).map(([name, text]) => `fputs(${JSON.stringify(text)}, fopen("${name}", "w"));`);
  return sumPackage({
    "problem.yaml": `${HEAD}tests: { secret: [{ name: g, generate: g.c }] }`,
    "generators/g.c": `#include <stdio.h>\n#include <sys/stat.h>\nint main(void) { mkdir("data", 0700); ${writes.join("")} ${more}; }`,
  });
}

describe("a generator that writes files", () => {
  test("makes one test of an input and its answer, and an empty answer is ignored", async () => {
    const cwd = generating({ "t1.in": "1 2\n", "t1.out": "", "data/t2.in": "3 4\n", "data/t2.out": "7 \n" });
    expect(errors(await ojpack(["build"], { cwd }))).toEqual([]);
    expect(snapshot(`${cwd}/tests/secret`)).toEqual({
      "g-t1.in": "1 2\n",
      "g-t1.ans": "3\n",
      "g-data-t2.in": "3 4\n",
      "g-data-t2.ans": "7 \n",
    });
  });

  test("has its answers checked against the reference, by judge too", async () => {
    const cwd = write(generating({ "input1.txt": "1 2\n", "output1.txt": "4\n" }), { "mine.c": SUM });
    for (const command of [["build"], ["judge", "mine.c"]]) {
      expect(errors(await ojpack(command, { cwd }))[0].message).toMatch(/g-input1\.txt.*expected "4", got "3"/);
    }
    expect(snapshot(`${cwd}/tests`)).toEqual({});
  });

  test.each([
    [{ "t1.in": "1 2\n" }, 'puts("done")', /wrote the test t1\.in and also printed/],
    [{ "t1.in": "1 2\n", "log.txt": "1 2\n" }, "", /also log\.txt, which is not the answer of any/],
  ])("is refused where it is unclear what the tests are: %j %s", async (files, more, cause) => {
    const built = await ojpack(["build"], { cwd: generating(files, more) });
    expect(errors(built)).toMatchObject([{ code: "generator-failed", message: expect.stringMatching(cause) }]);
  });
});

describe("a reference that prints something else each time", () => {
  const UNSTABLE = c('struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); printf("%ld %ld\\n", a + b, t.tv_nsec)');

  test("fails build and judge, and nothing is published", async () => {
    const cwd = sumPackage({ "solutions/reference.c": UNSTABLE, "mine.c": SUM });
    for (const command of [["build"], ["build"], ["judge", "mine.c"], ["build", "--solution", "reference.c"]]) {
      expect(errors(await ojpack(command, { cwd }))).toMatchObject([
        { code: "reference-unstable", message: expect.stringMatching(/disagrees with itself.*sample\/one/) },
      ]);
    }
    expect(snapshot(`${cwd}/tests`)).toEqual({});
  });

  test("passes where the checker accepts both outputs", async () => {
    const cwd = sumPackage({
      "problem.yaml": `${HEAD}checker: checker/first.c\n${PLAN}`,
      "solutions/reference.c": UNSTABLE,
      "checker/first.c": `#include <stdio.h>\nint main(int n, char** v) { long got = -9, want;
        fscanf(fopen(v[2], "r"), "%ld", &got); fscanf(fopen(v[3], "r"), "%ld", &want); return got != want; }`,
    });
    expect(errors(await ojpack(["build"], { cwd }))).toEqual([]);
  });
});

test.each([
  ["generators/g.c", 'printf("1 2\\n")', "generator-failed"],
  ["checker/k.c", "", "jury-error"],
])("--sanitize finds a read past malloc in %s", async (path, rest, code) => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}${code === "jury-error" ? `checker: ${path}\n${PLAN}` : "tests: { secret: [{ generate: g.c }] }"}`,
    [path]: `#include <stdio.h>\n#include <stdlib.h>\nint main(void) { volatile int* p = malloc(4); volatile int at = 1; (void)p[at]; ${rest}; }`,
  });
  expect(errors(await ojpack(["build", "--sanitize"], { cwd }))[0]).toMatchObject({
    code,
    message: expect.stringMatching(/Sanitizer|runtime error/),
  });
});

test("a too-slow solution that runs out of memory does not bound the time limit", async () => {
  const cwd = sumPackage({
    "solutions/time_limit_exceeded/big.c": c(
      "for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20)",
      "void* volatile kept;",
    ),
  });
  const built = await ojpack(["build"], { cwd });
  expect(built.solutions[1].verdict).toBe("MLE");
  expect(built.timeLimits.belowMs).toBeUndefined();
});
