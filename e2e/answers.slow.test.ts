import { describe, expect, test } from "vitest";
import { errors, ojpack } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

describe.each([
  [
    "checker/k.c",
    `#include <stdio.h>\nint main(int n, char** v) { long got = 0; fscanf(fopen(v[2], "r"), "%ld", &got); while (got < 0) {} }`,
  ],
  [
    "checker/k.ts",
    'import { defineChecker } from "ojpack"; export default defineChecker(({ output }) => { const got = output.int(); while (got < 0); });',
  ],
])("%s, which hangs on some outputs,", (path, source) => {
  const head = HEAD.replace("64 MB", "64 MB, jury_time: 700 ms");
  const files = { "problem.yaml": `${head}checker: ${path}\n${PLAN}`, [path]: source };
  const negative = (value) => c(`puts("-${value}")`);
  const timeOuts = (judged) =>
    judged.flatMap(({ tests }) => tests).filter(({ message }) => /k\.\w+ (failed: )?did not finish/.test(message));

  test("costs a build one time-out", async () => {
    const wrong = Object.fromEntries([1, 2, 3].map((value) => [`solutions/wrong_answer/${value}.c`, negative(value)]));
    const built = await ojpack(["build", "--all"], { cwd: sumPackage({ ...files, ...wrong }) });
    expect(new Set(errors(built).map(({ code }) => code))).toEqual(new Set(["jury-error"]));
    expect(timeOuts(built.solutions)).toHaveLength(1);
  });

  test("costs a submission one, and its classmates nothing", async () => {
    const cwd = sumPackage({ ...files, "class/a.c": negative(1), "class/b.c": SUM });
    const { submissions } = await ojpack(["judge", "class", "--all", "-j", "1"], { cwd });
    expect(submissions.map(({ verdict }) => verdict)).toEqual(["JE", "AC"]);
    expect(timeOuts(submissions)).toHaveLength(1);
  });
});
