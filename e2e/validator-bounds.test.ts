import { expect, test } from "vitest";
import { ojpack } from "./testing/ojpack.ts";
import { sumPackage } from "./testing/sum.ts";

/** Writes its log as testlib does. Its first four arguments name the test set and the group. `opening` runs first. */
const validated = (opening) =>
  sumPackage({
    "validators/input.ts": undefined,
    "validators/testlib.h": "#include <stdio.h>\n",
    "validators/range.c": String.raw`#include "testlib.h"
      int main(int argc, char **argv) { int a, b; ${opening}; scanf("%d %d", &a, &b);
        if (argc > 5) fprintf(fopen(argv[6], "w"), "\"a\":%s\n\"b\": max-value-hit\nconstant-bounds \"a\": 0 500\n", a ? "" : " min-value-hit");
        return 0; }`,
  });
const unreached = ({ diagnostics }) => diagnostics.filter(({ code }) => code === "unreached-bound");

test("a testlib validator tells which bounds the tests reach", async () => {
  expect(unreached(await ojpack(["build"], { cwd: validated("") }))).toMatchObject([
    { file: "validators/range.c", message: "no test takes a to its highest value, 500" },
    { message: "no test takes b to its lowest value" },
  ]);
});

test("one that refuses the option still validates", async () => {
  const built = await ojpack(["build"], { cwd: validated("if (argc > 5) return 3") });
  expect([built.exitCode, built.bounds]).toEqual([0, []]);
});
