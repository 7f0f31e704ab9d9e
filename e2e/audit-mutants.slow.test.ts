import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyMutant } from "../src/languages/mutants/mutant.ts";
import { mutate } from "../src/languages/mutants/mutate.ts";
import { audit, changes, DISTANCE, distancePackage } from "./testing/audit.ts";
import { errors, folderOf, lacks, ojpack, snapshot, start } from "./testing/ojpack.ts";
import { icpcSum, RANGE_VALIDATOR } from "./testing/search.ts";
import { c, HEAD, spin, sumPackage } from "./testing/sum.ts";

test("finds holes, lists what is possibly equivalent apart, and adds tests", async () => {
  const cwd = distancePackage();
  const first = await audit(cwd, "--report");
  expect(first.exitCode).toBe(1);
  expect(first.holes).toContainEqual(
    expect.objectContaining({ input: "8 9\n", before: "if (d < 0) d = -d;", after: "if (d < 0) {}" }),
  );
  expect(changes(first.possiblyEquivalent)).toContain("if (d <= 0) d = -d;");
  expect(first.killed + first.holes.length + first.possiblyEquivalent.length).toBe(first.mutants);
  expect(readFileSync(join(cwd, "out/report.html"), "utf8")).toContain("This input exposes");

  const { stdout, exitCode } = await start(["audit", "--fix"], { cwd });
  expect(stdout).toMatch(
    /- if \(d < 0\) d = -d;\n {2}\+ if \(d < 0\) \{\}.*added \d+ tests.*smallest-.*largest-.*audit-/s,
  );
  expect(exitCode).toBe(0);
  expect(readFileSync(join(cwd, "problem.yaml"), "utf8")).toContain("# kept");
  expect(await audit(cwd, "--fix")).toMatchObject({ exitCode: 0, holes: [], added: [] });
  expect((await ojpack(["build", "--check"], { cwd })).exitCode).toBe(0);
});

test.skipIf(lacks("python3"))("mutates Python, and follows its branches", async () => {
  const { holes, reached } = await audit(distancePackage("solutions/reference.py"));
  expect(reached.branches).toBeGreaterThan(3);
  expect(holes).toContainEqual(expect.objectContaining({ input: "8 9\n", line: 4, after: "pass" }));
});

