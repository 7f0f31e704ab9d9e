import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Scratch } from "../../cache/scratch.ts";
import { openSandbox } from "../../sandbox/testing/open-sandbox.ts";
import { openBench } from "../testing/bench.ts";
import { describeMutant } from "./mutant.ts";
import { runSchema } from "./run-schema.ts";
import { compileSchema } from "./schema.ts";

const bench = openBench();
const { sandbox, close } = openSandbox();
afterAll(close);

const SOURCE = `#include <stdio.h>
#define int long long
const int UNIT = 1;
signed main(void) {
  int a; int b;
  char *text = "sum", *end = text;
  scanf("%lld", &a);
  printf("%s ", text);
  fflush(stdout);
  scanf("%lld", &b);
  while (b > UNIT) b -= 2;
  if (a > 100) a = a * 7;
  printf("%lld", a + b + (end - text));
}
`;

async function runOn(input) {
  const { problem } = bench.newPackage({ "main.c": SOURCE });
  const program = { path: "main.c", location: join(problem.root, "main.c") };
  const stdin = join(problem.root, "input");
  writeFileSync(stdin, input);
  const schema = await compileSchema(SOURCE, "c", (text) =>
    bench.command((compiler) => compiler.compile({ ...program, contents: Buffer.from(text) }, "solution", problem)),
  );
  const changes = schema.mutants.map((mutant) => describeMutant(SOURCE, mutant).after);
  const request = { stdin, wanted: new Set(changes.keys()), steps: 100, memoryKiB: 2 ** 18 };
  const { original, mutants } = await runSchema({ sandbox, scratch: new Scratch(problem.root) }, schema, request);
  const outputs = Object.fromEntries([...mutants].map(([number, output]) => [changes[number], output]));
  return { changes, original, outputs };
}

test("a product is rounded, and overflows", async () => {
  const { original, outputs } = await runOn("100000000000000001 0\n");
  expect(original).toBe("sum 700000000000000007");
  expect(outputs).toMatchObject({
    "if (a > 100) a = (__typeof__(a * 7))(double)(a * 7);": "sum 700000000000000000",
    "if (a > 100) a = (signed)(a * 7);": `sum ${BigInt.asIntN(32, 700000000000000007n)}`,
  });
});

test("each mutant that an input reaches gives its own output, and one that does not compile is left out", async () => {
  // Longer than a buffer of the C library, so that a mutant moves the position in the file.
  const { changes, original, outputs } = await runOn(`10${" ".repeat(10_000)}5\n`);
  expect(original).toBe("sum 11");
  expect(outputs).toMatchObject({
    "while (b >= UNIT) b -= 2;": "sum 9",
    "if (1) a = a * 7;": "sum 71",
    "if (a >= 100) a = a * 7;": "sum 11",
    "while (b > UNIT) b += 2;": undefined,
  });
  expect(changes).toContain("if (a > 100) a = a * 8;");
  expect(outputs).not.toHaveProperty(["if (a > 100) a = a * 8;"]);
  expect(changes.join()).not.toContain("end + text");
});
