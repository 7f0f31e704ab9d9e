import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, folderOf, ojpack, REPOSITORY, write } from "./testing/ojpack.ts";
import { c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

const TOOLKIT = dirname(dirname(BIN));

/** A project that has ojpack installed, with the a+b package in sum/. */
function project(files) {
  const cwd = write(dirname(sumPackage()), { "right.c": SUM, "wrong.c": c('puts("3")'), ...files });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(TOOLKIT, join(cwd, "node_modules/ojpack"));
  return cwd;
}

const cache = folderOf({}, "cache");
const node = (cwd, ...args) => execa(process.execPath, args, { cwd, env: { OJPACK_CACHE: cache } });

/** Runs a script that ends with `return value`. It must print nothing itself. */
async function evaluate(body, files) {
  const script = `import * as api from "ojpack/api";\nconsole.log(JSON.stringify(await (async () => { ${body} })()));`;
  const cwd = project({ "script.mjs": script, ...files });
  const { stdout, stderr } = await node(cwd, "script.mjs");
  expect(stderr).toBe("");
  return { value: JSON.parse(stdout), cwd };
}

test("the example in the docs runs", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, "docs/api.md"), "utf8"));
  const { stdout } = await node(project({ "grade.mjs": example }), "grade.mjs", "sum", "right.c", "wrong.c");
  expect(stdout).toBe("right.c AC \nwrong.c WA ");
});

test("an open engine goes on working after another process has emptied the cache", async () => {
  const { value } = await evaluate(`
    const { execFileSync } = await import("node:child_process");
    const engine = api.openEngine({ cacheFolder: "own-cache" });
    const judge = () => engine.judge({ package: "sum", paths: ["right.c"] });
    const before = await judge();
    execFileSync(process.execPath, [${JSON.stringify(BIN)}, "clean"], { env: { OJPACK_CACHE: "own-cache" } });
    const after = await judge();
    await engine.close();
    return [before, after];`);
  expect(value).toMatchObject(Array(2).fill({ diagnostics: [], submissions: [{ verdict: "AC" }] }));
});

test("a generator that is saved during a build is run again by judge", async () => {
  const generator = (text) => `#include <stdio.h>\nint main(void) { puts("${text}"); }\n`;
  const { cwd } = await evaluate(
    `const { copyFileSync } = await import("node:fs");
    const onEvent = ({ type }) => type === "judgement" && copyFileSync("edited.c", "sum/generators/make.c");
    await api.build({ package: "sum", onEvent });
    return await api.judge({ package: "sum", paths: ["right.c"] });`,
    {
      "sum/problem.yaml": `${HEAD + PLAN}    - { name: made, generate: make.c }\n`,
      "sum/generators/make.c": generator("5 5"),
      "edited.c": generator("6 6"),
    },
  );
  expect(readFileSync(join(cwd, "sum/tests/secret/made.in"), "utf8")).toBe("6 6\n");
});

test("a call gives the document that the command prints, and tells of each result", async () => {
  const { value, cwd } = await evaluate(`
    const events = [];
    await api.build({ package: "sum" });
    const built = await api.build({ package: "sum" });
    const judged = await api.judge({ package: "sum", paths: ["wrong.c"], all: true, onEvent: (event) => events.push(event) });
    return { built, judged, events };`);
  const { exitCode: _, ...printed } = await ojpack(["build", "-C", "sum"], { cwd, cache });
  expect(value.built).toEqual(printed);
  expect(value.judged).toMatchObject({ ok: false, diagnostics: [], submissions: [{ path: "wrong.c", verdict: "WA" }] });
  const ofType = (type) => value.events.filter((event) => event.type === type);
  expect(
    ofType("test")
      .map(({ path, result }) => `${path} ${result.name} ${result.verdict}`)
      .sort(),
  ).toEqual(["wrong.c sample/one AC", "wrong.c secret/least WA", "wrong.c secret/most WA"]);
  expect(ofType("judgement")).toEqual([{ type: "judgement", judgement: value.judged.submissions[0] }]);
});

test("every call works, and none installs a signal handler or sets the exit code", async () => {
  const { value } = await evaluate(`
    const listened = [];
    process.on("newListener", (name) => /^SIG/.test(name) && listened.push(name));
    const exported = await api.exportPackage({ package: "sum", format: "icpc" });
    return {
      imported: await api.importPackage({ source: exported.path, directory: "copy" }),
      stressed: await api.stress({ package: "sum", file: "wrong.c", seed: 1 }),
      audited: await api.audit({ package: "sum", timeMs: 300 }),
      pages: await api.statement({ package: "sum" }),
      listened,
      exitCode: process.exitCode ?? null,
    };`);
  expect(value).toMatchObject({
    imported: { ok: true, tests: 3 },
    stressed: { ok: false, counterexample: { input: "0 0\n", expected: "0\n", actual: "3\n" } },
    audited: { path: "solutions/reference.c" },
    pages: { ok: true, files: [expect.stringMatching(/statement\.en\.html$/)] },
    listened: [],
    exitCode: null,
  });
});

test("wrong usage resolves to a document that names it", async () => {
  const { value } = await evaluate(`return Promise.all([
    api.judge({ package: "sum", paths: ["right.c"], timeLimit: 2 }),
    api.judge({ package: "sum", paths: "right.c" }),
    api.judge({ package: "sum", paths: ["missing.c"] }),
    api.build({ package: "nowhere" }),
  ]);`);
  expect(value.map(({ ok, incomplete, diagnostics }) => [ok, incomplete, diagnostics[0].message])).toEqual([
    [false, true, expect.stringMatching(/no option "timeLimit".*timeLimitMs/)],
    [false, true, '"paths" of judge must be a list of strings'],
    [false, true, "no such file or folder"],
    [false, true, "no such folder"],
  ]);
});

test("one engine serves many calls at once, cancels one by its signal, and leaves no process", async () => {
  const { value } = await evaluate(
    `const { readFileSync } = await import("node:fs");
    const engine = api.openEngine({ jobs: 2 });
    const controller = new AbortController();
    const onEvent = ({ type }) => type === "note" && setTimeout(() => controller.abort(new Error("enough")), 100);
    const endless = engine.judge({ package: "sum", paths: ["endless.c"], timeLimitMs: 600_000, signal: controller.signal, onEvent });
    const outcome = endless.catch((cause) => cause.message);
    const reports = await Promise.all(Array.from({ length: 30 }, (_, at) => engine.judge({ package: "sum", paths: [at % 2 ? "wrong.c" : "right.c"] })));
    await engine.close();
    const children = readFileSync(\`/proc/self/task/\${process.pid}/children\`, "utf8");
    return { cancelled: await outcome, verdicts: reports.map(({ submissions }) => submissions[0].verdict).join(""), children };`,
    { "endless.c": c("for (;;) sleep(1)") },
  );
  expect(value).toEqual({ cancelled: "enough", verdicts: "ACWA".repeat(15), children: "" });
});

test("the types need nothing else installed, and catch a wrong option", async () => {
  const cwd = project({
    "use.mts": `import { judge, openEngine, type Judgement } from "ojpack/api";
      const { submissions } = await judge({ package: "sum", paths: ["a.c"], onEvent: (event) => event.type });
      export const first: Judgement | undefined = submissions[0];
      await openEngine().judge({ paths: ["a.c"], timeLimit: 2 });`,
  });
  const args = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "use.mts"];
  const { stdout } = await execa(join(REPOSITORY, "node_modules/.bin/tsc"), args, { cwd, reject: false });
  expect(stdout).toMatch(/^use\.mts\(4,\d+\): error [^\n]*'timeLimit'[^\n]*$/);
});
