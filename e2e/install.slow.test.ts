import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderOf, handOver, IS_ROOT, processesUsing, REPOSITORY, snapshot, write } from "./testing/ojpack.ts";
import { c, sumPackage } from "./testing/sum.ts";

// These install from the npm registry, which a user's test run must not need.
const installs = test.skipIf(!process.env.CI);
const PATIENT = { timeout: 900_000 };

/** A repository of what git tracks here, edits not yet committed included. */
async function cloneCheckout() {
  const clone = folderOf({}, "ojpack");
  const tracked = (await execa("git", ["ls-files", "-z"], { cwd: REPOSITORY })).stdout.split("\0");
  for (const path of tracked.filter((path) => path && existsSync(join(REPOSITORY, path))))
    cpSync(join(REPOSITORY, path), join(clone, path));
  const git = (...args) =>
    execa("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd: clone });
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "Copy");
  return clone;
}

/** Installs as the README says, as an ordinary user outside the checkout, and uses the result. */
async function installAndUse(source) {
  const home = handOver(folderOf({}, "home"));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|XDG_|OJPACK_)/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    PATH: `${home}/node_modules/.bin:${process.execPath.replace(/\/node$/, "")}:/usr/bin:/bin`,
  };
  const run = (command, ...args) =>
    execa(command, args, { cwd: home, env, extendEnv: false, ...(IS_ROOT && { uid: 65534, gid: 65534 }) });
  await run("npm", "install", "--prefix", home, source);
  await run("ojpack", "init", "sum");
  expect((await run("ojpack", "build", "-C", "sum", "--strict")).stdout).toContain("Build passed");
  const judged = await run("ojpack", "judge", "-C", "sum", "sum/solutions/reference.ts", "--json");
  expect(JSON.parse(judged.stdout).submissions).toMatchObject([{ verdict: "AC" }]);
  expect(existsSync(JSON.parse((await run("ojpack", "export", "hydro", "-C", "sum", "--json")).stdout).path)).toBe(
    true,
  );
  return { home, run, files: snapshot(join(home, "node_modules/ojpack")) };
}

const GRADE = `import { readFileSync } from "node:fs";
import { openEngine } from "ojpack/api";
const [problem, ...files] = process.argv.slice(2);
const engine = openEngine({ jobs: 2 });
const controller = new AbortController();
const endless = engine.judge({ package: problem, paths: ["endless.c"], timeLimitMs: 600_000, signal: controller.signal }).catch(String);
const reports = await Promise.all(files.map((file) => engine.judge({ package: problem, paths: [file] })));
controller.abort("enough");
await engine.close();
console.log(JSON.stringify({ reports, endless: await endless, children: readFileSync(\`/proc/self/task/\${process.pid}/children\`, "utf8") }));`;

/** Judges 100 submissions with the library, while another call runs until it is cancelled. */
async function useLibrary({ home, run }) {
  const submissions = Array.from({ length: 100 }, (_, at) => ({ path: `${at}.c`, verdict: at % 3 ? "WA" : "AC" }));
  const sources = submissions.map(({ path }, at) => [
    path,
    c(`printf("%ld\\n", a + b + ${at % 3})`, `int id = ${at};`),
  ]);
  write(home, { ...Object.fromEntries(sources), "endless.c": c("for (;;) sleep(1)"), "grade.mjs": GRADE });
  const { stdout } = await run("node", "grade.mjs", handOver(sumPackage()), ...submissions.map(({ path }) => path));
  const { reports, ...after } = JSON.parse(stdout);
  expect(reports).toMatchObject(submissions.map((submission) => ({ diagnostics: [], submissions: [submission] })));
  expect(after).toEqual({ endless: "enough", children: "" });
  expect(processesUsing(home)).toEqual([]);
}

installs("from the tarball, which holds only what users need, the library included", PATIENT, async () => {
  const clone = await cloneCheckout();
  await execa("npm", ["ci"], { cwd: clone });
  await execa("npm", ["pack"], { cwd: clone });
  const tarball = readdirSync(clone).find((name) => /^ojpack-.*\.tgz$/.test(name));
  const installed = await installAndUse(join(clone, tarball));
  expect(
    Object.keys(installed.files).filter((name) => !/^(dist|docs|examples|templates|node_modules)\//.test(name)),
  ).toEqual(["CHANGELOG.md", "README.md", "README.zh.md", "package.json"]);
  for (const name of ["yargs", "execa", "yaml", "zod"])
    expect(installed.files["dist/THIRD-PARTY-NOTICES.txt"]).toMatch(new RegExp(`^${name}[ @]`, "m"));
  await useLibrary(installed);
});

installs("from a git URL", PATIENT, async () => {
  const { files } = await installAndUse(`git+file://${handOver(await cloneCheckout())}`);
  expect(files).toHaveProperty(["dist/ojpack.cjs"]);
});
