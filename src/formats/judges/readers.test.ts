import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readContest } from "../contest/read.ts";
import { isPackage, readPackage } from "../read.ts";
import { described, faultsOf, problemOf, writePackage } from "../testing/packages.ts";

const data = (prefix, ...stems) =>
  Object.fromEntries(stems.flatMap((stem) => ["in", "out"].map((ending) => [`${prefix}${stem}.${ending}`, "1\n"])));
const groupsOf = ({ groups }) => groups.map(({ name, points, aggregation }) => `${name} ${points} ${aggregation}`);
const read = (files) => readPackage(writePackage(files));

describe("Hydro", () => {
  const hydro = (config, files = data("testdata/", 1, 2, 3)) => ({
    "problem.yaml": "title: 求和\npid: P1\n",
    "testdata/config.yaml": config,
    ...files,
  });

  test("gives unlisted tests its default limits, and the last ones the odd points", async () => {
    const problem = await problemOf({ ...hydro(""), "problem_zh_TW.md": "" });
    expect(problem.plan.map(({ points }) => points)).toEqual([33, 33, 34]);
    expect(problem).toMatchObject({
      names: { "": "求和" },
      limits: { timeMs: 1000, memoryKiB: 262144 },
      checker: { comparison: { by: "lines" } },
      languages: { java: { timeFactor: 2 } },
      statements: [{ language: "zh-TW" }],
    });
  });

  test("takes subtasks from names", async () => {
    const problem = await problemOf(hydro("time: 1500\nfilename: sum", data("testdata/", "a1-1", "a1-2", "a2_1")));
    expect(groupsOf(problem)).toEqual(["subtask1 50 min", "subtask2 50 min"]);
    expect(problem).toMatchObject({ limits: { timeMs: 1500 }, io: { input: "sum.in", output: "sum.out" } });
  });

  test("reads listed subtasks, which share tests and depend on each other", async () => {
    const cases = (...stems) => stems.map((stem) => ({ input: `${stem}.in`, output: `${stem}.out` }));
    const subtasks = [
      { id: 2, if: [1], cases: cases(1, 2) },
      { id: 1, score: 30, cases: cases(1) },
    ];
    const config = { subtasks, memory: "1g", checker_type: "lemon", checker: "c.cc.cc17" };
    const problem = await problemOf({ ...hydro(JSON.stringify(config)), "testdata/c.cc.cc17": "" });
    expect(groupsOf(problem)).toEqual(["subtask1 30 min", "subtask2 70 min"]);
    expect(problem.groups[1]).toMatchObject({ includes: ["secret/1"], dependsOn: ["subtask1"] });
    expect(problem.checker).toMatchObject({ convention: "lemon", program: { language: "cpp", flags: ["-std=c++17"] } });
    expect(problem.sources.filter((path) => /\.(in|out)$/.test(path) && !path.includes("/3."))).toEqual([]);
  });

  test("finds testlib.h in the folder above, or says what to do", async () => {
    const config = hydro("checker_type: testlib\nchecker: c.cc");
    const files = { ...config, "testdata/c.cc": '#include "testlib.h"' };
    expect(described(await read(files))).toEqual([expect.stringMatching(/^missing-testlib testdata\/c.cc .*put it/)]);
    const { sharedSources } = await problemOf({ ...files, "../testlib.h": "" });
    expect(sharedSources).toEqual([expect.stringMatching(/testlib.h$/)]);
  });

  test.each([
    ["type: objective", /^unsupported .*objective/],
    ["time: soon", /^invalid-value testdata\/config.yaml:1 time/],
    ["checker_type: testlib", /^missing-key/],
    ["user_extra_files: [a.h]", /^unsupported .*user_extra_files/],
    ["cases: [{input: ../../x, output: 1.out}]", /^outside-package/],
    ["cases: [{input: 1.in, time: 2s}, {input: 2.in}]", /^unknown-time-limit .*2 s and 1 s.*--time-limit/],
    ["subtasks: [{type: max, cases: [{input: 1.in}, {input: 2.in}]}]", /^unsupported .*max/],
    ["subtasks: [{if: [1], cases: [{input: 1.in}]}]", /^unknown-group/],
  ])("refuses %s", async (config, fault) => {
    expect(await faultsOf(hydro(config))).toEqual([expect.stringMatching(fault)]);
  });
});

describe("Luogu", () => {
  const luogu = (...tests) => ({
    ...data("t", ...tests.keys()),
    "config.yml": tests
      .map(([id, score], at) => `t${at}.out: {timeLimit: 500, memoryLimit: 1024, score: ${score}, subtaskId: ${id}}`)
      .join("\n"),
  });

  test("sums scores that make 100, and otherwise finds the subtasks that take their minimum", async () => {
    expect(groupsOf(await problemOf(luogu([0, 20], [0, 20], [1, 60])))).toEqual(["subtask0 40 sum", "subtask1 60 sum"]);
    const reading = await read(luogu([0, 40], [0, 40], [1, 30], [1, 30]));
    expect(groupsOf(reading.problem)).toEqual(["subtask0 40 min", "subtask1 60 sum"]);
    expect(described(reading)).toEqual([expect.stringMatching(/^assumed-minimum .*subtask0$/)]);
  });

  test("refuses scores with two meanings, and a missing limit", async () => {
    const twice = luogu([0, 25], [0, 25], [1, 25], [1, 25], [2, 25]);
    expect(await faultsOf(twice)).toEqual([expect.stringMatching(/^unknown-scoring .*125/)]);
    const files = { ...data("", 1), "config.yml": "1.in: {timeLimit: 500, score: 100}" };
    expect(await faultsOf(files)).toEqual([expect.stringMatching(/^unknown-memory-limit/)]);
  });

  test("is not seen in another tool's config.yml", () => {
    expect([{ "config.yml": "" }, luogu([0, 100])].map((files) => isPackage(writePackage(files)))).toEqual([
      false,
      true,
    ]);
  });
});

