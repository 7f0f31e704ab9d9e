import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, folderOf, ojpack } from "./testing/ojpack.ts";
import { ANSWER, c, spin } from "./testing/sum.ts";

test("an accepted solution that misses the limit narrowly suggests --time-scale, which changes no stated limit", async () => {
  const cwd = folderOf({
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: { time_limit: 0.2 }\n",
    "data/secret/1.in": "1 2\n",
    "data/secret/1.ans": "3\n",
    "submissions/accepted/slow.c": c(`${spin(0.28)}; ${ANSWER}`),
  });
  expect(errors(await ojpack(["build"], { cwd }))[0].message).toMatch(/got TLE.*pass --time-scale 2$/);
  const scaled = await ojpack(["build", "--time-scale", "2"], { cwd });
  expect(scaled).toMatchObject({ ok: true, limits: { timeMs: 200 }, solutions: [{ limits: { timeMs: 400 } }] });
  const { path } = await ojpack(["import", cwd, `${cwd}-native`, "--time-scale", "2"]);
  expect(readFileSync(`${path}/problem.yaml`, "utf8")).toMatch(/time: 200 ?ms/);
});
