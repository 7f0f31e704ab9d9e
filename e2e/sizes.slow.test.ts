import { describe, expect, test } from "vitest";
import { capped, expectRefusal, inflate } from "./testing/sizes.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

describe("problem.yaml", () => {
  const many = (piece, characters = 3_900_000) => piece.repeat(characters / piece.length);
  const doublings = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join("");
  const generating = (call, count) => `tests: { secret: [{ generate: validators/input.ts ${call}, count: ${count} }] }`;
  const setting = (line) => `${PLAN}programs: { solutions/reference.c: { ${line} } }`;

  test.each([
    ["doubling aliases", `a0: &a0 [x, x]\n${doublings}`, "more than 200000 values"],
    ["nesting", `a: ${many("[")}`, "nest more than 32 deep"],
    ["values", `a: [${many("1,")}]`, "more than 1000000 keys, values, marks and gaps"],
    ["stray commas", `a: [${many(",", 900_000)}]`, "Unexpected ,"],
    ["documents", many("---\n"), "a second document"],
    ["a key above many values", `? ${many("k", 2e6)}\n: [${many("1,", 1e5)}]`, "longer than 1000 characters"],
    ["merged text", `<<: ${many("k")}`, "<< takes keys and values"],
    ["count", generating("a=1", 1e9), "is not a whole number from 1 to 100000"],
    ["a call", generating(many("a", 2e5), 1), "longer than 100000 characters"],
    ["a call times its count", generating(many("a ", 9e4), 1e5), "more than 32000000 characters"],
    [
      "constants",
      `constants: { a: ${many("x", 2e6)} }\n${setting(`args: "${many("{{a}}", 5e5)}"`).replace("solutions/reference.c", "validators/input.ts")}`,
      "more than 4 MB",
    ],
    ["a time", `${PLAN}oracle: { path: a.c, time: ${many("1_")} }`, "is not a number above 0 and a unit"],
    ["a verdict", setting(`expect: AC${many(" ")}x`), "is not AC, WA"],
    ["a score", setting(`score: 1${many(" ")}x`), "neither a score nor a range"],
    ["a name", PLAN.replace("one", `a${many(".")}a`), "fits 100 bytes"],
  ])("is refused for %s", async (_, text, cause) => {
    await expectRefusal(capped(["build"], sumPackage({ "problem.yaml": HEAD + text }), 192), "problem.yaml", cause);
  });

  test("builds just under its size", async () => {
    const cwd = sumPackage({ "problem.yaml": `${HEAD}${PLAN}#`.padEnd(4 * 2 ** 20, "x") });
    expect((await capped(["build"], cwd)).exitCode).toBe(0);
  });
});

describe("an input", () => {
  const validating = (body, entry, files) =>
    sumPackage({
      "problem.yaml": `${HEAD}tests: { secret: [{ ${entry} }] }`,
      "validators/input.ts": `import { defineInput } from "ojpack";
        export default defineInput((input) => { const n = input.int("n", 1, 1e9); input.endLine(); ${body}; });`,
      ...files,
    });

  test.each([
    'input.ints("a", n, 1, n, { distinct: true })',
    'input.permutation("p", n)',
    'input.grid("g", n, n, "ab")',
    'input.graph("g", n, n, { bipartite: true, connected: true })',
  ])("that promises a billion values ends too soon for %s", async (body) => {
    await expectRefusal(
      capped(["build"], validating(body, "input: 1000000000")),
      "problem.yaml",
      "the end of the file",
    );
  });

  test("by hand is tidied within the heap, and refused past its size", async () => {
    const cwd = validating("", "files: generators/manual/a.in", { "generators/manual/a.in": "1\r\n".repeat(5e6) });
    await expectRefusal(capped(["build"], cwd, 48), "problem.yaml", "line 2, column 1: expected the end of the file");
    inflate(cwd, "generators/manual/a.in");
    await expectRefusal(capped(["build"], cwd), "generators/manual/a.in", "larger than the limit of 256 MB");
  });

  test("of one 100 MB token is shown in short", async () => {
    const cwd = validating("", "generate: long.ts", {
      "generators/long.ts": `import { defineGenerator } from "ojpack";
        export default defineGenerator(() => Buffer.alloc(1e8, "7"));`,
    });
    await expectRefusal(capped(["build"], cwd), "problem.yaml", "777 (100000000 characters)", 600);
  });
});

describe("an output of one 100 MB token", () => {
  const files = {
    "long.c": c(
      "memset(run, '3', sizeof run); for (a = 0; a < 100; a++) write(1, run, sizeof run)",
      "char run[1000000];",
    ),
    "checker/sum.ts": `import { defineChecker } from "ojpack";
      export default defineChecker(({ output, answer }) => output.int() === answer.int());`,
  };

  test.each([
    ["tokens", 'expected "3", got "333'],
    ["lines", 'expected a line end, got "333'],
    ["{ float: 1e-6 }", 'expected "3", got "333'],
    ["checker/sum.ts", "a token or line is longer than 64 MB"],
  ])("is a wrong answer to %s", async (checker, message) => {
    const plan = `${HEAD.replace("1 s", "20 s, output: 128 MB")}checker: ${checker}\n${PLAN}`;
    const cwd = sumPackage({ ...files, "problem.yaml": plan });
    const { submissions } = await capped(["judge", "long.c", "--tests", "sample/one"], cwd, 48);
    expect(submissions[0].tests).toMatchObject([{ verdict: "WA", message: expect.stringContaining(message) }]);
  });
});
