import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { exported, fpsItem, NO_BROWSER, read } from "./testing/exports.ts";
import { errors, folderOf, ojpack, snapshot, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

test.each(["icpc", "kattis", "domjudge", "hydro", "fps", "luogu"])(
  "%s gives the same bytes from another folder, in another time zone",
  async (format) => {
    const trees = [];
    for (const [name, TZ] of [
      ["sum", "UTC"],
      ["other", "Asia/Shanghai"],
    ]) {
      const folder = sumPackage({}, name);
      const { path } = await ojpack(["export", format, "-C", folder], { env: { TZ, ...NO_BROWSER } });
      expect(dirname(path)).toBe(join(folder, "out", format));
      trees.push(snapshot(dirname(path)));
    }
    expect(trees[1]).toEqual(trees[0]);
  },
);

test("a build that fails is not exported", async () => {
  const folder = sumPackage({ "solutions/accepted/wrong.c": c('puts("-1")') });
  const result = await ojpack(["export", "hydro", "-C", folder]);
  expect([result.exitCode, errors(result)[0].code, existsSync(join(folder, "out"))]).toEqual([
    1,
    "unexpected-verdict",
    false,
  ]);
});

test("an export replaces its own files, and never the user's", async () => {
  const folder = sumPackage();
  const { path } = await exported("icpc", folder);
  const { uuid } = parse(read(path, "problem.yaml"));
  write(folder, { "problem.yaml": HEAD + PLAN.replace("least", "zero") });
  await exported("icpc", folder);
  const inputs = readdirSync(join(path, "data/secret")).filter((name) => name.endsWith(".in"));
  expect(inputs.sort()).toEqual(["1-zero.in", "2-most.in"]);
  expect(parse(read(path, "problem.yaml")).uuid).toBe(uuid);

  const before = snapshot(dirname(write(path, { "notes.txt": "mine" })));
  const result = await ojpack(["export", "icpc", "-C", folder]);
  expect([result.exitCode, errors(result)]).toMatchObject([2, [{ code: "in-the-way", file: join(path, "notes.txt") }]]);
  expect(snapshot(dirname(path))).toEqual(before);
});

test("FPS carries any text that XML can", async () => {
  const input = `1 2 ]]> <&${"é]]>".repeat(100_000)}\n`;
  const files = { "generators/manual/a.in": input, "validators/input.ts": undefined };
  const folder = sumPackage({ "problem.yaml": `${HEAD}tests: { secret: [{ files: generators/manual }] }\n`, ...files });
  expect(fpsItem((await exported("fps", folder)).path).test_input["#text"] === input).toBe(true);
});

test.each([
  ["fps", "export-bytes", "U+0001", `${HEAD}tests: { secret: [{ input: "1 2 \\x01\\n" }] }\n`],
  ["kattis", "export-io", "a.in", `${HEAD}io: { input: a.in }\n${PLAN}`],
  ["hydro", "export-io", "NAME.in", `${HEAD}io: { input: a.in }\n${PLAN}`],
  ["icpc", "export-scoring", "whole numbers", `${HEAD}groups: { secret: { points: 0.5 } }\n${PLAN}`],
  [
    "luogu",
    "export-scoring",
    "--pass-fail",
    `${HEAD}groups: { secret: { points: 9, aggregation: sum, depends_on: sample } }\n${PLAN}`,
  ],
])("%s refuses with %s what it cannot carry, and writes nothing", async (format, code, words, yaml) => {
  const out = folderOf();
  const folder = sumPackage({
    "problem.yaml": yaml,
    "validators/input.ts": undefined,
    "solutions/reference.c": c('puts("0")'),
  });
  const result = await ojpack(["export", format, "-C", folder, "--out", out]);
  expect([result.exitCode, errors(result)]).toMatchObject([1, [{ code, message: expect.stringContaining(words) }]]);
  expect(readdirSync(out)).toEqual([]);
});
