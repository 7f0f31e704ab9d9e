import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyKnight, ojpack, write } from "./testing/ojpack.ts";
import { copyCouriers } from "./testing/search.ts";

const stress = (cwd, file) => ojpack(["stress", file, "--seed", "1", "--time", "200"], { cwd });

describe("on the knight", () => {
  const cwd = copyKnight();
  test.each([
    ["done-only-after-a-move", "1\n1 1 0 0\n", "0\n"],
    ["counter-not-reset", "2\n1 1 0 0\n1 1 0 0\n", "1\n2\n"],
    ["no-newline", "2\n1 1 0 0\n1 1 0 0\n", "11"],
    ["start-not-marked", "1\n3 3 0 0\n", "4\n"],
    ["rows-and-columns-swapped", "1\n3 4 0 1\n", "4\n"],
  ])("finds the smallest input for %s", async (name, input, actual) => {
    expect(await stress(cwd, `solutions/wrong_answer/${name}.cpp`)).toMatchObject({
      exitCode: 1,
      counterexample: { input, actual, confirmedBy: ["solutions/reference.ts", "solutions/oracle.ts"] },
    });
  });
});

test("shrinks a failure on 200,000 nodes to a few", async () => {
  const cwd = copyCouriers("{ name: large, generate: validators/input.ts n=max m=min w=777770..777777 }");
  const reference = readFileSync(join(cwd, "solutions/reference.cpp"), "utf8");
  write(cwd, { "mine.cpp": reference.replace("d + w < dist[v]", "(w != 777777 || u == 1) && d + w < dist[v]") });
  const { counterexample } = await stress(cwd, "mine.cpp");
  expect(counterexample).toMatchObject({ origin: "the test secret/large", verdict: "WA", cutShort: false });
  expect(counterexample.input).toMatch(/^3 2\n.*777777/s);
});
