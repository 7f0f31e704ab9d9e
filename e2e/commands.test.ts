import { on } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf, ojpack, REPOSITORY, snapshot, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, SUM, sumPackage } from "./testing/sum.ts";

test("a new package builds without a warning", async () => {
  const cwd = folderOf();
  await ojpack(["init", "."], { cwd });
  const built = await ojpack(["build"], { cwd });
  expect(built).toMatchObject({ diagnostics: [], solutions: [{ verdict: "AC" }, { verdict: "WA" }] });
});

test("a new package has the schema and the types that editors need", async () => {
  const cwd = folderOf();
  await ojpack(["init", ".", "--lang", "cpp"], { cwd });
  const schema = /\$schema=(\S+)/.exec(readFileSync(join(cwd, "problem.yaml"), "utf8"))[1];
  expect(JSON.parse(readFileSync(join(cwd, schema), "utf8")).properties).toHaveProperty("limits");
  write(cwd, {
    "generators/typo.ts":
      'import { defineGenerator } from "ojpack";\nexport default defineGenerator(({ random }) => [random.itn(1, 2)]);\n',
  });
  const { stdout } = await execa(join(REPOSITORY, "node_modules/.bin/tsc"), { cwd, reject: false });
  expect(stdout.split("\n")).toEqual([expect.stringMatching(/typo\.ts.*'itn' does not exist on type 'Random'/)]);
});

test("init replaces nothing", async () => {
  const cwd = folderOf({ "statement/en.md": "mine" });
  expect(await ojpack(["init", "."], { cwd })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ file: "statement/en.md" }],
  });
  expect(snapshot(cwd)).toEqual({ "statement/en.md": "mine" });
});

test.each([
  [["build"], /no problem\.yaml/],
  [["build", "-C", "gone"], /no such folder/],
  [["build", "--chek"], /chek/],
  [["build", "-j", "0"], /-j takes a whole number/],
  [["build", "--time-limit", "soon"], /--time-limit takes a time/],
  [["build", "--sandbox", "maybe"], /required, auto, off/],
  [["buidl"], /build/],
  [["judge"], /called as "ojpack judge <paths\.\.>", for example/],
  [["build", "."], /Unknown argument: \.; a package is named with -C/],
  [["stress", "a.c", ".", "gen.py"], /Unknown arguments: \., gen\.py; name the right solution with --against/],
])("a faulty call %j exits 2 with one JSON document", async (args, reason) => {
  const answer = await ojpack(args, { cwd: folderOf() });
  expect(answer).toMatchObject({ ok: false, exitCode: 2, diagnostics: [{ message: expect.stringMatching(reason) }] });
});

test("every command's help has an example", async () => {
  const commands = [...(await start(["--help"])).stdout.matchAll(/^ {2}ojpack (\w+)/gm)].map(([, name]) => name);
  expect(commands).toContain("judge");
  for (const name of commands)
    expect((await start([name, "--help"])).stdout).toMatch(new RegExp(`Examples:\n +ojpack ${name}`));
});

test("run takes stdin, a file or a test, from a folder inside the package", async () => {
  const cwd = join(sumPackage({ "work/mine.c": SUM, "work/own.txt": "1000 1" }), "work");
  expect(await ojpack(["run", "mine.c"], { cwd, input: "20 22" })).toMatchObject({
    ok: true,
    output: "42\n",
    checked: false,
  });
  expect(await ojpack(["run", "mine.c", "own.txt"], { cwd })).toMatchObject({ output: "1001\n", checked: false });
  expect(await ojpack(["run", "mine.c", "most"], { cwd })).toMatchObject({
    output: "200\n",
    checked: true,
    verdict: "AC",
  });
  await ojpack(["build"], { cwd });
  expect(await ojpack(["run", "mine.c", "../tests/secret/most.in"], { cwd })).toMatchObject({ checked: true });
  expect(await ojpack(["run", "mine.c", "secret"], { cwd })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ code: "many-tests" }],
  });
});

test("statement and --report write pages into out/", async () => {
  const cwd = sumPackage();
  const { files } = await ojpack(["statement"], { cwd });
  expect(readFileSync(files[0], "utf8")).toMatch(/1 2[\s\S]*3/);
  const { report } = await ojpack(["build", "--report"], { cwd });
  expect([report, readFileSync(report, "utf8")]).toEqual([
    join(cwd, "out/report.html"),
    expect.stringContaining("reference.c"),
  ]);
});

test("--watch builds again after a save, and not after its own writes", async () => {
  const cwd = sumPackage();
  const watching = start(["build", "--watch", "--json"], { cwd });
  const builds = on(createInterface({ input: watching.stdout }), "line");
  const next = async () => JSON.parse((await builds.next()).value[0]);
  try {
    expect((await next()).solutions).toHaveLength(1);
    write(cwd, { "solutions/reference.c": c(`a *= 2; ${ANSWER}`) });
    expect((await next()).published.written).toBe(2);
  } finally {
    watching.kill("SIGINT");
  }
  expect((await watching).exitCode).toBe(130);
});
