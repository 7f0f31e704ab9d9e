import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import yauzl from "yauzl";
import { exported, unzip } from "./testing/exports.ts";
import { domjudge, hydro, JURY_FAILED, luogu } from "./testing/judges.ts";
import { errors, folderOf, ojpack } from "./testing/ojpack.ts";
import { c, HEAD, sumPackage } from "./testing/sum.ts";

const JUDGES = { domjudge, hydro, luogu };

/** Full marks for the sum. After any other number, the next one is the points to give. */
const CHECKER = `#include <stdio.h>
int main(int argc, char** argv) {
  long got, wanted;
  double points;
  FILE *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
  if (fscanf(answer, "%ld", &wanted) != 1 || getc(answer) != '\\n' || getc(answer) != EOF) return 3;
  if (fscanf(output, "%ld", &got) != 1) return 1;
  if (got == wanted) return 0;
  if (fscanf(output, "%lf", &points) != 1) return 1;
  return fprintf(stderr, "points %g", points), 7;
}
`;
const inputs = (...firsts) => `[${firsts.map((a) => `{ input: "${a} 1\\n" }`).join(", ")}]`;
const SUBTASKS = `groups:
  small: { points: 20 }
  shared: { points: 30, include: [small] }
  later: { points: 30, depends_on: [small] }
  strict: { points: 10, aggregation: all }
  each: { points: 10, aggregation: sum }
tests: { small: ${inputs(1)}, shared: ${inputs(2)}, later: ${inputs(3)}, strict: ${inputs(4)}, each: ${inputs(5, 6)} }
`;
const TWELVE = `groups: { secret: { points: 100, aggregation: sum } }
tests: { secret: ${inputs(...Array(12).keys())} }
`;

const problem = (yaml, files = {}) =>
  sumPackage({ "problem.yaml": HEAD + yaml, "validators/input.ts": undefined, ...files });
const checked = (settings, plan) =>
  problem(`checker: checker/c.c\nprograms: { checker/c.c: { ${settings} } }\n${plan}`, { "checker/c.c": CHECKER });

/** Right, except that it prints `text` where the first number is `first`. */
const solution = (first, text) => (input) =>
  Number.parseInt(input, 10) === first ? text : `${Number.parseInt(input, 10) + 1}\n`;

async function scoresOn(format, folder, faults, ...flags) {
  const { path, steps } = await ojpack(["export", format, "-C", folder, ...flags], {
    env: { CHROME_PATH: "/nonexistent" },
  });
  const judge = await JUDGES[format](await unzip(path), steps);
  const scores = await Promise.all(faults.map((fault) => judge(solution(...fault))));
  return scores.map((score) => (score === JURY_FAILED ? score : Number(score.toFixed(6))));
}

async function scoresHere(folder, faults) {
  const sources = faults.map(([first, text], index) => [
    `${index}.c`,
    c(`a == ${first} ? puts("${text}") : printf("%ld\\n", a + b)`),
  ]);
  const { submissions } = await ojpack(["judge", "-C", folder, folderOf(Object.fromEntries(sources))]);
  return submissions.map(({ verdict, score }) => (verdict === "JE" ? JURY_FAILED : score));
}

describe.each([
  [
    "percent",
    [
      [-1, ""],
      [1, "0 50"],
      [4, "0 50"],
      [5, "0 1"],
      [6, "0 100"],
      [2, "0 122"],
    ],
    [100, 45, 90, 95.05, 100, JURY_FAILED],
  ],
  [
    "absolute",
    [
      [3, "0 30"],
      [1, "0 5"],
      [4, "0 9"],
      [5, "0 0.5"],
      [5, "0 6"],
    ],
    [100, 30, 90, 95.5, JURY_FAILED],
  ],
])("points: %s", (scale, faults, scores) => {
  const folder = checked(`points: ${scale}`, SUBTASKS);
  test("gives these scores here", async () => expect(await scoresHere(folder, faults)).toEqual(scores));
  test.each(Object.keys(JUDGES))("gives the same on %s", async (format) => {
    expect(await scoresOn(format, folder, faults)).toEqual(scores);
  });
});

test.each([
  ["domjudge", 91.666667],
  ["hydro", 91.66],
])("twelve tests add up to 100 on %s", async (format, eleven) => {
  expect(
    await scoresOn(format, problem(`checker: lines\n${TWELVE}`), [
      [-1, ""],
      [3, "0"],
    ]),
  ).toEqual([100, eleven]);
});