describe("UOJ", () => {
  const uoj = (conf) => ({
    ...data("a", 1, 2, 3),
    "problem.conf": `use_builtin_judger on\r\nuse_builtin_checker ncmp\nn_tests 3\ninput_pre a\ninput_suf in\noutput_pre a\noutput_suf out\n${conf}`,
  });

  test("gives 100 for all tests, though their points make 99", async () => {
    const problem = await problemOf(uoj("time_limit 0.5"));
    expect(groupsOf(problem)).toEqual(["secret 99 sum", "all 1 all"]);
    expect(problem.limits).toEqual({ timeMs: 500, memoryKiB: 262144, outputBytes: 2 ** 26 });
  });

  test("reads subtasks and samples", async () => {
    const conf = "n_subtasks 2 subtask_end_1 1 subtask_score_1 40 subtask_score_2 60 subtask_dependence_2 1";
    const reading = await read({ ...uoj(`${conf} n_ex_tests 1 n_sample_tests 1`), ...data("ex_a", 1) });
    expect(groupsOf(reading.problem)).toEqual(["sample 0 min", "subtask1 40 all", "subtask2 60 all"]);
    expect(reading.problem.groups[2].dependsOn).toEqual(["subtask1"]);
    expect(described(reading)).toEqual([expect.stringMatching(/^no-penalty/)]);
  });

  test.each([
    ["with_implementer on", /^unsupported .*with_implementer/],
    ["use_builtin_checker uncmp", /^unsupported .*uncmp/],
    ["n_tests 1e9", /^invalid-value .*n_tests/],
  ])("refuses %s", async (conf, fault) => {
    expect((await faultsOf(uoj(conf)))[0]).toMatch(fault);
  });
});

test("a test's file is found in another letter case, unless two files fit", async () => {
  const files = { "config.yaml": "cases: [{input: a.in, output: a.out}]", "A.IN": "", "a.out": "" };
  expect((await problemOf(files)).plan[0].input.location).toMatch(/A\.IN$/);
  expect(await faultsOf({ ...files, "A.in": "" })).toEqual([expect.stringMatching(/^missing-file .*a\.in/)]);
});

test("SYZOJ's data.yml states no limits", async () => {
  const config = "subtasks: [{score: 100, type: mul, cases: [1]}]\ninputFile: a#.in\noutputFile: a#.out";
  expect(await faultsOf({ ...data("a", 1), "data.yml": config })).toEqual([
    expect.stringMatching(/^unknown-time-limit .*--time-limit/),
    expect.stringMatching(/^unknown-memory-limit .*--memory-limit/),
  ]);
});

describe("a contest in one file", () => {
  const testCase = (fullScore, stems, ...more) => ({
    fullScore,
    timeLimit: 2000,
    memoryLimit: 64,
    inputFiles: [...stems.map((stem) => `sum\\${stem}.in`), ...more],
    outputFiles: stems.map((stem) => `sum/${stem}.out`),
  });
  const task = {
    problemTitle: "求和",
    sourceFileName: "sum",
    inputFileName: "sum.in",
    outputFileName: "sum.out",
    standardInputCheck: false,
    standardOutputCheck: true,
    taskType: 0,
    comparisonMode: 4,
    realPrecision: 3,
    specialJudge: "sum/check.exe",
    testCases: [testCase(40, [1]), testCase(60, [2], "1_lemon_SUbtaskDEPENDENCE_fLAg")],
  };
  const lemon = (...tasks) =>
    writePackage({
      "mock.cdf": JSON.stringify({ contestTitle: "Mock", tasks }),
      "data/sum/check.cpp": "",
      ...data("data/sum/", 1, 2),
    });

  test("of LemonLime gives each task by its name", async () => {
    const root = lemon(task, { ...task, sourceFileName: "lost", specialJudge: "lost.exe" });
    expect((await readContest(root)).value.problems.map(({ folder }) => folder)).toEqual(["sum", "lost"]);
    expect((await readPackage(join(root, "sum"))).problem).toMatchObject({
      limits: { timeMs: 2000, memoryKiB: 65536 },
      io: { input: "sum.in", output: undefined },
      checker: { convention: "lemon", program: { path: "data/sum/check.cpp" } },
      groups: [{ points: 40 }, { points: 60, includes: ["subtask1"] }],
    });
    expect(described(await readPackage(join(root, "lost")))[0]).toMatch(/^missing-file .*as data\/lost.cpp/);
  });

  test("may not name a problem with a path", async () => {
    expect(described(await readContest(lemon({ ...task, sourceFileName: "../x" })))[0]).toMatch(/cannot name/);
  });

  test("of Cena is compressed XML", async () => {
    const files = (stem) => `<input filename="${stem}.in"/><output filename="${stem}.out"/>`;
    const tests = [1, 2].map(
      (n) => `<testcase timelimit="0.5" memorylimit="2560" score="${n}0">${files(`sum\\${n}`)}</testcase>`,
    );
    const xml = `<cena><contest title="T"><problem filename="sum" comparetype="1">${files("sum")}${tests.join("")}</problem></contest></cena>`;
    const root = writePackage({ "data/dataconf.xml": gzipSync(xml), ...data("data/sum/", 1, 2) });
    expect((await readPackage(join(root, "sum"))).problem).toMatchObject({
      limits: { timeMs: 500, memoryKiB: 2560 },
      io: { input: "sum.in", output: "sum.out" },
      checker: { comparison: { by: "line-tokens" } },
      plan: [{ points: 10 }, { points: 20 }],
    });
  });
});
