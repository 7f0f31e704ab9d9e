import { on } from "node:events";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { seal } from "../src/pages/seal.ts";
import { noBrowser } from "../src/pages/testing/browser.ts";
import { errors, folderOf, handOver, ojpack, snapshot, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");

test.each([
  [["build", "--report"], "report.html"],
  [["judge", "solutions", "--report"], "report.html"],
  [["audit", "--report"], "report.html"],
  [["statement"], "statement.en.html"],
  [["statement", "--pdf"], "statement.en.pdf"],
])("%s keeps a user's own %s, and says so before any work", async (args, name) => {
  // Any work would end in another error.
  const cwd = sumPackage({ [`docs/${name}`]: "mine", "solutions/reference.c": "not C" });
  expect(await ojpack([...args, "--out", "docs"], { cwd })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ code: "in-the-way", file: join(cwd, "docs", name) }],
  });
  expect(snapshot(join(cwd, "docs"))).toEqual({ [name]: "mine" });
});

test("a page of ours is replaced, through a link and with its mode, until someone edits it", async () => {
  const cwd = sumPackage({ "site/page.html": seal("<title>old</title>"), "out/.keep": "" });
  chmodSync(join(cwd, "site/page.html"), 0o600);
  symlinkSync("../site/page.html", join(cwd, "out/statement.en.html"));
  expect(await ojpack(["statement"], { cwd })).toMatchObject({ ok: true });
  expect(lstatSync(join(cwd, "out/statement.en.html")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "site/page.html")).mode & 0o777).toBe(0o600);
  write(cwd, { "site/page.html": read(cwd, "site/page.html").replace("Add ", "Sum ") });
  expect(errors(await ojpack(["statement"], { cwd }))).toMatchObject([{ code: "in-the-way" }]);
});

test("no outdated page of ours stays unnamed", async () => {
  const cwd = sumPackage({ "statement/de.md": "Addiere.\n", "out/editorial.en.pdf": "mine" });
  await ojpack(["statement"], { cwd });
  const html = read(cwd, "out/statement.en.html").replace(/<meta name="generator".*\n/, "");
  write(cwd, { "out/statement.en.pdf": seal(html, Buffer.from("%PDF\nstartxref\n0\n%%EOF")) });
  expect(await ojpack(["statement"], { cwd })).toMatchObject({ removed: [], diagnostics: [] });

  rmSync(join(cwd, "statement/de.md"));
  write(cwd, { "problem.yaml": HEAD.replace("1 s", "2 s") + PLAN });
  const pages = ["de.html", "en.html", "en.pdf"].map((end) => join(cwd, `out/statement.${end}`));
  expect((await ojpack(["build"], { cwd })).published.olderPages).toEqual(pages);
  expect((await ojpack(["statement"], { cwd })).removed).toEqual([pages[0], pages[2]]);
  expect(readdirSync(join(cwd, "out"))).toEqual(["editorial.en.pdf", "statement.en.html"]);

  write(cwd, { "statement/en.md": "{{unknown}}" });
  expect((await ojpack(["statement"], { cwd })).diagnostics).toMatchObject([
    { code: "statement-constant" },
    { code: "outdated-page", file: pages[1] },
  ]);
});

test("a destination that cannot be written is refused before the work", async () => {
  const cwd = sumPackage({ "locked/.keep": "", "solutions/reference.c": "not C" });
  chmodSync(join(handOver(cwd), "locked"), 0o555);
  onTestFinished(() => chmodSync(join(cwd, "locked"), 0o755));
  const runs = [
    ["judge", "solutions", "--csv", "locked/new/marks.csv"],
    ["judge", "solutions", "--csv", "problem.yaml/marks.csv"],
    ["build", "--report", "--out", "locked"],
    ["statement", "--out", "problem.yaml"],
  ];
  for (const args of runs) {
    expect(await ojpack(args, { cwd, ordinary: true }), args.join(" ")).toMatchObject({
      exitCode: 2,
      diagnostics: [{ message: expect.stringContaining("cannot be written") }],
    });
  }
});

test("verdicts are shown although the disk fills up before the sheet and the report are written", async () => {
  const fullDisk = `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (/(marks.csv|report.html)$/.test(to)) throw Object.assign(new Error("full"), { errno: -28 });
      renameSync(from, to);
    };`;
  const cwd = sumPackage({ "full.cjs": fullDisk });
  const env = { NODE_OPTIONS: `--require ${join(cwd, "full.cjs")}` };
  const fault = { code: "not-written", message: expect.stringContaining("no space left") };
  expect(await ojpack(["judge", "solutions", "--csv", "marks.csv", "--report"], { cwd, env })).toMatchObject({
    exitCode: 2,
    submissions: [{ verdict: "AC" }],
    diagnostics: [fault, fault],
  });
});