test("HUSTOJ gets twelve equal marks, a time limit for each test, and a rejudge", async () => {
  const { path, steps } = await exported("fps", problem(TWELVE));
  expect(readFileSync(path, "utf8").match(/(?<=<test_input name="[^[]*\[)\d+/g)).toEqual(Array(12).fill("25"));
  expect(steps.join("\n")).toMatch(/OJ_TIME_LIMIT_TO_TOTAL=0.*OJ_OI_MODE=1.*> judge\.conf.*\n.*rejudge/);
});

test.each(Object.keys(JUDGES))("with --pass-fail, partial credit earns nothing on %s", async (format) => {
  const folder = checked("", `groups: { secret: { points: 9 } }\ntests: { secret: ${inputs(1, 2)} }\n`);
  expect(
    await scoresOn(
      format,
      folder,
      [
        [1, "0 1"],
        [1, "0 0.5"],
        [1, "0 1.22"],
      ],
      "--pass-fail",
    ),
  ).toEqual([100, 0, JURY_FAILED]);
});

test("Hydro runs the samples of a problem worth under 100 for nothing, and keeps each language's time", async () => {
  const folder = problem(`languages: { python: { time_factor: 3 } }
groups: { secret: { points: 40 } }\ntests: { sample: ${inputs(1)}, secret: ${inputs(2)} }\n`);
  const root = await unzip((await exported("hydro", folder)).path);
  const { subtasks, time_limit_rate } = parse(readFileSync(join(root, "sum/testdata/config.yaml"), "utf8"));
  expect([subtasks.length, time_limit_rate]).toEqual([2, { java: 1, py: 3, "py.py3": 3 }]);
  expect(await (await hydro(root))(solution())).toBe(40);
});

describe("on DOMjudge, an ICPC program that needs an argument and writes score.txt", () => {
  const source = `#include <stdio.h>
int main(int argc, char** argv) {
  char path[999];
  long a, got;
  if (argc != 5 || fscanf(fopen(argv[1], "r"), "%ld", &a) != 1) return 1;
  printf("%ld 1\\n", a), fflush(stdout);
  if (scanf("%ld", &got) != 1 || got < 0) return 43;
  sprintf(path, "%sscore.txt", argv[3]);
  if (got != a + 1) fprintf(fopen(path, "w"), "%ld", got);
  return 42;
}
`;
  const folder = (role) =>
    problem(`${role}: checker/c.c\nprograms: { checker/c.c: { convention: icpc, args: x } }\n${SUBTASKS}`, {
      "checker/c.c": source,
    });

  test("scores as an interactor", async () => {
    expect(
      await scoresOn("domjudge", folder("interactor"), [
        [-1, ""],
        [1, "5"],
        [1, "-1"],
      ]),
    ).toEqual([100, 60, 20]);
  });

  test("gives no score with --pass-fail", async () => {
    expect(
      await scoresOn(
        "domjudge",
        folder("checker"),
        [
          [1, "5"],
          [1, "-1"],
        ],
        "--pass-fail",
      ),
    ).toEqual([100, 0]);
  });
});

test("DOMjudge finds a solution of many files by its folder's entry", async () => {
  const files = {
    "solutions/accepted/two/a.c": c('printf("%ld\\n", a + b)'),
    "solutions/accepted/two/b.c": "int unused;\n",
  };
  const { path, steps } = await ojpack(["export", "domjudge", "-C", problem(TWELVE, files)], {
    env: { CHROME_PATH: "/nonexistent" },
  });
  const names = [];
  for await (const { fileName } of (await yauzl.openPromise(path)).eachEntry()) names.push(fileName);
  expect(names).toContain("submissions/accepted/two/");
  expect(steps[0]).toContain('scoreboard type is "score"');
});

test.each([
  ["fps", "points: none", () => checked("", SUBTASKS)],
  ["hydro", "extra_credit", () => checked("extra_credit: true", SUBTASKS)],
  ["icpc", "extra_credit", () => checked("extra_credit: true", SUBTASKS)],
  ["luogu", "whole numbers", () => problem(TWELVE)],
])("%s refuses what it would score otherwise, naming %s", async (format, words, folder) => {
  expect(errors(await ojpack(["export", format, "-C", folder()]))).toMatchObject([
    { code: "export-scoring", message: expect.stringContaining(words) },
  ]);
});

test("HUSTOJ takes subtasks with a checker that is said to give no points", async () => {
  expect((await exported("fps", checked("points: none", SUBTASKS))).path).toMatch(/sum\.xml$/);
});
