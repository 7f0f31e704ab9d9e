import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { exported, scoredPackage, unzip } from "./testing/exports.ts";
import { copyKnight, folderOf, REPOSITORY } from "./testing/ojpack.ts";

const { HYDRO_UTILS, CI } = process.env;

function copyOf(name) {
  if (name === "knight") return copyKnight();
  const folder = folderOf({}, name);
  cpSync(join(REPOSITORY, "examples", name), folder, { recursive: true, filter: (path) => !path.endsWith("/out") });
  return folder;
}

async function succeed(command, args, cwd) {
  // bt keeps its builds in the one, and remembers every uuid that it has met in the other.
  const env = { TMPDIR: folderOf(), XDG_CONFIG_HOME: folderOf() };
  const { all, exitCode } = await execa(command, args, { cwd, all: true, reject: false, env });
  expect(exitCode, all).toBe(0);
  return all;
}

const examples = readdirSync(join(REPOSITORY, "examples"), { withFileTypes: true }).filter((entry) =>
  entry.isDirectory(),
);

const names = ["knight", ...examples.map(({ name }) => name)];
const except = (...left) => names.filter((name) => !left.includes(name));

// These take minutes, and .ci/install-consumers installs what they need.
describe.skipIf(!CI)("the example", { timeout: 1_200_000 }, () => {
  // The legacy format has neither passes nor output-only problems.
  test.each(except("card-trick", "queens"))("%s passes verifyproblem", async (name) => {
    const { path } = await exported("kattis", copyOf(name));
    // It compiles Java as release 21, which Debian's JDK is too old for.
    const withoutJava = ["-s", "^(?!.*Heaps)"];
    expect(await succeed("verifyproblem", [path, "-j", "2", ...withoutJava])).toMatch(/tested: 0 errors/);
  });

  // bt opens no output-only problem.
  test.each(except("queens"))("%s is validated and run by bt", async (name) => {
    const { path } = await exported("icpc", copyOf(name), "--pass-fail");
    await succeed("bt", ["validate", "--no-bar"], path);
    const submissions = readdirSync(join(path, "submissions"), { recursive: true })
      .filter((entry) => entry.split("/").length === 2)
      // bt has no sandbox, so there a file lasts from pass to pass.
      .filter((entry) => !entry.includes("keeps_a_note"))
      .map((entry) => join("submissions", entry));
    const scripts = submissions.filter((file) => file.endsWith(".js"));
    await succeed("bt", ["run", "--no-bar", ...submissions.filter((file) => !scripts.includes(file))], path);
    if (scripts.length > 0) await succeed("bt", ["run", "--no-bar", "-m", "2048", ...scripts], path);
  });
});

test.skipIf(!HYDRO_UTILS && !CI)("Hydro's own code reads the limits, checker and subtasks", async () => {
  const data = join(await unzip((await exported("hydro", scoredPackage())).path), "sum/testdata");
  const contents = `import { readFileSync, statSync } from "node:fs";
import { load } from "js-yaml";
import readYamlCases from "./lib/cases";
import { normalizeSubtasks } from "./lib/utils";
const present = (name) => statSync(name) && name;
readYamlCases(load(readFileSync("config.yaml", "utf8")), present).then((config) => {
  console.log(JSON.stringify({ ...config, subtasks: normalizeSubtasks(config.subtasks, present, config.time, config.memory) }));
});`;
  const outfile = join(folderOf(), "read.cjs");
  await build({
    stdin: { contents, resolveDir: HYDRO_UTILS },
    outfile,
    bundle: true,
    platform: "node",
    packages: "external",
    alias: { "@hydrooj/utils": HYDRO_UTILS },
  });
  const { stdout } = await execa(process.execPath, [outfile], {
    cwd: data,
    env: { NODE_PATH: join(HYDRO_UTILS, "../..") },
  });
  const { subtasks, ...config } = JSON.parse(stdout);
  expect(config).toMatchObject({ time: 1000, memory: 64, checker_type: "testlib", checker: "checker.cc" });
  expect(subtasks.map((subtask) => [subtask.type, subtask.if, subtask.cases.map(({ score }) => score)])).toEqual([
    ["sum", [], [0]],
    ["min", [], [30, 30, 30]],
    ["min", [2], [50]],
    ["sum", [], [10, 5, 5]],
  ]);
});
