import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyKnight, errors, ojpack, REPOSITORY, snapshot, write } from "./testing/ojpack.ts";

const reference = readFileSync(join(REPOSITORY, "solutions/reference.ts"), "utf8");
const plan = readFileSync(join(REPOSITORY, "problem.yaml"), "utf8");

test("the knight builds its committed tests from nothing, with the oracle agreeing on every file", async () => {
  const cwd = copyKnight();
  rmSync(join(cwd, "tests"), { recursive: true });
  const built = await ojpack(["build"], { cwd });
  expect(errors(built)).toEqual([]);
  expect(built.solutions.find(({ isOracle }) => isOracle).tests).toHaveLength(built.tests.length);
  const committed = (root) =>
    Object.entries(snapshot(join(root, "tests"))).filter(([name]) => !name.startsWith(".local/"));
  expect(Object.fromEntries(committed(cwd))).toEqual(Object.fromEntries(committed(REPOSITORY)));
});

const emitting = (input) => ({
  "problem.yaml": `${plan}    - { name: bad, generate: bad.ts }\n`,
  "generators/bad.ts": `process.stdout.write(${JSON.stringify(input)});\n`,
});
const miscounting = `import { readFileSync } from "node:fs";
const lines = readFileSync("/dev/stdin", "utf8").split("\\n");
let line = 0;
const print = console.log;
console.log = (text) => { for (const count of String(text).split("\\n")) print(lines[++line] === "5 4 0 0" ? 31 : count); };
require("./true-reference.ts");
`;

test.each([
  ["ten cases", emitting(`10\n${"1 1 0 0\n".repeat(10)}`), "invalid-input", /line 1, column 1.*\bT\b.*10.*9/],
  ["a 6×5 board", emitting("1\n6 5 0 0\n"), "invalid-input", /line 2, column 1.*\bn\b.*6.*5/],
  [
    "a reference wrong on one combination",
    { "solutions/reference.ts": miscounting, "solutions/true-reference.ts": reference },
    "oracle-disagrees",
    /case 1 \(5 4 0 0\): expected 31, got 32/,
  ],
])("%s fails the build and leaves tests/ alone", async (_, files, code, reason) => {
  const cwd = write(copyKnight(), files);
  const built = await ojpack(
    [
      "build",
      "--solution",
      "reference.ts",
      "--tests",
      "sample",
      ...(code === "invalid-input" ? ["--tests", "bad"] : []),
    ],
    { cwd },
  );
  expect(errors(built)).toMatchObject([{ code, message: expect.stringMatching(reason) }]);
  expect(snapshot(join(cwd, "tests"))).toEqual(snapshot(join(REPOSITORY, "tests")));
});
