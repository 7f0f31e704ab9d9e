import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { errors, folderOf, ojpack, snapshot, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

const BY_FILES = `${HEAD + PLAN}    - { files: generators/manual/*.in }\n`;
const IDENTITY = ["-c", "user.name=setter", "-c", "user.email=setter@example.com"];

function setterIn(cwd) {
  const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execa("git", [...IDENTITY, ...args], { cwd, env });
  const build = (...args) => ojpack(["build", ...args], { cwd });
  const commit = async (files = {}) => {
    write(cwd, files);
    expect((await build()).diagnostics).toEqual([]);
    await git("add", "-A");
    await git("commit", "-m", "work");
  };
  const clone = async () => {
    const copy = folderOf();
    await git("clone", cwd, copy);
    return setterIn(copy);
  };
  return { cwd, git, build, commit, clone };
}

async function twoSetters(files = {}) {
  const first = setterIn(sumPackage({ "problem.yaml": BY_FILES, "generators/manual/a.in": "1 1\n", ...files }));
  await first.git("init");
  await first.commit();
  return [first, await first.clone()];
}

test("two setters who each add a test merge without a conflict", async () => {
  const [first, second] = await twoSetters();
  await first.commit({ "generators/manual/b.in": "2 2\n" });
  await second.commit({ "generators/manual/c.in": "3 3\n" });
  await second.git("pull", "--no-rebase");
  expect(await second.build("--check")).toMatchObject({ ok: true, diagnostics: [] });
  expect(await second.build()).toMatchObject({ diagnostics: [], published: { written: 0, removed: 0 } });
});

test("--check names a conflict in the manifest, and the build resolves it", async () => {
  const [first, second] = await twoSetters({ "tests/.gitattributes": "*.in -text\n" });
  await first.commit({ "generators/manual/b.in": "2 2\n" });
  await second.commit({ "generators/manual/c.in": "3 3\n" });
  await expect(second.git("pull", "--no-rebase")).rejects.toThrow("Merge conflict in tests/manifest.yaml");
  expect(errors(await second.build("--check"))).toMatchObject([
    { file: "tests/manifest.yaml", message: expect.stringContaining("conflict marks") },
  ]);
  expect((await second.build()).diagnostics).toEqual([]);
  expect(readFileSync(join(second.cwd, "tests/manifest.yaml"), "utf8")).toMatch(/^[^<]*secret\/b\.in.*secret\/c\.in/s);
});

test("with the data ignored, --check is exact in a clone, and a build follows a pull", async () => {
  const [first, second] = await twoSetters({
    ".gitignore": "/tests/sample/\n/tests/secret/\n",
    "generators/manual/b.in": "2 2\n",
  });
  expect(await second.build("--check")).toMatchObject({ ok: true, diagnostics: [] });
  write(second.cwd, { "generators/manual/a.in": "1 3\n" });
  expect(errors(await second.build("--check"))).toMatchObject([
    { file: "tests/secret/a.in", message: expect.stringContaining("out of date") },
    { file: "tests/secret/a.ans" },
  ]);
  await second.git("checkout", ".");
  rmSync(join(second.cwd, "generators/manual/b.in"));
  expect(errors(await second.build("--check"))).toMatchObject([{ file: "tests/manifest.yaml", code: "tests-differ" }]);
  await second.git("checkout", ".");

  await second.build("--tests", "sample");
  expect((await second.git("status", "--short")).stdout).toBe("");
  await second.build();
  rmSync(join(first.cwd, "generators/manual/b.in"));
  await first.commit({ "generators/manual/a.in": "4 4\n" });
  await second.git("pull", "--no-rebase");
  expect(await second.build()).toMatchObject({ diagnostics: [], published: { written: 2, removed: 2 } });
  expect((await second.git("status", "--short")).stdout).toBe("");

  rmSync(join(second.cwd, "tests/secret/a.ans"));
  expect(errors(await second.build("--check"))).toMatchObject([
    { file: "tests/secret/a.ans", message: expect.stringContaining("is missing") },
  ]);
});

test("judge needs no generator's library while tests/ is up to date, and never takes a stale test", async () => {
  const plan = `${HEAD}constants: { most: 9 }\n${PLAN}    - { name: made, generate: "make.py {{most}}" }\n`;
  const files = {
    "problem.yaml": plan,
    "generators/make.py": "import sys, helper, setters_library\nprint(sys.argv[1], helper.B)\n",
    "generators/helper.py": "B = 5\n",
    "mine.c": SUM,
  };
  const cwd = sumPackage(files);
  const venv = folderOf();
  await execa("python3", ["-m", "venv", "--without-pip", venv]);
  const where = "import sysconfig; print(sysconfig.get_path('purelib'))";
  write((await execa(join(venv, "bin/python3"), ["-c", where])).stdout, { "setters_library.py": "" });
  expect(errors(await ojpack(["build"], { cwd, env: { PATH: `${venv}/bin:${process.env.PATH}` } }))).toEqual([]);

  const cache = folderOf();
  const judge = () => ojpack(["judge", "mine.c"], { cwd, cache });
  const built = snapshot(cwd);
  expect(await judge()).toMatchObject({ ok: true, diagnostics: [] });
  expect(snapshot(cwd)).toEqual(built);
  for (const change of [
    { "generators/helper.py": "B = 6\n" },
    { "problem.yaml": plan.replace("most: 9", "most: 8") },
    { "tests/secret/made.in": "9 6\n" },
  ]) {
    write(cwd, change);
    expect(errors(await judge())).toMatchObject([
      { code: "generator-failed", message: expect.stringContaining("setters_library") },
    ]);
    write(cwd, built);
  }
  write(cwd, { "solutions/reference.c": c('printf("%ld\\n", a * b)') });
  expect(errors(await judge())).toEqual([]);
  expect(snapshot(cwd)["tests/secret/made.ans"]).toBe("45\n");
});

test("tests/ with a manifest and no other record passes --check unchanged, and the build keeps that manifest", async () => {
  const cwd = sumPackage({ "problem.yaml": `${HEAD + PLAN}    - { generate: validators/input.ts }\n` });
  await ojpack(["build"], { cwd });
  for (const name of [".generated", ".local"]) rmSync(join(cwd, "tests", name), { recursive: true });
  write(cwd, { "tests/.gitattributes": "* -text\n" });
  const before = snapshot(cwd);
  expect(await ojpack(["build", "--check"], { cwd })).toMatchObject({ ok: true, diagnostics: [] });
  expect(snapshot(cwd)).toEqual(before);
  await ojpack(["build"], { cwd });
  expect(snapshot(cwd)).toMatchObject({ ...before, "tests/.gitattributes": expect.stringContaining("merge=union") });
});
