import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { exported, read, unzip } from "./testing/exports.ts";
import { errors, ojpack } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

const causes = (result) => errors(result).map(({ message }) => message);

test("--standard-streams drops named files, and the solutions that use them", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}io: { output: sum.out }\n${PLAN}`,
    "solutions/reference.c": c('fprintf(fopen("sum.out", "w"), "%ld\\n", a + b)'),
  });
  expect(causes(await ojpack(["export", "fps"], { cwd }))).toEqual([expect.stringContaining("--standard-streams")]);
  const { path } = await exported("fps", cwd, "--standard-streams");
  expect(read(path)).not.toMatch(/sum\.out|<solution/);
});

test("--judge-comparison leaves the checker out, and says what changes", async () => {
  const cwd = sumPackage();
  const { path, diagnostics } = await ojpack(["export", "hydro", "--judge-comparison"], { cwd });
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/rejects other spaces/) }),
  );
  const data = join(await unzip(path), "sum/testdata");
  expect(parse(read(data, "config.yaml")).checker_type).toBe("default");
  const luogu = await unzip((await exported("luogu", cwd, "--judge-comparison")).path);
  expect([...readdirSync(data), ...readdirSync(luogu)].filter((name) => name.startsWith("checker"))).toEqual([]);
  expect(read((await exported("fps", cwd, "--judge-comparison")).path)).not.toContain("<spj");
});

test("--judge-comparison is refused with a tolerance", async () => {
  const cwd = sumPackage({ "problem.yaml": `${HEAD}checker: float\n${PLAN}` });
  const result = await ojpack(["export", "luogu", "--judge-comparison"], { cwd });
  expect(causes(result)).toEqual([expect.stringContaining("no tolerance")]);
});

test("a title with no Latin letters is exported under the folder's name", async () => {
  const cwd = sumPackage({ "problem.yaml": HEAD.replace("Sum", "求和") + PLAN }, "add-up");
  expect(basename((await exported("hydro", cwd)).path)).toBe("addup.zip");
});
