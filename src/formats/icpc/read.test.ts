import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import type { Problem } from "../../model/problem.ts";
import { isPackage, readPackage } from "../read.ts";
import { described, type FixtureFiles, faultsOf, problemOf, writePackage } from "../testing/packages.ts";

const CURRENT = "problem_format_version: 2025-09\nname: Sum\n";

function cases(...names: string[]): FixtureFiles {
  return Object.fromEntries(
    names.flatMap((name) => [`data/${name}.in`, `data/${name}.ans`].map((path) => [path, "1\n"])),
  );
}

function icpc(yaml: string, files: FixtureFiles = {}): FixtureFiles {
  return { "problem.yaml": yaml, ...cases("sample/1", "secret/a/1"), "submissions/accepted/a.cpp": "", ...files };
}

function expectationsOf({ solutions }: Problem, path: string) {
  return solutions.find(({ program }) => program.path === `submissions/${path}`)?.expectations;
}

test("reads a legacy package with no problem.yaml, naming it by its statement", async () => {
  const { "problem.yaml": _, ...files } = icpc("", { "problem_statement/problem.sv.tex": "\\problemname{Summa}\n" });
  expect(isPackage(writePackage(files))).toBe(true);
  const problem = await problemOf(files);
  expect(problem).toMatchObject({
    format: "icpc-legacy",
    names: { sv: "Summa" },
    derivedTime: { multiplier: 5, resolutionMs: 1000 },
    checker: { comparison: { by: "tokens", ignoreCase: true } },
    reference: { path: "submissions/accepted/a.cpp" },
    plan: [
      { name: "sample/1", group: "sample", input: { tidy: false } },
      { name: "secret/a/1", group: "secret" },
    ],
  });
  expect(problem.sources.map((source) => relative(problem.root, source))).toEqual(["problem_statement", "submissions"]);
});

test.each<[string, FixtureFiles, number]>([
  [`${CURRENT}limits: { time_limit: 1.5 }`, { ".timelimit": "9" }, 1500],
  ["", { "domjudge-problem.ini": "name='x'\r\ntimelimit = '2.5'\r\n" }, 2500],
  ["", { ".timelimit": "3\n" }, 3000],
])("takes a stated time limit, case %#", async (yaml, files, timeMs) => {
  const { limits, derivedTime } = await problemOf(icpc(yaml, files));
  expect([limits.timeMs, derivedTime]).toEqual([timeMs, undefined]);
});

test("gives each version's folders its own meaning", async () => {
  const files = { "submissions/time_limit_exceeded/t.py": "", "submissions/wrong_answer/w.py": "" };
  const [legacy, current] = [await problemOf(icpc("", files)), await problemOf(icpc(CURRENT, files))];
  expect(expectationsOf(legacy, "time_limit_exceeded/t.py")?.[0]?.permitted).toContain("WA");
  expect(expectationsOf(current, "time_limit_exceeded/t.py")).toMatchObject([
    { permitted: ["AC", "TLE", "OLE"], required: ["TLE", "OLE"] },
  ]);
  expect(legacy.solutions.map((each) => each.setsTimeLimit)).toEqual([true, false, false]);
  expect(current.solutions.map((each) => each.setsTimeLimit)).toEqual([true, true, false]);
});

test("lets submissions.yaml replace a folder's meaning, or add to it", async () => {
  const rules = `time_limit_exceeded: { permitted: [AC, TLE, RTE] }
"*/{t,u}.py":
  language: python3
  secret/a: { permitted: [AC] }
mixed: { score: [1, 2] }
`;
  const files = {
    "submissions/submissions.yaml": rules,
    "submissions/time_limit_exceeded/t.py": "",
    "submissions/mixed/m.c": "",
  };
  const problem = await problemOf(icpc(CURRENT, files));
  const expectations = expectationsOf(problem, "time_limit_exceeded/t.py");
  expect(expectations?.[0]).toMatchObject({ permitted: ["AC", "TLE", "OLE", "RE", "MLE"], required: ["TLE", "OLE"] });
  expect(expectations?.at(-1)).toMatchObject({
    scope: "secret/a",
    permitted: ["AC"],
    declaredBy: "submissions.yaml, line 2",
  });
  expect(problem.solutions[1]?.program.language).toBe("python");
  expect(expectationsOf(problem, "mixed/m.c")).toMatchObject([{ score: [1, 2] }]);
});

