import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyKnight, ojpack, write } from "./testing/ojpack.ts";
import { copyCouriers } from "./testing/search.ts";

test("turns the knight's sample into tests that catch every wrong solution", async () => {
  const cwd = copyKnight();
  const plan = readFileSync(join(cwd, "problem.yaml"), "utf8");
  write(cwd, { "problem.yaml": plan.slice(0, plan.indexOf("  secret:")) });
  rmSync(join(cwd, "tests"), { recursive: true });
  const { holes, notReached } = await ojpack(["audit", "--fix"], { cwd });
  expect([holes.length > 0, notReached]).toEqual([true, []]);
  const { submissions } = await ojpack(["judge", "solutions/wrong_answer"], { cwd });
  expect(submissions.map(({ verdict }) => verdict)).toEqual(Array(5).fill("WA"));
}, 900_000);

test("finds the overflow and the short array that small graphs miss", async () => {
  const cwd = copyCouriers("{ generate: validators/input.ts n=5..10 m=10..15, count: 5 }");
  write(cwd, {
    "problem.yaml": readFileSync(join(cwd, "problem.yaml"), "utf8").replace(/200000.*300000/, "2000, max_m: 3000"),
    "solutions/reference.cpp": readFileSync(join(cwd, "solutions/reference.cpp"), "utf8").replace("200000", "2000"),
  });
  const { holes } = await ojpack(["audit"], { cwd });
  expect(holes.map(({ after }) => after)).toEqual(
    expect.arrayContaining(["int total = 0;", "const int MAX_N = 1000;"]),
  );
});
