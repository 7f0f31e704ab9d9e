import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { errors, folderOf, ojpack, snapshot, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

async function built(changes) {
  const cwd = sumPackage(changes);
  const build = (...args) => ojpack(["build", ...args], { cwd });
  const first = await build();
  expect(errors(first)).toEqual([]);
  return { cwd, build, first, tests: () => snapshot(join(cwd, "tests")) };
}

test("writes the tests, a manifest and a .gitattributes, and touches nothing the second time", async () => {
  const { cwd, build, first, tests } = await built();
  expect(first.tests[0]).toMatchObject({
    name: "sample/one",
    input: "tests/sample/one.in",
    answer: "tests/sample/one.ans",
  });
  expect(tests()).toMatchObject({
    ".gitattributes": "* -text\n/manifest.yaml merge=union\n/.generated merge=union\n",
    "sample/one.in": "1 2\n",
    "secret/most.ans": "200\n",
  });
  const stamps = () => Object.keys(tests()).map((name) => statSync(join(cwd, "tests", name)).ctimeMs);
  const before = stamps();
  expect((await build()).published).toEqual({ written: 0, removed: 0 });
  expect(stamps()).toEqual(before);
});

test("a test that leaves the plan is removed, and no other file changes", async () => {
  const { cwd, build, tests } = await built({
    "problem.yaml": `${HEAD + PLAN}    - { generate: validators/input.ts, count: 2 }\n`,
  });
  const kept = Object.fromEntries(Object.entries(tests()).filter(([name]) => !/^sample\/one|manifest/.test(name)));
  const plan = PLAN.replace("name: one", "name: two").replace("secret:\n", 'secret:\n    - input: "7 7"\n');
  write(cwd, { "problem.yaml": `${HEAD + plan}    - { generate: validators/input.ts, count: 2 }\n` });
  expect((await build()).published).toEqual({ written: 4, removed: 2 });
  expect(tests()).toMatchObject(kept);
  expect(tests()).not.toHaveProperty(["sample/one.in"]);
});

test("an edited or foreign file is named and kept, until --force", async () => {
  const { cwd, build, tests } = await built();
  const plan = `${HEAD + PLAN}    - { name: new, input: "5 5" }\n`;
  write(cwd, { "tests/sample/one.ans": "4\n", "tests/secret/new.in": "mine\n", "problem.yaml": plan });
  const before = tests();
  expect(errors(await build())).toMatchObject([
    { file: "tests/sample/one.ans", message: expect.stringContaining("edited since") },
    { file: "tests/secret/new.in", message: expect.stringContaining("not written by the build") },
  ]);
  expect(tests()).toEqual(before);
  expect((await build("--force")).ok).toBe(true);
  expect(tests()).toMatchObject({ "sample/one.ans": "3\n", "secret/new.in": "5 5\n" });
});

test("an edited file that left the plan stays", async () => {
  const { cwd, build, tests } = await built();
  write(cwd, { "tests/sample/one.in": "my notes\n", "problem.yaml": HEAD + PLAN.replace("name: one", "name: two") });
  expect((await build()).diagnostics).toMatchObject([{ code: "stray-file", file: "tests/sample/one.in" }]);
  expect(tests()["sample/one.in"]).toBe("my notes\n");
});

test("files that already hold the wanted bytes are adopted", async () => {
  const { cwd, build, tests } = await built();
  const before = tests();
  rmSync(join(cwd, "tests/manifest.yaml"));
  expect((await build()).diagnostics).toEqual([]);
  expect(tests()).toEqual(before);
});

test("--check writes nothing, and fails where tests/ differs", async () => {
  const { cwd, build } = await built();
  expect((await build("--check")).ok).toBe(true);
  write(cwd, { "problem.yaml": HEAD + PLAN.replace("1 2", "2 1") });
  const before = snapshot(cwd);
  expect(await build("--check")).toMatchObject({
    exitCode: 1,
    diagnostics: [{ code: "tests-differ", file: "tests/sample/one.in" }],
  });
  expect(snapshot(cwd)).toEqual(before);
});

test("data that fails leaves the old tests in place", async () => {
  const { cwd, build, tests } = await built({
    "problem.yaml": `${HEAD}oracle: solutions/oracle.c\n${PLAN}`,
    "solutions/oracle.c": SUM,
  });
  const before = tests();
  write(cwd, { "solutions/reference.c": c(`a++; ${ANSWER}`) });
  expect(errors(await build())).toMatchObject([{ code: "oracle-disagrees" }]);
  expect(errors(await ojpack(["judge", "solutions/oracle.c"], { cwd }))).toMatchObject([{ code: "oracle-disagrees" }]);
  expect(tests()).toEqual(before);
});

test("a build of some tests keeps the others", async () => {
  const { build, tests } = await built({ "solutions/wrong_answer/a.c": c(`a += a == 100; ${ANSWER}`) });
  const before = tests();
  expect(await build("--tests", "sample")).toMatchObject({ ok: true, tests: [{ name: "sample/one" }] });
  expect(tests()).toEqual(before);
});

test("a link under tests/ is not written through", async () => {
  const cwd = sumPackage({ "tests/.keep": "", "notes/most.in": "mine" });
  symlinkSync("../notes", join(cwd, "tests/secret"));
  expect(errors(await ojpack(["build"], { cwd }))).toMatchObject([{ code: "file-in-the-way", file: "tests/secret" }]);
  expect(snapshot(join(cwd, "notes"))).toEqual({ "most.in": "mine" });
});

test("hand-written files are stored clean, with their own answers and any encoding", async () => {
  const { tests } = await built({
    "problem.yaml": `${HEAD}checker: tokens\ntests: { secret: [{ files: generators/manual/*.in }] }`,
    "validators/input.ts": undefined,
    "generators/manual/windows.in": "\ufeff1 2\r\n3",
    "generators/manual/windows.out": " 3\n",
    "generators/manual/latin.in": Buffer.from("1 1 \xe9\xff\n", "latin1"),
  });
  expect(tests()).toMatchObject({
    "secret/windows.in": "1 2\n3\n",
    "secret/windows.ans": " 3\n",
    "secret/latin.in": "1 1 \xe9\xff\n",
  });
});

test("judge brings the tests up to date, and compiles no other solution", async () => {
  const cwd = sumPackage({ "solutions/accepted/broken.c": "not C", "mine.c": SUM });
  expect(await ojpack(["judge", "mine.c"], { cwd })).toMatchObject({ ok: true, diagnostics: [] });
  expect(existsSync(join(cwd, "tests/secret/most.ans"))).toBe(true);
});

test("a reference that misses a hand-written answer is not published by judge or a partial build", async () => {
  const plan = PLAN.replace('"1 2\\n"', '"1 2\\n", answer: "3"');
  const { cwd, build, tests } = await built({
    "problem.yaml": HEAD + plan,
    "mine.c": SUM,
    "solutions/rejected/a.c": c(""),
  });
  const before = tests();
  write(cwd, { "solutions/reference.c": c('printf("%ld", a * b)') });
  for (const result of [await ojpack(["judge", "mine.c"], { cwd }), await build("--solution", "a.c")]) {
    expect(errors(result)).toMatchObject([
      { file: "solutions/reference.c", message: expect.stringContaining("sample/one") },
    ]);
  }
  expect(tests()).toEqual(before);
});

test("Ctrl-C while a large test is being copied leaves tests/ as it was", async () => {
  const { cwd, tests } = await built({});
  const before = { names: readdirSync(join(cwd, "tests")), files: tests() };
  write(cwd, {
    "problem.yaml": `${HEAD + PLAN}    - { name: large, input: "7 7" }\n`,
    "solutions/reference.c": c('printf("%ld%*s", a + b, a == 7 ? 1 << 20 : 0, "")'),
  });
  const interrupt = `const { promises } = require("node:fs"), { copyFile } = promises;
    promises.copyFile = (...args) => copyFile(...args).then(() => {
      process.kill(process.pid, "SIGINT");
      return new Promise((resolve) => setTimeout(resolve, 10000));
    });`;
  const env = { NODE_OPTIONS: `--require ${join(folderOf({ "interrupt.cjs": interrupt }), "interrupt.cjs")}` };
  expect(await start(["build"], { cwd, env })).toMatchObject({ exitCode: 130 });
  expect(readdirSync(join(cwd, "tests"))).toEqual(before.names);
  expect(tests()).toEqual(before.files);
});

test("an input that the plan reaches through a link into tests/ is never replaced or removed", async () => {
  const plan = `${HEAD + PLAN}    - { files: generators/manual/mine.in }\n`;
  const cwd = sumPackage({ "problem.yaml": plan, "tests/secret/mine.in": "5 5\r\n", "generators/.keep": "" });
  symlinkSync("../tests/secret", join(cwd, "generators/manual"));
  const mine = () => snapshot(join(cwd, "tests"))["secret/mine.in"];
  expect(errors(await ojpack(["build", "--force"], { cwd }))).toMatchObject([
    { file: "tests/secret/mine.in", message: expect.stringContaining("read by the plan through a link") },
  ]);
  expect(mine()).toBe("5 5\r\n");
  write(cwd, { "tests/secret/mine.in": "5 5\n" });
  expect(errors(await ojpack(["build"], { cwd }))).toEqual([]);
  write(cwd, { "problem.yaml": HEAD + PLAN });
  expect(errors(await ojpack(["build", "--force"], { cwd }))).toEqual([]);
  expect(mine()).toBe("5 5\n");
});

test("the build names the tests whose contents changed, and a replaced test keeps its mode", async () => {
  const plan = (name) => `${HEAD + PLAN}    - { name: ${name}, generate: validators/input.ts }\n`;
  const { cwd } = await built({ "problem.yaml": plan("before") });
  chmodSync(join(cwd, "tests/sample/one.in"), 0o600);
  write(cwd, { "problem.yaml": plan("after").replace("1 2", "2 1").replace("name: most", "name: moved") });
  const { stdout } = await start(["build"], { cwd });
  expect(stdout).toContain("contents changed: sample/one\n");
  expect(stdout).toContain("contents changed: secret/after in place of secret/before\n");
  expect(stdout).toContain("seed: ");
  expect(statSync(join(cwd, "tests/sample/one.in")).mode & 0o777).toBe(0o600);
});
