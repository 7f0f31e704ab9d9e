// Packages and contests of any size, for the rows that ask how a feature grows.
import { stringify } from "yaml";
import type { Files } from "../files.ts";
import { load } from "./source.ts";

const LIMITS = { time: 10, memory: 512 };
const SAMPLE = [{ input: "1 2\n" }];

/** A contest in which each statement has 40 formulas. */
export function bookletFiles(problems: number): Files {
  const files = { "contest.yaml": "name: Mock\n" };
  const reference = adder();
  for (const problem of range(problems)) {
    const paragraph = (index: number): string =>
      `Given $a_{${index}} \\le 10^{${problem}}$, print $\\sum_{i=1}^n \\frac{x_i}{${index + 1}}$ **exactly**.\n\n`;
    const text = range(20).map(paragraph).join("");
    const own = { ...addingPackage(3, reference), "statement/en.md": text, "statement/zh.md": text };
    Object.assign(files, under(`problem${problem}`, own));
  }
  return files;
}

/**
 * `contest/`, with a roster, and `class/`. The class hands in ten different sources, of which two are wrong. So few
 * are compiled, and a tenth of all pairs are copies.
 */
export function classFiles(size: number): Files {
  const sources = range(10).map((style) => adder(style, style >= 8));
  const names = range(size).map((index) => `student${index}`);
  const files: Files = {
    "contest/contest.yaml": stringify({ name: "Mock", rules: "ioi", roster: "roster.csv" }),
    "contest/roster.csv": names.join("\n"),
  };
  for (const problem of ["add", "sum"]) {
    Object.assign(files, under(`contest/${problem}`, addingPackage(3, adder())));
    for (const [index, name] of names.entries())
      files[`class/${10_000 + index}_${name}/${problem}.c`] = sources[index % 10] as string;
  }
  return files;
}

/** Each test is worth a point, and brings its answer, so that no program has to run. */
export function manyTestsFiles(tests: number): Files {
  const files: Files = {
    "problem.yaml": stringify({
      name: "Many",
      limits: LIMITS,
      groups: { secret: { points: tests, aggregation: "sum" } },
      tests: { secret: [{ files: "generators/manual/*.in" }] },
    }),
  };
  for (const test of range(tests)) {
    files[`generators/manual/t${test}.in`] = `${test} 7\n`;
    files[`generators/manual/t${test}.ans`] = `${test + 7}\n`;
  }
  return files;
}

/** Three tests with this many numbers each, which is also the most that the grammar allows. */
export function auditedFiles(numbers: number): Files {
  return {
    "problem.yaml": stringify({
      name: "Audited",
      limits: { ...LIMITS, time: 1 },
      constants: { max_n: numbers },
      reference: "solutions/array.c",
      tests: { sample: [{ input: "2\n1 2\n" }], secret: [{ generate: "validators/input.ts n=max", count: 3 }] },
    }),
    // The array also holds n.
    "solutions/array.c": load("reverse/array.c").text.replace("1000000", String(numbers + 1)),
    "validators/input.ts": load("reverse/grammar.ts").text,
  };
}

/** With two passes, the checker asks for the first sum and 0 to be added. */
export function passesFiles(tests: number, passes: number): Files {
  const settings = { checker: "checker/check.ts", passes: passes > 1 ? passes : undefined };
  return {
    ...addingPackage(tests, adder(), settings),
    "checker/check.ts": `import { defineChecker } from "ojpack";

export default defineChecker(({ input, output, pass, nextPass }) => {
  const sum = output.int();
  output.require(sum === input.int() + input.int(), "this is not the sum");
  if (pass < ${passes}) nextPass(sum, 0);
});
`,
  };
}

function addingPackage(tests: number, reference: string, settings = {}): Files {
  const secret = range(tests - 1).map((index) => ({ input: `${index} 5\n` }));
  return {
    "problem.yaml": stringify({
      name: "Add",
      limits: LIMITS,
      reference: "solutions/add.c",
      ...settings,
      tests: { sample: SAMPLE, secret },
    }),
    "solutions/add.c": reference,
  };
}

/** Adds two numbers. Sixty idle lines, which differ by `style`, give it the length of a student's program. */
function adder(style = 0, isWrong = false): string {
  const lines = range(60).map((index) => `    t = (t ^ ${100 * style + index}) * ${index + 3} + a;\n`);
  return `#include <stdio.h>

int main(void) {
    long a, b;
    volatile unsigned long t = scanf("%ld %ld", &a, &b);
${lines.join("")}    printf("%ld\\n", a ${isWrong ? "-" : "+"} b);
    return t == 12345;
}
`;
}

function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
