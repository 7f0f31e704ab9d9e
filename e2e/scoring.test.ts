import { describe, expect, test } from "vitest";
import { errors, ojpack } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, sumPackage } from "./testing/sum.ts";

const GROUPS = `groups:
  small: { points: 20, constants: { max: 10 }, include: [sample] }
  each: { points: 30, aggregation: sum }
  last: { points: 50, depends_on: [small] }
tests:
  sample: [{ name: one, input: "1 2" }]
  small: [{ name: a, input: "0 0" }, { name: b, input: "10 10" }]
  each: [{ name: a, input: "20 0" }, { name: b, input: "30 0" }, { name: c, input: "40 0" }]
  last: [{ name: a, input: "100 100" }]
`;
const wrongAt = (...values) => c(`b += ${values.map((value) => `a == ${value}`).join(" || ")}; ${ANSWER}`);
const scores = ({ submissions }) => submissions.map(({ path, verdict, score }) => [path, verdict, score]);

test("groups score by minimum or sum, with shared tests and dependencies", async () => {
  const cwd = sumPackage({
    "problem.yaml": HEAD + GROUPS,
    "class/all.c": c(ANSWER),
    "class/broken.c": "?",
    "class/last.c": wrongAt(100),
    "class/sample.c": wrongAt(1),
    "class/some.c": wrongAt(20, 40),
  });
  const judged = await ojpack(["judge", "class"], { cwd });
  expect(scores(judged)).toEqual([
    ["class/all.c", "AC", 100],
    ["class/broken.c", "CE", 0],
    ["class/last.c", "WA", 50],
    ["class/sample.c", "WA", 30],
    ["class/some.c", "WA", 80],
  ]);
  const names = ({ tests }) => tests.map(({ name }) => name);
  expect(names(judged.submissions[3])).toEqual(["sample/one", "secret/each-a", "secret/each-b", "secret/each-c"]);
  expect(scores(await ojpack(["judge", "class", "--all"], { cwd }))).toEqual(scores(judged));
});

test("a shared test must keep the bounds of each group that counts it", async () => {
  const cwd = sumPackage({ "problem.yaml": HEAD + GROUPS.replace('"1 2"', '"11 2"') });
  expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([
    { message: expect.stringMatching(/sample\/one, which counts in small/) },
  ]);
});

test("verdicts and scores declared by group are held", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD + GROUPS}programs:
  solutions/rejected/right.c: { expect: { small: AC, each: WA }, score: 90 }
  solutions/rejected/score.c: { score: 80 }
  solutions/rejected/verdict.c: { expect: { small: WA } }
`,
    ...Object.fromEntries(["right", "score", "verdict"].map((name) => [`solutions/rejected/${name}.c`, wrongAt(30)])),
  });
  expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([
    { file: "solutions/rejected/score.c", message: expect.stringMatching(/score of 80.*scored 90/) },
    { file: "solutions/rejected/verdict.c", message: expect.stringMatching(/WA in small.*passed every test in small/) },
  ]);
});

test.each([
  ["points", 'fputs("points 0.5 close", stderr); return 7'],
  ["_pc", 'fputs("partially correct (50) close", stderr); return 50'],
])("a checker gives partial credit by testlib's %s", async (_, partial) => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}checker: checker/check.c\n${GROUPS}`,
    "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { long got = -9, want;
      fscanf(fopen(v[2], "r"), "%ld", &got); fscanf(fopen(v[3], "r"), "%ld", &want);
      if (got == want + 1) { ${partial}; } return got != want; }`,
    "near.c": wrongAt(20, 100),
  });
  expect(scores(await ojpack(["judge", "near.c"], { cwd }))).toEqual([["near.c", "WA", 20 + 25 + 25]]);
});

test("the oracle runs only on its groups", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}oracle: { path: solutions/oracle.c, groups: [small] }\n${GROUPS}`,
    "solutions/oracle.c": c(`if (a > 10) abort(); ${ANSWER}`),
  });
  const built = await ojpack(["build"], { cwd });
  expect(errors(built)).toEqual([]);
  expect(built.solutions[1].tests.map(({ name }) => name)).toEqual(["sample/one", "secret/small-a", "secret/small-b"]);
});

test("a later test of another kind does not unsettle a folder's verdict, with or without --all", async () => {
  const cwd = sumPackage({ "solutions/wrong_answer/a.c": c('if (a == 100) abort(); puts("-1")') });
  expect([errors(await ojpack(["build"], { cwd })), errors(await ojpack(["build", "--all"], { cwd }))]).toEqual([
    [],
    [],
  ]);
});

describe("a checker's points have one scale", () => {
  // The checker gives as points whatever a solution prints after the sum.
  const judgeWith = async (settings, given) => {
    const cwd = sumPackage({
      "problem.yaml": `${HEAD}checker: checker/check.c\nprograms: { checker/check.c: { ${settings} } }
groups: { all: { points: 50 } }\ntests: { all: [{ input: "1 2" }] }`,
      "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { long got = 0; double points;
        int count = fscanf(fopen(v[2], "r"), "%ld %lf", &got, &points);
        if (count == 2) return fprintf(stderr, "points %g", points), 7; return got != 3; }`,
      ...Object.fromEntries(given.map((points, at) => [`class/${at}.c`, c(`puts("3 ${points}")`)])),
    });
    const { submissions } = await ojpack(["judge", "class"], { cwd });
    return submissions.map(({ verdict, score, message }) => (verdict === "JE" ? message : `${verdict} ${score}`));
  };
  const excess = expect.stringMatching(/gave 1?[\d.]+ points, but full marks are .*"points".*extra_credit/);

  test.each([
    ["", [0.5, 1, 1.22], ["WA 25", "AC 50", excess]],
    ["points: percent", [0.5, 100, 122], ["WA 0.25", "AC 50", excess]],
    ["points: absolute", [0.5, 50, 51], ["WA 0.5", "AC 50", excess]],
    ["extra_credit: true", [0.5, 1, 1.22], ["WA 25", "AC 50", "AC 61"]],
  ])("%s", async (settings, given, results) => {
    expect(await judgeWith(settings, given)).toEqual(results);
  });
});
