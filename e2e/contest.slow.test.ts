import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { unpackZip } from "../src/formats/zip/unpack.ts";
import { contestWith, rowsOf } from "./testing/contest.ts";
import { errors, folderOf, lacks, ojpack, write } from "./testing/ojpack.ts";
import { ANSWER, c, PLAN, SUM } from "./testing/sum.ts";

const HEAD = "name: sum\nreference: solutions/reference.c\n";

test("a contest builds in its own order, and its limits are defaults, also for a problem alone", async () => {
  const cwd = contestWith("languages: { c: { time_factor: 2, memory_factor: 2 } }", {
    "contest/sum/problem.yaml": `${HEAD}limits: { time: 3 s }\nlanguages: { c: { time_factor: 1 } }\n${PLAN}`,
  });
  expect(await ojpack(["build", "-C", "contest"], { cwd })).toMatchObject({
    ok: true,
    packages: [
      { name: "sum", label: "A", solutions: [{ limits: { timeMs: 3000, memoryKiB: 131072 } }] },
      { name: "mul", label: "B", solutions: [{ limits: { timeMs: 2000, memoryKiB: 131072 } }] },
    ],
  });
  expect(await ojpack(["build", "-C", "contest/mul"], { cwd })).toMatchObject({ ok: true, limits: { timeMs: 1000 } });
});

test("a fault in contest.yaml is named, also to a problem alone", async () => {
  const cwd = contestWith("rule: csp\nduration: 5:00:00\n");
  const fault = { line: 4, message: expect.stringContaining("did you mean rules") };
  expect(errors(await ojpack(["build", "-C", "contest"], { cwd }))[0]).toMatchObject({
    ...fault,
    file: "contest.yaml",
  });
  expect(errors(await ojpack(["build", "-C", "contest/sum"], { cwd }))[0]).toMatchObject({
    ...fault,
    file: "../contest.yaml",
  });
});

test("an ICPC contest's own files give name, order and labels", async () => {
  const limited = `name: x\nreference: solutions/reference.c\nlimits: { time: 1 s, memory: 64 MB }\n${PLAN}`;
  const cwd = contestWith("", {
    "contest/contest.yaml": "name: Regional\nduration: 5:00:00\nlanguages: [cpp]\n",
    "contest/problems.yaml": "- { id: sum, label: X }\n- { id: mul, label: Z }\n",
    "contest/sum/problem.yaml": limited,
    "contest/mul/problem.yaml": limited,
  });
  expect(await ojpack(["build", "-C", "contest"], { cwd })).toMatchObject({
    ok: true,
    packages: [{ label: "X" }, { label: "Z" }],
  });
});

test("shared files serve the jury's programs by name, by path and by link, and never a submission", async () => {
  const source = c(
    'printf("%ld\\n", ADD(a, b) * ONE + ZERO)',
    '#include "add.h"\n#include "../../shared/one.h"\n#include "zero.h"',
  );
  const cwd = contestWith("", {
    "contest/add.h": "#define ADD(a, b) ((a) + (b))\n",
    "contest/shared/one.h": "#define ONE 1\n",
    "contest/shared/nought.h": "#define ZERO 0\n",
    "contest/sum/solutions/reference.c": source,
    "contest/class/ann/sum.c": c(ANSWER, '#include "../../add.h"'),
  });
  symlinkSync("../../shared/nought.h", join(cwd, "contest/sum/solutions/zero.h"));
  const answer = () => readFileSync(join(cwd, "contest/sum/tests/sample/one.ans"), "utf8");
  expect(errors(await ojpack(["build", "-C", "contest/sum"], { cwd }))).toEqual([]);
  expect(answer()).toBe("3\n");
  write(cwd, { "contest/shared/one.h": "#define ONE 2\n" });
  await ojpack(["build", "-C", "contest"], { cwd });
  expect(answer()).toBe("6\n");
  expect((await ojpack(["judge", "class"], { cwd: join(cwd, "contest") })).submissions).toMatchObject([
    { verdict: "CE", message: expect.stringContaining("add.h") },
  ]);
});

test.skipIf(lacks("g++"))("rules: csp marks as CSP does", async () => {
  const cwd = contestWith("rules: csp\n", {
    "class/plain/sum/sum.cpp": `#ifdef ONLINE_JUDGE\n#error\n#endif\n#if __cplusplus != 201402L\n#error\n#endif\n${SUM}`,
    "class/half/sum.cpp": c(`a += a == 0; ${ANSWER}`),
    "class/large/sum.cpp": c(`big[a] = 1; ${ANSWER}`, "volatile int big[20000000];"),
    "class/named/sum/main.cpp": SUM,
    "class/named/Mul.CPP": SUM,
  });
  const result = await ojpack(["judge", "class", "-C", "contest"], { cwd });
  expect(rowsOf(result)).toEqual(["1 plain 100", "2 half 50", "3 large 0", "3 named 0"]);
  expect(result.submissions.find(({ contestant }) => contestant === "large")).toMatchObject({
    verdict: "MLE",
    message: expect.stringContaining("global variables take 76"),
  });
  expect(result.ranking[3].notes).toMatchObject([
    { kind: "near-miss", files: ["sum/main.cpp"] },
    { kind: "near-miss", files: ["Mul.CPP"] },
  ]);
});