test("strengthens each subtask under its own constants, and a second audit adds nothing", async () => {
  const groups = "groups:\n  few: { points: 40, constants: { max_n: 5 } }\n  many: { points: 60 }\n";
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}constants: { max_n: 3000 }\n${groups}tests:\n  few: [{ input: "1 7\\n" }]\n  many: [{ input: "1 8\\n" }]\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input, { max_n }) => { input.ints("a", input.int("n", 1, max_n), 1, 1e9); });`,
    "solutions/reference.c": c('printf("%ld\\n", a + b)'),
  });
  const { added, diagnostics } = await audit(cwd, "--fix", "--max-tests", "16");
  expect(diagnostics).toEqual([]);
  const countsIn = (group) =>
    added
      .filter((name) => name.includes(`/${group}-`))
      .map((name) => Number.parseInt(readFileSync(join(cwd, `tests/${name}.in`), "utf8"), 10));
  expect([Math.max(...countsIn("few")), Math.max(...countsIn("many"))]).toEqual([5, 3000]);
  expect(await audit(cwd, "--fix", "--max-tests", "40")).toMatchObject({ holes: [], exitCode: 0 });
  expect(await audit(cwd, "--fix", "--max-tests", "40")).toMatchObject({ holes: [], added: [] });
});

test("mutates a script that cannot run in a batch", async () => {
  const { holes } = await audit(distancePackage("solutions/reference.js"));
  expect(holes).toContainEqual(expect.objectContaining({ input: "8 9\n", after: "if (d < 0) {}" }));
});

test("works in place on an ICPC package, and refuses to change it", async () => {
  const cwd = icpcSum({ "submissions/accepted/sum.c": c('printf("%ld\\n", a > b ? b + a : a + b)') });
  const before = snapshot(cwd);
  expect(changes((await audit(cwd)).holes)).toContain('printf("%ld\\n", a > b ? b - a : a + b);');
  expect(errors(await audit(cwd, "--fix"))).toMatchObject([{ code: "foreign-package" }]);
  expect(snapshot(cwd)).toEqual(before);
});

test.each([
  ["named files", 'input-file="in" output-file="out"', "", 'freopen("in", "r", stdin), freopen("out", "w", stdout);'],
  ["an interactor", "", '<interactor><source path="files/talk.c" type="c.gcc"/></interactor>', ""],
])("it and stress work on a Polygon package with %s", async (_, judging, interactor, opening) => {
  const source = (path) => `<source path="${path}" type="c.gcc"/>`;
  const tool = (body) => `#include <stdio.h>\nint main(int argc, char **argv) { int a = -1, b = -2; ${body}; }`;
  const reference = DISTANCE["solutions/reference.c"].replace("  long a", `  ${opening}\n  long a`);
  const cwd = folderOf({
    "problem.xml": `<problem short-name="distance"><judging ${judging}><testset name="tests">
      <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><tests><test sample="true" group="0"/></tests>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      </testset></judging><assets><checker>${source("files/check.c")}</checker>${interactor}
      <validators><validator>${source("files/range.c")}</validator></validators>
      <solutions><solution tag="main">${source("solutions/main.c")}</solution></solutions></assets></problem>`,
    "tests/01": "9 8\r\n",
    "files/range.c": RANGE_VALIDATOR.replaceAll(">= 0", ">= 8")
      .replaceAll("100", "9")
      .replace("42", "3 * (argc != 5)")
      .replace("void", "int argc, char **argv"),
    "files/check.c": tool(`fscanf(fopen(argv[2], "r"), "%d", &a), fscanf(fopen(argv[3], "r"), "%d", &b);
      return a != b`),
    "files/talk.c": tool(`fscanf(fopen(argv[1], "r"), "%d %d", &a, &b), printf("%d %d\\n", a, b), fflush(stdout);
      if (scanf("%d", &a) != 1) return 1;
      fprintf(fopen(argv[2], "w"), "%d\\n", a)`),
    "solutions/main.c": reference,
    "../mine.c": reference.replace("d = -d", "{}"),
  });
  expect((await audit(cwd)).holes).toContainEqual(expect.objectContaining({ input: "8 9\n", after: "if (d < 0) {}" }));
  const { counterexample } = await ojpack(["stress", "../mine.c", "--seed", "1", "--time", "200"], { cwd });
  expect(counterexample).toMatchObject({ input: "8 9\n", expected: "1\n", actual: "-1\n" });
});

test("a mutant that is far slower than the reference, but within the time limit, is not killed", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD.replace("1 s", "600 ms")}tests:\n  secret:\n    - { name: one, input: "2\\n" }\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.oneOf("n", ["2", "99"]); });`,
    // The macro keeps the slow part from being mutated.
    "solutions/reference.c": [
      "#include <stdio.h>",
      "#include <time.h>",
      '#define READ int n; scanf("%d", &n)',
      `#define SLOWLY ${spin("n * 0.2")} return !puts("ok")`,
      "int main(void) { READ;",
      'if (n) return !puts("ok");',
      "SLOWLY; }",
    ].join("\n"),
  });
  const { holes, looped } = await audit(cwd);
  expect([holes, looped]).toMatchObject([[{ input: "99\n", after: "if (n) {}" }], 0]);
});

test("kills exactly the mutants that judge rejects, also those that read past an array", async () => {
  const text = `#include <stdio.h>\nint a[2], s;
    int main(void) { scanf("%d %d", a, &a[1]); for (int i = 0; i < 2; i++) s += a[i]; printf("%d\\n", s); }`;
  const cwd = sumPackage({ "solutions/reference.c": text, "validators/input.ts": undefined });
  const mutants = await mutate(text, "c");
  const folder = folderOf(Object.fromEntries(mutants.map((one, place) => [`${place}.c`, applyMutant(text, one)])));
  const { submissions } = await ojpack(["judge", folder], { cwd });
  const rejected = submissions.filter(({ verdict }) => verdict !== "AC" && verdict !== "CE");
  expect(rejected.length).toBeGreaterThan(0);
  expect((await audit(cwd)).killed).toBe(rejected.length);
});
