import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { audit, distancePackage } from "./testing/audit.ts";
import { errors, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

test("--time says what was not reached, and an audit that tried no input fails", async () => {
  const { exitCode, mutants, notReached, diagnostics } = await audit(distancePackage(), "--time", "1ms");
  expect([exitCode, notReached.length]).toEqual([1, mutants]);
  expect(diagnostics).toMatchObject([{ code: "not-reached" }, { code: "nothing-tried", severity: "error" }]);
});

test("--fix finds a rare answer through the reference's branches, and saves large tests as calls", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample:\n    - { input: "1 5\\n" }\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.ints("a", input.int("n", 1, 300), 1, 1e6); });`,
    // The macro keeps it from being mutated.
    "solutions/reference.c": [
      "#include <stdio.h>",
      '#define READ(x) scanf("%d", &x)',
      '#define SOLVE int n, a; READ(n); while (n--) { READ(a); if (a == KEY) return !puts(FOUND); } puts("none")',
      'enum { KEY = 31337 }; const char *FOUND = "found";',
      "int main(void) { SOLVE; }",
    ].join("\n"),
  });
  const { added, reached, exitCode } = await audit(cwd, "--fix", "--max-tests", "8");
  expect([exitCode, added.length]).toEqual([0, 8]);
  expect(reached.answers.map(({ kind }) => kind)).toContain("found");
  const plan = readFileSync(join(cwd, "problem.yaml"), "utf8");
  expect(plan).toContain('with the answer \\"found\\"');
  expect(plan).toMatch(
    /description: "the largest counts, with random values", generate: "validators\/input.ts --loose n=max", seed: \d+/,
  );
});

test("--fix finds where the answer changes among very large values", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample:\n    - { input: "1 5\\n" }\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.int("a", 1, 1e13); input.int("b", 1, 1e14); });`,
    "solutions/reference.c": c('puts(a * 37 <= b ? "yes" : "no")'),
  });
  const { added } = await audit(cwd, "--fix", "--max-tests", "30");
  const inputs = added.map((name) =>
    readFileSync(join(cwd, `tests/${name}.in`), "utf8")
      .split(" ")
      .map(Number),
  );
  expect(inputs.filter(([a, b]) => a > 1e6 && Math.abs(a * 37 - b) <= 37)).not.toEqual([]);
});

test("--fix replaces large tests that share a trivial answer, and adds corner cases", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample:\n    - { input: "2 5 7\\n" }\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.ints("a", input.int("n", 1, 20000), 1, 1e6); });`,
    "solutions/reference.c": [
      "#include <stdio.h>",
      "int main(void) {",
      '  int n, a, sum = 0; scanf("%d", &n);',
      '  while (n--) { scanf("%d", &a); if (a > 5000) return !puts("-1"); sum += a; }',
      '  printf("%d\\n", sum);',
      "}",
    ].join("\n"),
  });
  const { added } = await audit(cwd, "--fix");
  const plan = readFileSync(join(cwd, "problem.yaml"), "utf8");
  const read = (name, ending) => readFileSync(join(cwd, `tests/${name}.${ending}`), "utf8");
  const replacing = added.filter((name) => plan.includes(`${basename(name)}, description: "an answer that few other`));
  expect(replacing).not.toEqual([]);
  expect(replacing.map((name) => read(name, "ans"))).not.toContain("-1\n");
  expect(plan).toContain("low counts, and values at the ends of their ranges");
});

test("refuses a package with nothing to mutate", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD.replace(/reference:.*\n/, "")}${PLAN.replaceAll(" }", ', answer: "0" }')}`,
    "solutions/reference.c": undefined,
  });
  const refused = await audit(cwd);
  expect([refused.exitCode, errors(refused)]).toMatchObject([2, [{ code: "nothing-to-mutate" }]]);
});

test("--fix shows the holes although the plan cannot be edited", async () => {
  const cwd = distancePackage();
  write(cwd, { "problem.yaml": readFileSync(join(cwd, "problem.yaml"), "utf8").replace("secret:", "secret: &all") });
  const outcome = await audit(cwd, "--fix");
  expect([outcome.exitCode, outcome.added, errors(outcome)]).toMatchObject([2, [], [{ code: "uneditable-plan" }]]);
  expect(outcome.holes).toContainEqual(
    expect.objectContaining({ after: "if (d < 0) {}", expected: "1\n", actual: "-1\n" }),
  );
});
