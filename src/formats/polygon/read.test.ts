import { relative } from "node:path";
import { expect, test } from "vitest";
import { readPackage } from "../read.ts";
import { described, type FixtureFiles, faultsOf, problemOf, writePackage } from "../testing/packages.ts";

function testset(name: string, tests: string, groups = "", timeMs = 2000): string {
  return `<testset name="${name}"><time-limit>${timeMs}</time-limit><memory-limit>268435456</memory-limit>
    <input-path-pattern>${name}/%02d</input-path-pattern><answer-path-pattern>${name}/%02d.a</answer-path-pattern>
    <tests>${tests}</tests><groups>${groups}</groups></testset>`;
}

function polygon(
  testsets: string,
  { judging = "", checker = "std::wcmp.cpp", assets = "", solutions = "" } = {},
): FixtureFiles {
  const xml = `\uFEFF<?xml version="1.0" encoding="utf-8"?>\r\n<problem short-name="sum">
    <names><name language="russian" value="А &amp; &#1041;"/></names>
    <judging ${judging}>${testsets}</judging>
    <files><executables><executable><source path="files/gen.cpp" type="cpp.g++17"/></executable></executables></files>
    <assets><checker name="${checker}"><source path="files/check.cpp" type="cpp.g++17"/></checker>${assets}
      <solutions>${solutions}<solution tag="main"><source path="solutions/a.cpp" type="cpp.gcc13-64-winlibs-g++20"/></solution></solutions>
    </assets></problem>`;
  const paths = [
    "files/gen.cpp",
    "files/check.cpp",
    "files/other.cpp",
    "solutions/a.cpp",
    "solutions/b.py",
    "tests/01",
    "tests/01.a",
  ];
  return { "problem.xml": xml, ...Object.fromEntries(paths.map((path) => [path, ""])) };
}

const SAMPLE = '<test method="manual" sample="true"/>';
const ONE = testset("tests", SAMPLE);

test("takes stored tests, generates the others, and loses no test set", async () => {
  const sets =
    testset("pretests", '<test cmd="gen 1"/>') +
    testset("tests", `${SAMPLE}<test cmd="gen &quot;a b&quot; 2" from-file="2"/>`);
  const problem = await problemOf(polygon(sets, { judging: 'input-file="A.in" output-file=""' }));
  expect(problem).toMatchObject({
    names: { ru: "А & Б" },
    limits: { timeMs: 2000, memoryKiB: 262144 },
    io: { input: "A.in", output: undefined },
    scoring: { kind: "pass-fail" },
    reference: { path: "solutions/a.cpp", flags: ["-std=gnu++20"] },
    plan: [
      { name: "sample/01", group: "sample", input: { tidy: true }, answer: { kind: "file" } },
      { name: "secret/02", input: { program: { path: "files/gen.cpp" }, args: ["a b", "2"], pick: "2" } },
      { name: "secret/pretests-01", group: "pretests", validatorArgs: { "*": ["--testset", "pretests"] } },
    ],
  });
  expect(problem.sources.map((source) => relative(problem.root, source))).not.toContain("tests");
});

test("reads groups, points and dependencies", async () => {
  const tests = `<test sample="true" group="1" points="0"/><test cmd="gen" group="1" points="30.0"/>
    <test cmd="gen" group="2" points="50"/><test cmd="gen" group="2" points="20"/>`;
  const groups = `<group name="1" points="30.0" points-policy="complete-group"/>
    <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>`;
  const problem = await problemOf(
    polygon(testset("tests", tests, groups) + testset("again", '<test cmd="gen" points="9"/>')),
  );
  expect(problem.groups).toMatchObject([
    { name: "sample", points: 0 },
    { name: "1", points: 30, aggregation: "min", includes: ["sample/01"] },
    { name: "2", points: 70, aggregation: "sum", dependsOn: ["1"] },
    { name: "again", points: 0 },
  ]);
  expect(problem.plan.map(({ points }) => points)).toEqual([undefined, undefined, 50, 20, 0]);
});

test.each([
  ["std::ncmp.cpp", "", { kind: "builtin", comparison: { by: "tokens" } }],
  ["std::nyesno.cpp", "", { comparison: { ignoreCase: true } }],
  ["std::rcmp6.cpp", "", { kind: "program", convention: "testlib" }],
  ["std::wcmp.cpp", '<interactor><source path="files/other.cpp"/></interactor>', { kind: "program" }],
])("replaces %s only where a built-in gives the same verdicts %s", async (checker, assets, expected) => {
  expect((await problemOf(polygon(ONE, { checker, assets }))).checker).toMatchObject(expected);
});

test("turns tags into expectations, and skips a solution that is missing", async () => {
  const solution = (tag: string, path: string) =>
    `<solution tag="${tag}"><source path="solutions/${path}"/></solution>`;
  const solutions =
    solution("time-limit-exceeded-or-accepted", "b.py") +
    solution("wrong-answer", "b.py") +
    solution("do-not-run", "b.py") +
    solution("accepted", "gone.kt");
  const reading = await readPackage(writePackage(polygon(ONE, { solutions })));
  expect(described(reading)).toEqual([expect.stringMatching(/^missing-file problem.xml .*gone.kt/)]);
  expect(reading.problem?.solutions.map(({ expectations }) => expectations[0])).toMatchObject([
    { permitted: ["AC"] },
    { permitted: ["AC", "TLE"] },
    { required: ["WA"] },
  ]);
});

test.each<[FixtureFiles, RegExp]>([
  [polygon(ONE, { judging: 'run-count="2"' }), /^unsupported .*twice, but has no interactor/],
  [polygon(ONE, { judging: 'run-count="3"' }), /^unsupported .*run-count is 3/],
  [polygon(ONE + testset("big", '<test cmd="gen"/>', "", 5000)), /^unsupported .*different limits/],
  [polygon(testset("tests", SAMPLE + SAMPLE)), /^missing-file .*tests\/02/],
  [polygon(testset("tests", `${SAMPLE}<test cmd="gem 1"/>`)), /did you mean gen\?/],
  [{ ...polygon(testset("..", SAMPLE)), "../01": "canary" }, /^outside-package/],
  [polygon(ONE, { judging: 'output-file="../x"' }), /not a plain file name/],
  [{ "problem.xml": "<problem>\n<names>\n</problem>" }, /^xml-syntax problem.xml:3/],
  [{ "problem.xml": '<!DOCTYPE p [<!ENTITY a "b">]><problem/>' }, /DOCTYPE/],
  [{ "problem.xml": `${"<a>".repeat(5000)}${"</a>".repeat(5000)}` }, /^xml-syntax .*nested/],
])("refuses a faulty package, case %#", async (files, fault) => {
  expect((await faultsOf(files))[0]).toMatch(fault);
});

test.each([
  ['<test points="5"/>', "", { points: "absolute", extraCredit: true }],
  ['<test points="5"/>', 'treat-points-from-checker-as-percent="true"', { points: "percent" }],
  [SAMPLE, "", { points: "none" }],
])("takes the scale of points from problem.xml: %s %s", async (tests, judging, rules) => {
  expect((await problemOf(polygon(testset("tests", tests), { judging, checker: "" }))).checker).toMatchObject(rules);
});

test.each([
  ['<test group="1"/>', true],
  ["<test/>", false],
])("offers a checker the group only where tests have one: %s", async (tests, isOffered) => {
  const { checker } = await problemOf(polygon(testset("tests", tests), { checker: "" }));
  expect("groupMark" in checker).toBe(isOffered);
});
