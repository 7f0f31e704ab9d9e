import { expect, test } from "vitest";
import { ojpack } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, sumPackage } from "./testing/sum.ts";

test("stress finds a fault that only the suspect's own source points to", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "1 2\\n" }]\n`,
    "validators/input.ts": `import { defineInput } from "ojpack";
      export default defineInput((input) => { input.int("a", 0, 1e9); input.int("b", 0, 1e9); });`,
    "../mine.c": c(`if (a == 271828) b++;\n  ${ANSWER}`),
  });
  const { counterexample } = await ojpack(["stress", "../mine.c", "--seed", "1", "--time", "200"], { cwd });
  expect(counterexample).toMatchObject({ verdict: "WA", input: "271828 0\n" });
});
