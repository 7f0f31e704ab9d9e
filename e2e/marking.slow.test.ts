import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { packZip } from "../src/formats/zip/pack.ts";
import { contestWith, PRODUCT, rowsOf } from "./testing/contest.ts";
import { errors, ojpack, start, write } from "./testing/ojpack.ts";
import { c, SUM } from "./testing/sum.ts";

const JUDGE = ["judge", "class", "-C", "contest"];
const ZHANG_SAN_IN_GBK = Buffer.from("d5c5c8fd", "hex");

const zip = (files, location) =>
  packZip(
    Object.entries(files).map(([path, content]) => ({ path, content })),
    location,
  );

test("a class is marked as it was collected, and nobody vanishes", async () => {
  const cwd = contestWith("roster: roster.csv\n", {
    "contest/roster.csv": "\ufeff姓名,班级\r\n王五,1\r\n赵六,1\r\n\r\nann,2\r\nempty,2\r\n缺席,2\r\n",
    "class/考场1/王五/新建文件夹/sum.c": SUM,
    "class/考场1/王五/mul.c": PRODUCT,
    "class/考场1/赵六/sum/sum.c": PRODUCT,
    "class/考场1/赵六/sum/backup/sum.c": SUM,
    "class/考场2/empty/notes.docx": "PK",
    "class/考场1/赵六/solution.c": PRODUCT,
    "class/考场2/broken.zip": "not a zip",
  });
  await zip({ "ann/sum.c.txt": SUM }, join(cwd, "class/考场2/ann.zip"));
  const result = await ojpack([...JUDGE, "--ranking", "marks.csv"], { cwd });
  expect(rowsOf(result)).toEqual(["1 王五 2", "2 ann 1", "3 broken 0", "3 empty 0", "3 缺席 0", "3 赵六 0"]);
  expect(result.ranking[5].problems).toEqual({
    sum: { score: 0, verdict: "WA", path: "class/考场1/赵六/sum/sum.c" },
    mul: null,
  });
  const { stdout } = await start(JUDGE, { cwd });
  for (const text of [stdout, readFileSync(join(cwd, "marks.csv"), "utf8")]) {
    expect(text).toMatch(/ann.*judged sum\.c\.txt/);
    expect(text).toMatch(/broken.*not on the roster.*cannot be unpacked/);
    expect(text).toMatch(/empty.*no file/);
    expect(text).toMatch(/赵六.*solution\.c: not named after any problem/);
    expect(text).toMatch(/缺席.*absent/);
  }
});

test("a zip of the class may have GBK names", async () => {
  const cwd = contestWith();
  await zip({ "NAME/sum.c": SUM, "bob/mul.c": SUM }, join(cwd, "class.zip"));
  const bytes = readFileSync(join(cwd, "class.zip")).toString("latin1");
  writeFileSync(join(cwd, "class.zip"), bytes.replaceAll("NAME", ZHANG_SAN_IN_GBK.toString("latin1")), "latin1");
  expect(rowsOf(await ojpack(["judge", "class.zip", "-C", "contest"], { cwd }))).toEqual(["1 张三 1", "2 bob 0"]);
});

test.each(["marks.csv", "marks.xlsx"])(
  "after an appeal, one row of %s is updated and the others stay",
  async (sheet) => {
    const cwd = contestWith("rules: ioi\n", {
      "class/ann/sum.c": PRODUCT,
      "class/=bob/sum.c": SUM,
      "class/007/mul.c": SUM,
    });
    await ojpack([...JUDGE, "--ranking", sheet], { cwd });
    write(cwd, { "class/ann/sum.c": SUM, "class/ann/mul.c": PRODUCT, "class/=bob/sum.c": "now broken" });
    for (const args of [
      [...JUDGE, "--only", "Ann"],
      ["judge", "class/ann", "-C", "contest"],
      ["judge", "class/ann/mul.c", "-C", "contest"],
    ]) {
      const result = await ojpack([...args, "--ranking", sheet], { cwd });
      expect(new Set(result.submissions.map(({ contestant }) => contestant))).toEqual(new Set(["ann"]));
      expect(rowsOf(result)).toEqual(["1 ann 200", "2 =bob 100", "3 007 0"]);
    }
    if (sheet.endsWith(".csv")) expect(readFileSync(join(cwd, sheet), "utf8")).toContain("\r\n2,'=bob,100,100,,");
    else expect((await readSheet(join(cwd, sheet)))[2].slice(0, 5)).toEqual([2, "=bob", 100, 100, null]);
  },
);

