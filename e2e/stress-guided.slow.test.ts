import { expect, test } from "vitest";
import { stress } from "./testing/stress.ts";
import { ANSWER, c, GRAMMAR, HEAD, SUM, sumPackage } from "./testing/sum.ts";

const SPECIAL = c(`if (a == 271828) b++;\n  ${ANSWER}`);

test.each([
  ["the suspect's own", SUM, SPECIAL],
  ["the reference's", SPECIAL, SUM],
])("stress finds a fault that only %s source points to", async (_, reference, mine) => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}tests:\n  sample: [{ input: "1 2\\n" }]\n`,
    "validators/input.ts": GRAMMAR.replace("100", "1e9"),
    "solutions/reference.c": reference,
    "../mine.c": mine,
  });
  expect((await stress(cwd, "../mine.c")).counterexample).toMatchObject({ verdict: "WA", input: "271828 0\n" });
});