test("passes flags down the folders, to the validators that they name", async () => {
  const { plan, validators } = await problemOf(
    icpc(CURRENT, {
      ...cases("secret/a/2"),
      "data/secret/test_group.yaml":
        "output_validator_args: [float_tolerance, 1e-6]\ninput_validator_args: { v: [--max, 5] }",
      "data/secret/a/2.yaml": "output_validator_args: [case_sensitive]\ndescription: words",
      "input_validators/v.py": "",
      "input_validators/w/main.cpp": "",
    }),
  );
  expect(plan.map(({ comparison }) => comparison)).toEqual([
    { by: "tokens", ignoreCase: true },
    { by: "tokens", ignoreCase: true, absolute: 1e-6, relative: 1e-6 },
    { by: "tokens", ignoreCase: false },
  ]);
  expect(plan[2]?.description).toBe("words");
  expect(plan[2]?.validatorArgs).toEqual({ "input_validators/v.py": ["--max", "5"] });
  expect(validators).toMatchObject([{ convention: "icpc" }, { program: { path: "input_validators/w" }, args: [] }]);
});

test.each<[string, string[], object]>([
  [
    "validation: custom\nvalidator_flags: a b",
    ["output_validators/v/v.cc"],
    { checker: { program: { path: "output_validators/v" }, args: ["a", "b"] } },
  ],
  [
    "validation: custom interactive",
    ["output_validators/v.py"],
    { interactor: { convention: "icpc" }, checker: { kind: "builtin" } },
  ],
  [CURRENT, ["output_validator/v.cc", "output_validator/v.h"], { checker: { program: { path: "output_validator" } } }],
  ["problem_format_version: 2023-07-draft", ["output_validators/v.cc"], { checker: { kind: "program" } }],
])("finds the output validator, case %#", async (yaml, paths, expected) => {
  expect(await problemOf(icpc(yaml, Object.fromEntries(paths.map((path) => [path, ""]))))).toMatchObject(expected);
});

describe("scoring", () => {
  test("builds the legacy tree, with inherited settings and linked tests", async () => {
    const problem = await problemOf(
      icpc("type: scoring", {
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
        "data/secret/a/testdata.yaml": "accept_score: 40\nrange: 0 40\ngrader_flags: min",
        "data/secret/a/0.in": { link: "../../sample/1.in" },
        "data/secret/a/0.ans": { link: "../../sample/1.ans" },
        "submissions/partially_accepted/p.py": "#!/usr/bin/env python2\n",
        "include/python3/main.py": "",
      }),
    );
    const group = {
      name: "secret/a",
      children: ["secret/a/0", "secret/a/1"],
      acceptScore: 40,
      range: [0, 40],
      onReject: "continue",
    };
    expect(problem.scoring).toMatchObject({
      tree: { name: "", range: [-Infinity, Infinity], children: [{}, { children: [group] }] },
    });
    expect(problem.plan[1]).toMatchObject({
      group: "secret/a",
      input: { location: `${problem.root}/data/sample/1.in` },
    });
    expect(problem.solutions[1]).toMatchObject({
      program: { language: "python2" },
      expectations: [{ imperfect: true }],
    });
    expect(Object.keys(problem.solutionIncludes)).toEqual(["python"]);
  });

  test("reads 2025-09 groups as subtasks", async () => {
    const { groups, plan } = await problemOf(
      icpc(`${CURRENT}type: scoring\nconstants: { rest: 70 }`, {
        ...cases("secret/b/deep/1"),
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": "max_score: {{rest}}\nscore_aggregation: sum\nrequire_pass: secret/a",
      }),
    );
    expect(groups).toMatchObject([
      { name: "sample", points: 0 },
      { name: "secret/a", points: 30, aggregation: "all" },
      { name: "secret/b", points: 70, aggregation: "sum", dependsOn: ["secret/a"] },
    ]);
    expect(plan.at(-1)?.group).toBe("secret/b");
  });
});

test("takes keys left empty, and samples that are only shown", async () => {
  const yaml = "name:\nlimits:\n  # time_multiplier: 2\nvalidation: default\nvalidator_flags:\nconstants:\n";
  const files = { "data/testdata.yaml": "# nothing\n", "data/sample/2.interaction": "", "data/sample/2.ans": "" };
  expect((await problemOf(icpc(yaml, files))).plan.map(({ name }) => name)).toEqual(["sample/1", "secret/a/1"]);
});

