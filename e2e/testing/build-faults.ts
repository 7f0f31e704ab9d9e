import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { errors, ojpack } from "./ojpack.ts";
import { HEAD, PLAN, sumPackage } from "./sum.ts";

export const generating = (file, source, entry = "", head = HEAD) => ({
  "problem.yaml": `${head + PLAN}    - { name: made, generate: ${file}${entry} }\n`,
  [`generators/${file}`]: source,
});
export const module = (body, top = "") =>
  `import { defineGenerator } from "ojpack";\n${top}\nexport default defineGenerator(${body});\n`;
export const checking = (body) => ({
  "problem.yaml": `${IMPATIENT}checker: checker/check.c\n${PLAN}`,
  "checker/check.c": `#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { long got = -1, want;
    fscanf(fopen(v[2], "r"), "%ld", &got); fscanf(fopen(v[3], "r"), "%ld", &want); ${body}; }`,
});
export const IMPATIENT = HEAD.replace("64 MB", "64 MB, jury_time: 2 s");

/** Each row is what is wrong, the files that make it so, the one error, and whether tests/ is still written. */
export function testFaults(faults) {
  test.each(faults)("%s fails the build for its own reason", async (_, changes, code, reason, published) => {
    const cwd = sumPackage(changes);
    const built = await ojpack(["build"], { cwd });
    expect(errors(built)[0]).toMatchObject({
      code: expect.stringMatching(code),
      message: expect.stringMatching(reason),
      file: expect.any(String),
    });
    expect([built.ok, built.exitCode, existsSync(join(cwd, "tests"))]).toEqual([false, 1, published]);
  });
}