test("after one file is judged again, the student's page and notes keep her other problems", async () => {
  const cwd = contestWith("rules: ioi\n", { "class/ann/sum.c": PRODUCT, "class/ann/mul.c.txt": PRODUCT });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const again = async (...args) => {
    await ojpack(["judge", "class/ann/sum.c", "-C", "contest", "--feedback", "pages", ...args], { cwd });
    const page = read("pages/ann.html");
    return { total: /Total<\/dt><dd>(\d+)/.exec(page)[1], mul: page.slice(page.indexOf('<section id="problem-1"')) };
  };
  await ojpack([...JUDGE, "--ranking", "marks.csv", "--feedback", "pages", "--feedback-secrets"], { cwd });
  const before = read("pages/ann.html");
  write(cwd, { "class/ann/sum.c": SUM });
  for (const args of [[], ["--ranking", "marks.csv"]]) {
    const { total, mul } = await again("--feedback-secrets", ...args);
    expect([total, before.endsWith(mul), mul.includes("passed every test")]).toEqual(["200", true, true]);
  }
  expect(read("marks.csv")).toContain('1,ann,200,100,100,"mul: judged mul.c.txt, although');
  // What was written with secrets is not carried over into a page without them.
  expect(await again()).toEqual({ total: "200", mul: expect.stringContaining("from an earlier judging") });
  write(cwd, { "marks.csv": read("marks.csv").replace("200,100,100", "160,100,60") });
  expect(await again("--ranking", "marks.csv")).toEqual({ total: "160", mul: expect.stringContaining("<dd>60</dd>") });
});

test("--ranking replaces no other sheet, and is not written while a problem is broken", async () => {
  const cwd = contestWith("", {
    "class/ann/sum.c": SUM,
    "class/ann/mul.c": SUM,
    "mine.csv": "name,mark\n",
    "contest/mul/solutions/reference.c": "?",
  });
  expect(errors(await ojpack([...JUDGE, "--ranking", "mine.csv"], { cwd }))).toMatchObject([{ code: "in-the-way" }]);
  expect(readFileSync(join(cwd, "mine.csv"), "utf8")).toBe("name,mark\n");
  const result = await ojpack([...JUDGE, "--ranking", "new.csv"], { cwd });
  expect(result).toMatchObject({
    submissions: [{ problem: "sum" }],
    diagnostics: [{ file: "mul/solutions/reference.c" }],
  });
  expect(existsSync(join(cwd, "new.csv"))).toBe(false);
});

test("one problem has a ranking too", async () => {
  const cwd = contestWith("", { "class/ann.c": SUM, "class/bob/main.c": PRODUCT, "class/eve/notes.txt": "" });
  const result = await ojpack(["judge", "class", "-C", "contest/sum", "--ranking", "marks.csv"], { cwd });
  expect(rowsOf(result)).toEqual(["1 ann 1", "2 bob 0", "2 eve 0"]);
  write(cwd, { "class/bob/main.c": SUM });
  for (const path of ["class/bob/main.c", "class/bob"]) {
    const appeal = await ojpack(["judge", path, "-C", "contest/sum", "--ranking", "marks.csv"], { cwd });
    expect(rowsOf(appeal)).toEqual(["1 ann 1", "1 bob 1", "3 eve 0"]);
  }
});

