import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { EXPORT_FORMATS } from "../src/model/options.ts";
import { exported, unzip } from "./testing/exports.ts";
import { errors, folderOf, ojpack } from "./testing/ojpack.ts";
import { ANSWER, c, SUM } from "./testing/sum.ts";

const WRITE_ONLY = ["cms"];
const SEEDS = [1, 2];

/** A test's first number says which of these fails on it. */
const SUBMISSIONS = {
  "right.c": SUM,
  "spaced.c": c('printf("  %ld\\n\\n", a + b)'),
  "wrong.c": c(`b += a == 1; ${ANSWER}`),
  "crash.c": c(`if (a == 2) abort(); ${ANSWER}`),
  "hog.c": c(
    `while (a == 3) for (volatile char *p = malloc(1 << 20), *q = p; q < p + (1 << 20); q += 512) *q = 1; ${ANSWER}`,
  ),
};

const plans = fc.record({
  milliseconds: fc.integer({ min: 20, max: 60 }).map((tenths) => tenths * 100),
  megabytes: fc.integer({ min: 16, max: 64 }),
  subtasks: fc.array(
    fc.record({
      firsts: fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 1, maxLength: 3 }),
      share: fc.integer({ min: 1, max: 8 }),
      aggregation: fc.constantFrom("min", "sum"),
    }),
    { minLength: 3, maxLength: 3 },
  ),
});

/** Every submission but the right ones fails somewhere, and a last subtask makes the total 100. */
function packageOf(seed) {
  const failsAll = ({ subtasks }) => [1, 2, 3].every((first) => subtasks.some(({ firsts }) => firsts.includes(first)));
  const [{ milliseconds, megabytes, subtasks }] = fc.sample(plans.filter(failsAll), { seed, numRuns: 1 });
  const rest = 100 - subtasks.reduce((total, { firsts, share }) => total + firsts.length * share, 0);
  const settings = {
    name: "Sum",
    limits: { time: `${milliseconds} ms`, memory: `${megabytes} MB` },
    reference: "solutions/reference.c",
    groups: {},
    tests: { sample: [{ input: "0 1\n" }] },
  };
  for (const [index, { firsts, share, aggregation }] of [...subtasks, { firsts: [0], share: rest }].entries()) {
    settings.groups[`g${index}`] = { points: firsts.length * share, aggregation };
    settings.tests[`g${index}`] = firsts.map((first, place) => ({ input: `${first} ${index + 1}${place}\n` }));
  }
  return folderOf({ "problem.yaml": stringify(settings), "solutions/reference.c": SUM });
}

/** What must stay the same. Tests are known by their input, since formats rename and repeat them. */
async function factsOf(root) {
  const { tests, limits, ...built } = await ojpack(["build", "-C", root]);
  expect(errors(built)).toEqual([]);
  const read = (path) => readFileSync(resolve(root, path), "utf8");
  const inputs = new Map(tests.map(({ name, input }) => [name, read(input)]));
  const { submissions } = await ojpack(["judge", "-C", root, "--all", "."], { cwd: folderOf(SUBMISSIONS) });
  return {
    limits: [limits.timeMs, limits.memoryKiB],
    tests: Object.fromEntries(tests.map(({ input, answer }) => [read(input), read(answer)])),
    submissions: submissions.map(({ path, verdict, score, tests }) => ({
      path,
      verdict,
      score,
      verdicts: Object.fromEntries(tests.map(({ name, verdict }) => [inputs.get(name), verdict])),
    })),
  };
}

const originals = new Map();

test.each(
  EXPORT_FORMATS.filter((format) => !WRITE_ONLY.includes(format)).flatMap((format) =>
    SEEDS.map((seed) => [format, seed]),
  ),
)("%s keeps tests, limits, scores and verdicts through export and import, with seed %d", async (format, seed) => {
  const folder = packageOf(seed);
  if (!originals.has(seed)) originals.set(seed, await factsOf(folder));
  const before = originals.get(seed);
  expect(before.submissions.map(({ verdict }) => verdict)).toEqual(["RE", "MLE", "AC", "AC", "WA"]);
  const copy = join(folderOf(), "copy");
  expect(errors(await ojpack(["import", (await exported(format, folder)).path, copy]))).toEqual([]);
  expect(await factsOf(copy)).toEqual(before);
});

test.each([
  ["hustoj", "fps", "return got(v[3]) != got(v[2])", 0],
  ["qduoj", "icpc", "return got(v[2]) != got(v[1]) + 1", 0],
  ["syzoj", "hydro", 'printf("%d", 100 * got("user_out") / got("answer"))', 50],
])("a checker with the convention %s keeps its scores when it goes to %s", async (convention, format, ruling, half) => {
  const folder = folderOf({
    "problem.yaml": `name: Next\nlimits: {time: 5, memory: 64}\nchecker: checker/c.c\nprograms: {checker/c.c: {convention: ${convention}}}
groups: {all: {points: 100}}\ntests: {all: [{input: "3", answer: "4"}]}`,
    "checker/c.c": `#include <stdio.h>
int got(const char *name) { int value; return fscanf(fopen(name, "r"), "%d", &value) == 1 ? value : 0; }
int main(int count, char **v) { ${ruling}; }`,
  });
  const { path } = await exported(format, folder);
  const copy = format === "hydro" ? join(await unzip(path), "next") : path;
  const mine = folderOf({ "2.c": c('puts("2")'), "4.c": c('puts("4")') });
  const { submissions } = await ojpack(["judge", "-C", copy, mine]);
  expect(submissions.map(({ score }) => score)).toEqual([expect.closeTo(half), 100]);
});
