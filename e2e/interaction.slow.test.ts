import { expect, test } from "vitest";
import { errors, ojpack } from "./testing/ojpack.ts";
import { HEAD, PLAN, sumPackage } from "./testing/sum.ts";

test.each([
  ["crashes", "abort()", /JE.*talk\.c.*SIGABRT/],
  ["hangs", "pause()", /JE.*talk\.c did not finish/],
])("an interactor that %s is the jury's fault", async (_, body, reason) => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD.replace("1 s", "200 ms, jury_time: 1 s")}interactor: checker/talk.c\n${PLAN}`,
    "checker/talk.c": `#include <stdlib.h>\n#include <unistd.h>\nint main(void) { ${body}; }`,
  });
  const built = await ojpack(["build"], { cwd });
  expect(errors(built)).toMatchObject([{ message: expect.stringMatching(reason) }]);
});