test("ioi sums points, and icpc counts solved problems", async () => {
  const files = {
    "contest/sum/problem.yaml": `${HEAD}groups: { secret: { points: 80, aggregation: sum } }\n${PLAN}`,
    "class/ann/sum.c": c(`a += a == 0; ${ANSWER}`),
    "class/ann/mul.c": c('printf("%ld", a * b)'),
    "class/bob/sum.c": SUM,
  };
  const rows = async (rules) =>
    rowsOf(await ojpack(["judge", "class", "-C", "contest"], { cwd: contestWith(rules, files) }));
  expect(await rows("rules: ioi")).toEqual(["1 ann 140", "2 bob 80"]);
  expect(await rows("rules: icpc")).toEqual(["1 ann 1", "1 bob 1"]);
});

test("init --contest gives a contest that builds, and says how to add a problem", async () => {
  const cwd = folderOf();
  expect((await ojpack(["init", "mock", "--contest"], { cwd })).files).toContain("sum/problem.yaml");
  expect(await ojpack(["build", "--strict", "-C", "mock"], { cwd })).toMatchObject({
    ok: true,
    packages: [{ name: "sum" }],
  });
  expect(JSON.parse(readFileSync(join(cwd, "mock/.ojpack/contest.schema.json"))).properties.rules.enum).toContain(
    "csp",
  );
  expect((await ojpack(["init", "mock/zoo"], { cwd })).diagnostics).toMatchObject([{ code: "not-in-contest" }]);
  expect(errors(await ojpack(["init", "mock", "--contest"], { cwd }))).toMatchObject([{ code: "already-exists" }]);
  rmSync(join(cwd, "mock/contest.yaml"));
  expect((await ojpack(["init", "mock", "--contest"], { cwd })).files).toEqual(["contest.yaml"]);
  expect(parse(readFileSync(join(cwd, "mock/contest.yaml"), "utf8")).problems).toEqual(["sum", "zoo"]);
});

test("export domjudge writes the whole contest, with labels and order", async () => {
  const cwd = contestWith("", {
    "contest/sum/problem.yaml": `${HEAD}groups: { secret: { points: 80 } }\n${PLAN}`,
    "contest/sum/statement/en.md": undefined,
    "contest/mul/statement/en.md": undefined,
  });
  const { path, ...result } = await ojpack(["export", "domjudge", "-C", "contest"], { cwd });
  expect(errors(result)).toEqual([]);
  const read = (name) => readFileSync(join(path, name), "utf8");
  expect(readdirSync(path).filter((name) => name[0] !== ".")).toEqual([
    "contest.yaml",
    "mul.zip",
    "problems.yaml",
    "sum.zip",
  ]);
  expect(parse(read("contest.yaml"))).toMatchObject({ name: "Mock", scoreboard_type: "score" });
  expect(parse(read("problems.yaml"))).toMatchObject([
    { id: "sum", label: "A" },
    { id: "mul", label: "B" },
  ]);
  await unpackZip(join(path, "mul.zip"), join(path, "mul"));
  expect(read("mul/domjudge-problem.ini")).toContain('short-name = "B"');
  expect(parse(read("mul/problem.yaml")).type).toBe("scoring");
  expect(readdirSync(join(path, "mul/submissions"))).toEqual(["accepted"]);
});

test("a contest with a broken problem exports nothing", async () => {
  const cwd = contestWith("", { "contest/mul/solutions/reference.c": "?" });
  expect(errors(await ojpack(["export", "hydro", "-C", "contest"], { cwd }))).toMatchObject([
    { code: "compile-failed", file: "mul/solutions/reference.c" },
  ]);
  expect(existsSync(join(cwd, "contest/out"))).toBe(false);
});

test("audit takes a contest, and names each hole's problem", async () => {
  const cwd = contestWith("", {
    "contest/contest.yaml": "problems: [sum]\nlimits: { time: 1 s, memory: 64 MB }\n",
    "contest/sum/problem.yaml": 'name: sum\nreference: sum.ts\ntests: { secret: [{ name: zero, input: "0 0\\n" }] }\n',
    "contest/sum/sum.ts":
      'import { readFileSync } from "node:fs";\nconst [a, b] = readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a + b);\n',
  });
  const { holes, packages, exitCode, report } = await ojpack(["audit", "--report", "-C", "contest"], {
    cwd,
  });
  expect([exitCode, holes[0].file, packages[0].name]).toEqual([1, "sum/sum.ts", "sum"]);
  expect([report, readFileSync(report, "utf8")]).toEqual([
    join(cwd, "contest/out/report.html"),
    expect.stringContaining("sum.ts"),
  ]);
});