test("the report of a crashing reference says that the build failed, and on which test", async () => {
  const cwd = sumPackage({ "solutions/reference.c": c(`if (a == 100) abort(); ${ANSWER}`) });
  await ojpack(["build", "--report"], { cwd });
  const text = read(cwd, "out/report.html").replace(/(<[^>]*>|\s)+/g, " ");
  expect(text).toMatch(
    /Result Build failed .* Tests not built .* RE unexpected secret\/most: killed by SIGABRT \(aborted\) 2 of 3 run/,
  );
});

test("--watch names a folder that it cannot read, and notices an edit that keeps size and time", async () => {
  const cwd = sumPackage();
  mkdirSync(join(cwd, "locked"));
  chmodSync(join(handOver(cwd), "locked"), 0);
  const reference = join(cwd, "solutions/reference.c");
  utimesSync(reference, 2e9, 1e9);
  const watching = start(["build", "--watch", "--json"], { cwd, ordinary: true });
  onTestFinished(async () => {
    watching.kill("SIGINT");
    await watching;
    chmodSync(join(cwd, "locked"), 0o755);
  });
  const builds = on(createInterface({ input: watching.stdout }), "line");
  const next = async () => JSON.parse((await builds.next()).value[0]);
  expect((await next()).diagnostics).toContainEqual(expect.objectContaining({ code: "not-watched", file: "locked" }));
  write(cwd, { "solutions/reference.c": SUM.replace("a + b", "a * b") });
  utimesSync(reference, 2e9, 1e9);
  expect((await next()).published.changed).toEqual(["sample/one", "secret/most"]);
});

function contestOf(changes = {}) {
  const problem = (folder, head) => ({
    [`${folder}/problem.yaml`]: head + PLAN,
    [`${folder}/solutions/reference.c`]: SUM,
    [`${folder}/statement/en.md`]: `The text of ${folder}.\n`,
  });
  return folderOf({
    "contest.yaml": "name: { en: Mock, zh: 模拟赛 }\nproblems: [zoo, sum]\n",
    ...problem("zoo", HEAD.replace("Sum", "Zoo").replace("1 s", "2 s")),
    ...problem("sum", HEAD),
    ...changes,
  });
}

test("a contest gets a booklet for each language, and a problem that lacks one is named", async () => {
  const cwd = contestOf({ "sum/statement/zh.md": "求和。\n", "sum/statement/editorial.en.md": "Just add.\n" });
  const { files, diagnostics } = await ojpack(["statement"], { cwd });
  const booklets = ["booklet.en.html", "booklet.zh.html", "booklet-editorial.en.html"];
  expect(files.slice(-3)).toEqual(booklets.map((name) => join(cwd, "out", name)));
  expect(files).toContain(join(cwd, "zoo/out/statement.en.html"));
  expect(diagnostics.filter(({ code }) => code === "booklet-language")).toMatchObject([
    { file: "zoo", message: expect.stringContaining("no statement in zh") },
    { file: "zoo", message: expect.stringContaining("no editorial") },
  ]);
  expect(read(cwd, "out/booklet.zh.html")).toMatch(/模拟赛.*本题没有中文版本.*The text of zoo.*求和。/s);
  expect(booklets.map((name) => read(cwd, `out/${name}`).includes("Just add"))).toEqual([false, false, true]);

  write(cwd, { "zoo/statement/en.md": "{{unknown}}" });
  const broken = await ojpack(["statement"], { cwd });
  expect(broken.files.filter((file) => file.includes("booklet"))).toEqual([]);
  expect(broken.diagnostics).toContainEqual(expect.objectContaining({ code: "outdated-page", file: files.at(-1) }));
});

test("a user's own booklet is kept, and nothing is written", async () => {
  const cwd = contestOf({ "out/booklet.en.html": "mine" });
  const before = snapshot(cwd);
  expect(errors(await ojpack(["statement"], { cwd }))).toMatchObject([{ code: "in-the-way" }]);
  expect(snapshot(cwd)).toEqual(before);
});

test.skipIf(noBrowser)("a printed booklet has a cover, running heads and page numbers through the whole", async () => {
  const cwd = contestOf();
  const { files } = await ojpack(["statement", "--pdf"], { cwd });
  const pages = execaSync("pdftotext", ["-layout", files.at(-1), "-"])
    .stdout.split("\f")
    .slice(0, -1);
  // pdftotext guesses the spaces between letters.
  expect(pages.map((page) => page.replace(/\s/g, ""))).toEqual([
    expect.stringMatching(/^Mock.*AZoozoo\.\*2s64MBBSumsum\.\*1s64MB1\/3$/),
    expect.stringMatching(/^MockA\.ZooA\.Zoo.*Thetextofzoo.*2\/3$/),
    expect.stringMatching(/^MockB\.SumB\.Sum.*Thetextofsum.*3\/3$/),
  ]);
});