test("on one problem, judging again never loses a row or marks the wrong contestant", async () => {
  const cwd = contestWith("", {
    "hw/ann/src/a.c": PRODUCT,
    "hw/bob/main.c": PRODUCT,
    "hw/main.c": PRODUCT,
    "hw/hw.c": PRODUCT,
    "late/dave/main.c": SUM,
  });
  const judge = (path) => ojpack(["judge", path, "-C", "contest/sum", "--ranking", "marks.csv"], { cwd });
  await judge("hw");
  write(cwd, { "hw/bob/main.c": SUM });
  expect(rowsOf(await judge("hw"))).toEqual(["1 bob 1", "2 ann 0", "2 hw 0", "2 main 0"]);
  const marks = readFileSync(join(cwd, "marks.csv"), "utf8");
  expect(errors(await judge("late/dave"))[0].message).toMatch(/neither the class .* --only NAME/);
  expect(errors(await judge("hw/bob/main.c"))[0].message).toContain("could be the file of main or of bob");
  expect(readFileSync(join(cwd, "marks.csv"), "utf8")).toBe(marks);
  write(cwd, { "appeals/ann/src/a.c": SUM });
  expect(rowsOf(await judge("appeals/ann/src/a.c"))).toEqual(["1 ann 1", "1 bob 1", "3 hw 0", "3 main 0"]);
});

test("on one problem, zips are opened too, and a broken one keeps its row", async () => {
  const cwd = contestWith("", { "class/bob.zip": "not a zip" });
  await zip({ "work/main.c": SUM }, join(cwd, "class/ann.zip"));
  const result = await ojpack(["judge", "class", "-C", "contest/sum", "--ranking", "marks.csv"], { cwd });
  expect(rowsOf(result)).toEqual(["1 ann 1", "2 bob 0"]);
  expect(result.skipped).toEqual([{ path: "class/bob.zip", reason: expect.stringContaining("cannot be unpacked") }]);
});

test("a failed interaction shows its dialogue", async () => {
  const cwd = contestWith("", { "mine.c": '#include <stdio.h>\nint main(void) { puts("nonsense"); }\n' });
  await ojpack(["init", "guess", "--interactive"], { cwd });
  const [{ tests }] = (await ojpack(["judge", "mine.c", "-C", "guess"], { cwd })).submissions;
  expect(tests[0].evidence.dialogue).toContain("> nonsense\n");
});

test("one command gives the ranking, each student's page, the copied pairs and one report", async () => {
  const body = `long s = 0, t[9] = { 0 }; for (int i = 0; i < a; i++) { s += i % 3 ? 1 : 2 - 1; t[i % 9] ^= s << 2; }
    while (b > 0 && t[0] != -1) { if (b & 1) s++, b--; else s += 2, b -= 2; t[b % 9] = t[(b + 4) % 9] / 7 + 1; }
    do { t[1] = (t[2] | t[3]) * 5 - t[4]; a = a / 2; } while (a > 0 || t[5] == -99); printf("%ld", s)`;
  const cwd = contestWith("", {
    "class/ann/sum.c": c(body),
    "class/bob/sum.c": c(`/* all mine */ ${body.replace(/\bs\b/g, "total").replace(/\bt\b/g, "table")}`),
    "class/eve/sum.c": PRODUCT,
  });
  const result = await ojpack([...JUDGE, "--feedback", "pages", "--similar", "--report"], { cwd });
  expect(rowsOf(result)).toEqual(["1 ann 1", "1 bob 1", "3 eve 0"]);
  expect(result.similar).toEqual([{ paths: ["class/ann/sum.c", "class/bob/sum.c"], similarity: 1 }]);
  expect(readFileSync(result.report, "utf8")).toContain("all mine");
  expect(readdirSync(join(cwd, "pages"))).toEqual(["ann.html", "bob.html", "eve.html"]);
  const page = readFileSync(join(cwd, "pages/eve.html"), "utf8");
  expect(page).toContain("WA");
  expect(page).not.toMatch(/\bbob\b|100 100/);
});
