import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, ojpack, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

test("a link in place of the output file does not hand in the answer", async () => {
  const root = sumPackage({
    "problem.yaml": `${HEAD}io: { output: sum.out }\n${PLAN}`,
    "solutions/reference.c": c(`freopen("sum.out", "w", stdout); ${ANSWER}`),
  });
  const cwd = folderOf();
  write(cwd, { "link.c": c(`if (!symlink("${root}/tests/sample/one.ans", "sum.out")) creat("${cwd}/linked", 0600)`) });
  mkdirSync(join(root, "tests"));
  const { submissions } = await ojpack(["judge", "link.c", "-C", root], { cwd });
  expect(submissions).toMatchObject([{ verdict: "WA", message: "sample/one: did not write sum.out" }]);
  expect(existsSync(join(cwd, "linked"))).toBe(false);
  // With the sandbox off the link is made, and still does not count.
  const control = await ojpack(["judge", "link.c", "-C", root, "--sandbox", "off"], { cwd });
  expect(control.submissions).toMatchObject([{ verdict: "WA", message: "sample/one: did not write sum.out" }]);
  expect(existsSync(join(cwd, "linked"))).toBe(true);
});
