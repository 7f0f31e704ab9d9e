import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, lacks, ojpack, start } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

test("a class gets a table and a spreadsheet, and stray files are skipped", async () => {
  const root = sumPackage();
  const cwd = folderOf({
    "class/张三/sum.c": SUM,
    "class/李四/deep/sum.c": c(`a += a == 0; ${ANSWER}`),
    "class/李四/report.docx": "PK",
    "class/李四/sum.exe": "MZ",
    "class/.DS_Store": "",
    "=SUM(1,1).c": "?",
  });
  symlinkSync(join(root, "solutions/reference.c"), join(cwd, "class/borrowed.c"));
  const { stdout, exitCode } = await start(["judge", "class", "=SUM(1,1).c", "-C", root, "--csv", "marks.csv"], {
    cwd,
  });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/3 submissions: /);
  expect(stdout.match(/^skipped \S+/gm).sort()).toEqual(
    [".DS_Store", "borrowed.c", "李四/report.docx", "李四/sum.exe"].map((name) => `skipped class/${name}:`),
  );
  const rows = readFileSync(join(cwd, "marks.csv"), "utf8").split("\r\n");
  expect(rows[0]).toBe(
    "\ufeffsubmission,language,verdict,tests_passed,tests_run,tests_total,time_ms,memory_kib,message",
  );
  expect(rows.find((row) => row.includes("李四"))).toMatch(/^class\/李四\/deep\/sum\.c,c,WA,2,3,3,\d+,\d+,/);
  expect(rows[3]).toMatch(/^"'=SUM\(1,1\)\.c",c,CE,0/);
});

test("a failure is explained, and escape codes stay text", async () => {
  const cwd = sumPackage({ "\x1b[2J.c": c('fputs("\\033]0;title\\a", stderr); puts("\\033[31m4")') });
  const { stdout } = await start(["judge", "\x1b[2J.c"], { cwd });
  expect(stdout).not.toContain("\x1b");
  expect(stdout).toContain(
    [
      '\\x1b[2J.c: WA on sample/one: line 1: expected "3", got "\\x1b[31m4"',
      "input",
      "│ 1 2",
      "expected",
      "│ 3",
      "actual",
      "│ \\x1b[31m4",
      "stderr",
    ].join("\n  "),
  );
  expect((await start(["run", "\x1b[2J.c"], { cwd, input: "1 2" })).stdout).toBe("\\x1b[31m4\n");
});

test("the verdict is that of the first failing test, whichever ends first; --all goes on", async () => {
  const cwd = sumPackage({ "mine.c": c('if (a == 1) { usleep(300000); puts("0"); } else abort()') });
  const verdicts = async (...args) =>
    (await ojpack(["judge", "mine.c", ...args], { cwd })).submissions[0].tests.map((one) => one.verdict);
  expect(await verdicts()).toEqual(["WA"]);
  expect(await verdicts("--all")).toEqual(["WA", "RE", "RE"]);
});

test("a checker's odd or endless message is shown shortened", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}checker: checker/check.c\n${PLAN}`,
    "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { if (fgetc(fopen(v[2], "r")) != 'x') return 0;
      fputs("bad \\x80 ", stderr); for (int i = 0; i < 1000000; i++) fputc('y', stderr); return 1; }`,
    "mine.c": c('puts("x")'),
  });
  const [{ verdict, message }] = (await ojpack(["judge", "mine.c"], { cwd })).submissions;
  expect([verdict, message]).toEqual(["WA", expect.stringMatching(/^sample\/one: bad \ufffd y+…/)]);
  expect(message.length).toBeLessThan(600);
});

test("a missing compiler is named, and the others still get their verdicts", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}languages: { rust: { command: no-such-rustc } }\n${PLAN}`,
    "class/a.rs": "fn main() {}",
    "class/b.c": SUM,
  });
  expect(await ojpack(["judge", "class"], { cwd })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ file: "class/a.rs", message: expect.stringContaining("no-such-rustc") }],
    submissions: [{ path: "class/b.c", verdict: "AC" }],
  });
});

test.skipIf(lacks("python3"))("--encoding reads GBK sources and file names", async () => {
  const cwd = sumPackage();
  const chinese = Buffer.from([0xd6, 0xd0, 0xce, 0xc4]);
  mkdirSync(join(cwd, "class"));
  const source = Buffer.concat([Buffer.from("# "), chinese, Buffer.from("\nprint(sum(map(int, input().split())))\n")]);
  writeFileSync(Buffer.concat([Buffer.from(`${cwd}/class/`), chinese, Buffer.from(".py")]), source);
  const { submissions } = await ojpack(["judge", "class", "--encoding", "gbk"], { cwd });
  expect(submissions).toMatchObject([{ path: "class/中文.py", verdict: "AC" }]);
});

test("--sanitize catches a read out of bounds that passes by luck", async () => {
  const lucky = c(`volatile int* p = malloc(8); p[a % 2 + 2]; ${ANSWER}`);
  const cwd = sumPackage({ "lucky.c": lucky, "solutions/reference.c": lucky });
  expect((await ojpack(["judge", "lucky.c"], { cwd })).ok).toBe(true);
  const [{ verdict, tests }] = (await ojpack(["judge", "lucky.c", "--sanitize"], { cwd })).submissions;
  expect([verdict, tests[0].evidence.stderr]).toEqual([
    "RE",
    expect.stringMatching(/heap-buffer-overflow|insufficient space/),
  ]);
});

test("a contestant's words, quoted by the checker, set no verdict", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}checker: checker/check.c\n${PLAN}`,
    "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { static char s[99]; fread(s, 1, 98, fopen(v[2], "r"));
      fputs(s, stderr); return *s > '9'; }`,
    "class/full.c": c('puts("partially correct (100)")'),
    "class/panic.c": c('puts("x\\npanic: boo")'),
  });
  expect((await ojpack(["judge", "class"], { cwd })).submissions).toMatchObject([{ verdict: "WA" }, { verdict: "WA" }]);
});

test("names that the shell expands are treated as a folder's are, and --csv replaces none of them", async () => {
  const cwd = sumPackage({ "a.c": SUM, "-x.c": SUM, "notes.docx": "PK" });
  symlinkSync("solutions/reference.c", join(cwd, "link.c"));
  expect(await ojpack(["judge", "--csv", "a.c", "link.c"], { cwd })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ file: "a.c" }],
  });
  const { stdout } = await start(["judge", "--json", "a.c", "link.c", "notes.docx", "--", "-x.c"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    submissions: [{ path: "a.c" }, { path: "-x.c" }],
    skipped: [{ path: "link.c" }, { path: "notes.docx" }],
  });
});

test("--csv writes no .xlsx file, which Excel would call corrupt", async () => {
  expect(await ojpack(["judge", "solutions", "--csv", "marks.xlsx"], { cwd: sumPackage() })).toMatchObject({
    exitCode: 2,
    diagnostics: [{ code: "bad-csv-target", message: expect.stringContaining("under a .csv name") }],
  });
});
