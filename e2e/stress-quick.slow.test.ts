import { describe, expect, test } from "vitest";
import { folderOf } from "./testing/ojpack.ts";
import { generator, stress } from "./testing/stress.ts";
import { ANSWER, c, GRAMMAR, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

/** Fails on about one input in 300, and so long after the quick runs have begun. */
const rarely = (fault) => c(`if (a > 100 && b > 100 && (a * 31 + b) % 293 == 17) { ${fault}; } ${ANSWER}`);
const WIDE = GRAMMAR.replace("max = 100", "max = 100000");

describe("a rare fault is found among quick runs", () => {
  const faults = {
    WA: "b++",
    RE: `${ANSWER}; return 3`,
    MLE: "putchar(*(char *volatile)memset(malloc(80 << 20), 32, 80 << 20))",
    OLE: "for (int i = 0; i < 9 << 20; i++) putchar(32)",
  };
  const cwd = folderOf({
    ...Object.fromEntries(Object.entries(faults).map(([verdict, fault]) => [`${verdict}.c`, rarely(fault)])),
    "brute.c": SUM,
    "pid.c": generator("extern int getpid(void); srand(getpid())", 1000),
    "generator.c": generator("srand(atoi(argv[1]) ^ time(0))", 1000),
  });
  const search = (file, ...more) =>
    stress(cwd, file, "--against", "brute.c", "--generator", "generator.c", "--memory-limit", "64MB", ...more);

  test.each(Object.keys(faults))("%s", async (verdict) => {
    const { counterexample, runs } = await search(`${verdict}.c`);
    expect([counterexample?.verdict, runs > 50]).toEqual([verdict, true]);
  });

  test("also with a generator that seeds itself from its process id", async () => {
    const { counterexample } = await stress(cwd, "WA.c", "--against", "brute.c", "--generator", "pid.c");
    expect(counterexample?.verdict).toBe("WA");
  });

  test("and it is the one that ordinary runs find, which sanitizers take", async () => {
    const [quick, ordinary] = [await search("WA.c", "-j", "1"), await search("WA.c", "--sanitize")];
    expect([quick.runs, quick.counterexample.input]).toEqual([ordinary.runs, ordinary.counterexample.input]);
  });
});

test.each([
  ["testlib", "argv[2]", "0", "1"],
  ["icpc", '"/dev/stdin"', "42", "43"],
])("a %s checker judges quick runs, even where both solutions print the same", async (convention, output, ok, bad) => {
  const checker = `#include <stdio.h>
    int main(int argc, char **argv) {
      long a, b, sum;
      fscanf(fopen(argv[1], "r"), "%ld %ld", &a, &b);
      fscanf(fopen(${output}, "r"), "%ld", &sum);
      return a > 100 && b > 100 && (a * 31 + b) % 293 == 17 ? 9 : sum == a + b ? ${ok} : ${bad};
    }`;
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}checker: checker/check.c\nprograms:\n  checker/check.c: { convention: ${convention} }\n${PLAN}`,
    "checker/check.c": checker,
    "validators/input.ts": WIDE,
    "same.c": `${SUM}int other;`,
    "wrong.c": c('if (a > 100 && b > 100 && (a * 31 + b) % 293 == 18) b++; printf(" %ld", a + b)'),
  });
  const { counterexample, diagnostics } = await stress(cwd, convention === "icpc" ? "wrong.c" : "same.c");
  expect(counterexample?.verdict, JSON.stringify(diagnostics)).toBe(convention === "icpc" ? "WA" : "JE");
});

test("an input that a validator rejects is not tried, in quick runs either", async () => {
  const cwd = sumPackage({
    "validators/input.ts": WIDE,
    "validators/even.c": c("return a > 100 && a % 2"),
    "mine.c": c(`if (a > 100 && (a % 2 || (b > 100 && (a * 31 + b) % 293 == 17))) b++; ${ANSWER}`),
  });
  const { counterexample, runs } = await stress(cwd, "mine.c");
  expect([Number.parseInt(counterexample.input, 10) % 2, runs > 50]).toEqual([0, true]);
});