test("names and skips what verdicts do not depend on", async () => {
  const reading = await readPackage(
    writePackage(
      icpc("validator_flag: x", {
        "../shared.h": "",
        "input_validators/a.ctd": "\nFLOAT(0, 1)",
        "input_validators/v/v.cpp": "",
        "input_validators/v/shared.h": { link: "../../../shared.h" },
        "data/invalid_input/1.in": "",
        "submissions/accepted/a.out": "",
        "submissions/runtime_error/r.cpp": "",
      }),
    ),
  );
  expect(reading.problem).toMatchObject({ validators: [], invalidExamples: [], solutions: [{}] });
  expect(described(reading)).toEqual([
    expect.stringMatching(/^unknown-key problem.yaml:1 .*did you mean validator_flags\?/),
    expect.stringMatching(/^skipped-program submissions\/accepted\/a.out/),
    expect.stringMatching(/^undeclared-solution submissions\/runtime_error .*did you mean run_time_error\?/),
    expect.stringMatching(/^skipped-program input_validators\/a.ctd:2 .*cannot read FLOAT/),
    expect.stringMatching(/^outside-package input_validators\/v\/shared.h/),
    expect.stringMatching(/^skipped-program input_validators\/v /),
  ]);
});

test.each<[string, FixtureFiles, RegExp]>([
  [`${CURRENT}type: [pass-fail, multi-pass]`, {}, /^missing-file problem.yaml there is no output validator/],
  [`${CURRENT}type: [submit-answer, multi-pass]`, {}, /^invalid-value problem.yaml:3 a submit-answer problem cannot/],
  ["problem_format_version: 2031-01", {}, /^unsupported problem.yaml:1 format version 2031-01/],
  [CURRENT, { "data/secret/a/1.yaml": "args: [x]" }, /^unsupported data\/secret\/a\/1.yaml .*args/],
  [CURRENT, { "data/secret/a/1.files/x": "" }, /^unsupported data\/secret\/a\/1.files/],
  ["validation: custom", {}, /^missing-file problem.yaml there is no output validator/],
  [CURRENT, { "output_validator/check": "" }, /^unsupported output_validator\/check .*no source/],
  [CURRENT, { "output_validator/check.cpp": { link: "gone" } }, /^broken-link output_validator\/check.cpp/],
  ["", { "data/secret/2.in": { link: "gone" } }, /^broken-link data\/secret\/2.in/],
  ["", { "domjudge-problem.ini": "special_compare = 'float'" }, /^unsupported domjudge-problem.ini .*names float/],
  ["validator_flags: float_tolerence 1e-6", {}, /did you mean float_tolerance\?/],
  ["", { "data/secret/2.in": "" }, /^missing-file data\/secret\/2.in its answer/],
  ["", { "data/secret/2.ans": "" }, /^missing-file data\/secret\/2.ans its input/],
  ["", { "../canary": "", "data/secret/2.in": { link: "../../../canary" } }, /^outside-package data\/secret\/2.in/],
  ["", { "../canary": "", "include/cpp/x.h": { link: "../../../canary" } }, /^outside-package include\/cpp\/x.h/],
  ["", { "data/secret/x": { link: "." }, "data/secret/y": { link: "." } }, /^too-large .*a loop/],
])("refuses what would get wrong verdicts, case %#", async (yaml, files, fault) => {
  expect((await faultsOf(icpc(yaml, files)))[0]).toMatch(fault);
});

test.each([
  ["", undefined, false, [/may not start processes.*--start-processes/]],
  ["", true, true, []],
  ["validation: custom interactive", undefined, true, [/may start processes.*--no-start-processes/]],
  ["validation: custom interactive", false, false, []],
])("with %j and the option %s, included code may start processes: %s", async (yaml, startProcesses, may, said) => {
  const files = { "include/c/x.c": "pid_t child = fork();", ...(yaml && { "output_validators/v/v.c": "" }) };
  const reading = await readPackage(writePackage(icpc(yaml, files)), { startProcesses });
  expect(reading.problem?.solutionIncludes.c?.startsProcesses).toBe(may);
  expect(described(reading)).toEqual(said.map((words) => expect.stringMatching(words)));
});

test("says that it took a program for Python 2, and never takes a C++ program for it", async () => {
  const files = {
    "submissions/accepted/old.py": "print 1",
    "output_validator/check.cpp": "",
    "output_validator/plot.py": "print 1",
  };
  const reading = await readPackage(writePackage(icpc(CURRENT, files)));
  expect(described(reading)).toEqual([expect.stringMatching(/^assumed-python2 submissions\/accepted\/old.py/)]);
  expect(reading.problem?.solutions[1]?.program.language).toBe("python2");
  expect(reading.problem?.checker).toHaveProperty("program", {
    path: "output_validator",
    location: expect.any(String),
  });
});
