import { relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Memo, readPackage } from "../read.ts";
import { described, type FixtureFiles, faultsOf, problemOf, writePackage } from "../testing/packages.ts";
import { checkConfig } from "./check-config.ts";
import { problemJsonSchema } from "./json-schema.ts";

const HEAD = "name: Sum\nlimits: { time: 1 s, memory: 64 MB }\nreference: solutions/reference.cpp\n";
const ONE_TEST = "tests:\n  sample: [{ input: 1 }]\n";

function native(yaml: string, files: FixtureFiles = {}): FixtureFiles {
  return { "problem.yaml": HEAD + yaml, "solutions/reference.cpp": "", "generators/random.py": "", ...files };
}

describe("the plan", () => {
  const PLAN = `constants: { max_n: 9 }
groups:
  small: { constants: { max_n: 3 } }
tests:
  sample:
    - input: "1 2"
  small:
    - generate: random.py --n {{max_n}} {{seed}}
      count: 2
    - { name: big, generate: "random.py {{ seed }}" }
  secret:
    - generate: random.py --n {{max_n}} {{seed}}
`;
  const identities = async (yaml: string) =>
    (await problemOf(native(yaml))).plan.map(
      ({ name, input }) => `${name} ${input.kind === "generate" ? input.args : ""}`,
    );

  test("keeps its names and seeds in every release", async () => {
    expect(await identities(PLAN)).toMatchInlineSnapshot(`
      [
        "sample/input-d5e89ae8 ",
        "secret/small-random-ee64921a-1 --n,3,35104385",
        "secret/small-random-ee64921a-2 --n,3,2013783115",
        "secret/small-big 861283701",
        "secret/random-ee64921a --n,9,1767115536",
      ]
    `);
  });

  test("changes no test when an entry, a comment or a repeat is added", async () => {
    const edited = PLAN.replace("  small:\n", "  small:\n    - input: 5 # new\n").replace(
      "count: 2",
      "count: 3\n      description: x",
    );
    expect(await identities(edited)).toEqual(expect.arrayContaining(await identities(PLAN)));
  });

  test("keeps an entry's seeds under another group and name, given the old ones as its seed", async () => {
    const moved = PLAN.replaceAll("small:", "tiny:")
      .replace("count: 2", "count: 2\n      seed: small/random-ee64921a")
      .replace("name: big,", "name: huge, seed: small/big,");
    expect((await identities(moved)).slice(1, 4)).toEqual([
      "secret/tiny-random-ee64921a-1 --n,3,35104385",
      "secret/tiny-random-ee64921a-2 --n,3,2013783115",
      "secret/tiny-huge 861283701",
    ]);
  });

  test("keeps identical entries apart when one with a seed moves", async () => {
    const entry = "    - generate: random.py {{seed}}\n";
    const before = await identities(`tests:\n  secret:\n${entry}${entry}`);
    for (const [index, identity] of before.entries()) {
      const after = await identities(`tests:\n  secret:\n${entry}      seed: ${identity.split(" ")[0]}\n${entry}`);
      expect(after).toEqual([identity, before[1 - index]]);
    }
  });

  test("counts up from a seed that is a number", async () => {
    const yaml = 'tests: { a: [{ name: x, generate: "random.py {{seed}}", seed: 0, count: 2 }] }';
    expect(await identities(yaml)).toEqual(["secret/a-x-1 0", "secret/a-x-2 1"]);
  });

  test("gives identical entries their own names and seeds", async () => {
    const [first, second] = await identities(`tests:\n  secret:\n${"    - generate: random.py {{seed}}\n".repeat(2)}`);
    expect(first?.split(" ").filter((part) => second?.includes(part))).toEqual([]);
  });

  test("keeps numbered groups in the order written", async () => {
    const { groups } = await problemOf(native("tests: { sample: [{input: 0}], 2: [{input: 2}], 1: [{input: 1}] }"));
    expect(groups.map(({ name }) => name)).toEqual(["sample", "2", "1"]);
  });

  test("takes files in natural order, with the answers beside them, and hides them from compilers", async () => {
    const files = {
      "generators/hand/10.in": "",
      "generators/hand/2.IN": "",
      "generators/hand/2.Out": "",
      "lib/a.h": "",
    };
    const problem = await problemOf(
      native("tests:\n  secret:\n    - files: generators/hand/*.in", {
        ...files,
        "tests/x": "",
        peek: { link: "tests" },
      }),
    );
    expect(problem.plan.map(({ name, answer }) => [name, answer?.kind])).toEqual([
      ["secret/2", "file"],
      ["secret/10", undefined],
    ]);
    expect(problem.sources.map((source) => relative(problem.root, source))).toEqual([
      "generators/random.py",
      "lib",
      "problem.yaml",
      "solutions",
    ]);
  });

  test("keeps inline numbers as typed", async () => {
    const { plan } = await problemOf(native("tests:\n  sample: [{ input: 007, answer: 1.50 }]"));
    expect(plan).toMatchObject([{ input: { text: "007" }, answer: { text: "1.50" } }]);
  });

  test("sums the points of tests", async () => {
    const { groups, scoring } = await problemOf(native("tests:\n  a: [{ generate: random.py, count: 4, points: 5 }]"));
    expect([groups[0], scoring]).toMatchObject([{ points: 20, aggregation: "sum" }, { kind: "subtasks" }]);
  });
});

test.each([
  ["1000000000000000000", 10n ** 18n],
  ["1e18", 10n ** 18n],
  ["10^18 + 1", 10n ** 18n + 1n],
  ["-2**63", -(2n ** 63n)],
  ["2*10^5", 200_000],
  ["2.5e5", 250_000],
  ["200_000", 200_000],
  ["1e9+7", 1_000_000_007],
  ["1e-6", 1e-6],
  ["0.5", 0.5],
  ["01", "01"],
  ["1-5", "1-5"],
  ['"100"', "100"],
])("reads the constant %s", async (written, value) => {
  expect((await problemOf(native(`constants:\n  c: ${written}\n${ONE_TEST}`))).constants).toEqual({ c: value });
});

test("reads a file with a BOM and CRLF, and a cached one, as the clean one", async () => {
  const yaml = "constants: { big: 1e18 }\ntests:\n  sample:\n    - input: |\n        1\n        2\n";
  const saved = `\uFEFF${HEAD}${yaml}`.replaceAll("\n", "\r\n");
  const throughJson: Memo = async (_key, compute) => JSON.parse(JSON.stringify(await compute()));
  const { problem } = await readPackage(writePackage(native("", { "problem.yaml": saved })), { memo: throughJson });
  const { plan, constants, names } = await problemOf(native(yaml));
  expect(problem).toMatchObject({ plan, constants, names });
});

test("gives solutions their expectations, and leaves stray files alone", async () => {
  const { solutions, oracle } = await problemOf(
    native(
      `oracle: solutions/oracle.py
programs:
  solutions/accepted/*.py: { expect: ac or TLE }
  solutions/brute.cpp: { expect: { sample: TLE }, score: 20..40, flags: -O0 -g }
${ONE_TEST}`,
      Object.fromEntries(
        [
          "oracle.py",
          "brute.cpp",
          "accepted/close.py",
          "wrong_answer/multi/main.cpp",
          "accepted/README.md",
          "accepted/a.cpp~",
          "accepted/lib.h",
          "accepted/.DS_Store",
          "accepted/a",
        ].map((path) => [`solutions/${path}`, ""]),
      ),
    ),
  );
  expect(oracle).toMatchObject({ program: { path: "solutions/oracle.py" }, timeMs: 10_000 });
  expect(solutions).toMatchObject([
    { program: { path: "solutions/reference.cpp" }, expectations: [{ permitted: ["AC"] }] },
    { program: { path: "solutions/accepted/close.py" }, expectations: [{ permitted: ["AC", "TLE"] }] },
    {
      program: { path: "solutions/wrong_answer/multi" },
      expectations: [{ permitted: ["AC", "WA"], required: ["WA"] }],
    },
    { program: { flags: ["-O0", "-g"] }, expectations: [{ scope: "sample", required: ["TLE"] }, { score: [20, 40] }] },
  ]);
  expect(solutions[1]?.expectations[0]?.required).toBeUndefined();
});

test("warns of solutions that would never run", async () => {
  const files = native(ONE_TEST, { "solutions/wrong_answers/a.cpp": "", "solutions/b.cpp": "" });
  expect(described(await readPackage(writePackage(files)))).toEqual([
    expect.stringMatching(/^undeclared-solution solutions\/b.cpp no verdict is declared/),
    expect.stringMatching(/^undeclared-solution solutions\/wrong_answers .*did you mean wrong_answer\?/),
  ]);
});

test("gives validators each group's constants", async () => {
  const problem = await problemOf(
    native(
      `constants: { n: 9 }
groups: { small: { constants: { n: 3 } } }
programs: { validators/v.cpp: { args: "--max {{n}}", convention: ICPC } }
tests: { small: [{ input: 1 }], large: [{ input: 9 }] }`,
      {
        "validators/v.cpp": "",
        "validators/invalid/small/four.in": "4",
        "validators/invalid/small/four.reason": "above 3\r\n",
      },
    ),
  );
  expect(problem.validators).toMatchObject([{ convention: "icpc", args: [] }]);
  expect(problem.plan.map((each) => each.validatorArgs?.["validators/v.cpp"]?.[1])).toEqual(["3", "9"]);
  expect(problem.invalidExamples).toMatchObject([
    { group: "small", reason: "above 3", validatorArgs: { "validators/v.cpp": ["--max", "3"] } },
  ]);
});

test("tells testlib validators the test set and group, after their own arguments", async () => {
  const { validators, plan, groups, invalidExamples } = await problemOf(
    native(
      `constants: { n: 9 }
groups: { small: { constants: { n: 3 } }, all: { include: small } }
programs:
  validators/b.py: { args: "{{n}}" }
  validators/c.cpp: { args: --group 1 }
  validators/d.py: { convention: icpc }
tests: { small: [{ input: 1 }] }`,
      Object.fromEntries(["a.cpp", "b.py", "c.cpp", "d.py", "invalid/x.in"].map((name) => [`validators/${name}`, ""])),
    ),
  );
  const calls = (item?: { validatorArgs?: Record<string, string[]> }) =>
    validators.map(({ args, program }) => [...args, ...(item?.validatorArgs?.[program.path] ?? [])].join(" "));
  const stated = "--group 1 --testset tests";
  expect([plan[0], groups[1], invalidExamples[0]].map(calls)).toEqual([
    ["--testset tests --group small", "3 --testset tests --group small", stated, ""],
    ["--testset tests --group all", "9 --testset tests --group all", stated, ""],
    ["--testset tests", "9 --testset tests", stated, ""],
  ]);
});

test.each([
  ["float", true],
  ["{ relative: 1e-9 }", true],
  ["{ absolute: 0 }", true],
  ["{ float: 1e-9, exact_integers: false }", false],
])("under checker: %s, integers must be equal: %s", async (checker, exactIntegers) => {
  const problem = await problemOf(native(`checker: ${checker}\n${ONE_TEST}`));
  expect(problem.checker).toMatchObject({ comparison: { exactIntegers } });
});

test("lets a later key of programs turn a setting off", async () => {
  const programs = '{ "checker/*": { extra_credit: true, points: percent }, checker/c.py: { extra_credit: false } }';
  const files = native(`checker: c.py\nprograms: ${programs}\n${ONE_TEST}`, { "checker/c.py": "" });
  expect((await problemOf(files)).checker).toMatchObject({ extraCredit: false, points: "percent" });
});

test.each([
  ["tests:\n  a:\n    - { input: 1, seed: 2 }", /^invalid-entry problem.yaml:6 seed goes with generate/],
  ["tests:\n  a:\n    - { generate: random.py, seed: 2147483648 }", /^invalid-value problem.yaml:6 .*a seed is/],
  ["tests:\n  a:\n    - { generate: random.py, seed: a/../b }", /^invalid-value problem.yaml:6 .*a seed is/],
  [`cheker: tokens\n${ONE_TEST}`, /^unknown-key problem.yaml:4 .*did you mean checker\?/],
  ["tests:\n  a:\n    - input: 1\n      anwser: 2", /^unknown-key problem.yaml:7 .*did you mean answer\?/],
  [
    `oracle: { path: a.py, time: 5 sek }\n${ONE_TEST}`,
    /^invalid-value problem.yaml:4 oracle.time: .*did you mean 5 s\?/,
  ],
  [`oracle: { path: a.py, time: 1000 }\n${ONE_TEST}`, /^invalid-value problem.yaml:4 .*no unit means seconds/],
  [
    `oracle: solutions/refrence.cpp\n${ONE_TEST}`,
    /^missing-file problem.yaml:4 .*did you mean solutions\/reference.cpp\?/,
  ],
  [`oracle: reference.cpp\n${ONE_TEST}`, /^missing-file problem.yaml:4 .*did you mean solutions\/reference.cpp\?/],
  [`checker: float 0.001\n${ONE_TEST}`, /^invalid-value problem.yaml:4 .*as \{ float: 0.001 \}/],
  [`checker: token\n${ONE_TEST}`, /^invalid-value problem.yaml:4 .*did you mean tokens\?/],
  [`checker: { flaot: 1e-6 }\n${ONE_TEST}`, /^unknown-key problem.yaml:4 .*did you mean float\?/],
  [`checker: [tokens]\n${ONE_TEST}`, /^invalid-value problem.yaml:4 checker: expected .*found a list/],
  [`programs: { "solutions/*": { expect: TEL } }\n${ONE_TEST}`, /^invalid-value problem.yaml:4 .*"TEL" is not AC/],
  ["tests:\n  a:\n    - generate: randon.py", /^missing-file problem.yaml:6 .*did you mean random.py\?/],
  ["tests:\n  a:\n    - generate: random.py {{sead}}", /^unknown-constant problem.yaml:6 .*did you mean seed\?/],
  ["tests:\n  a:\n    - { generate: random.py {{seed}} }", /^yaml-syntax problem.yaml:6 .*put quotes around/],
  ["tests:\n  a:\n    - { input: 1, count: 2 }", /^invalid-entry problem.yaml:6 count goes with generate/],
  ["tests:\n  a:\n    - { input: 1, name: ../x }", /^invalid-value problem.yaml:6 .*a name holds only/],
  ["tests:\n  a:\n    - { input: 1, name: x }\n    - { input: 2, name: X }", /^name-clash problem.yaml:7 .*line 6/],
  ["tests:\n  a:\n    - files: generators/*.in", /^missing-file problem.yaml:6 no file matches/],
  ["tests: { a: [{ input: 1 }] }\ngroups: { a: { depends_on: a } }", /^group-cycle problem.yaml:5 .*a → a/],
  [`${ONE_TEST}groups: { sampel: { points: 1 } }`, /^unknown-group problem.yaml:6 .*did you mean sample\?/],
  [`${ONE_TEST}constants:\n  n: 200,000`, /^invalid-value problem.yaml:7 .*write 200_000/],
  [`${ONE_TEST}name: Again`, /^duplicate-key problem.yaml:6/],
  ["tests:\n\ta: []", /^yaml-syntax problem.yaml:5 .*tab/],
  [`checker：tokens\n${ONE_TEST}`, /^yaml-syntax problem.yaml:4 a full-width colon/],
  ["", /^missing-key problem.yaml:1 tests is required/],
  ["tests: { a: [] }", /^no-tests problem.yaml:4/],
  [`x: ${"[".repeat(5000)}${"]".repeat(5000)}`, /^too-large problem.yaml:4 values nest more than 32 deep/],
  [`x:\n${"- ".repeat(5000)}1`, /^too-large problem.yaml:5 values nest/],
  [`${ONE_TEST}---\nx: 1`, /^yaml-syntax problem.yaml:6 a second document/],
  ["x: &a [*a]", /^too-large problem.yaml:4/],
  [
    "tests:\n  a:\n    - input: 1\n    - { generate: random.py, count: 100000 }",
    /^too-large problem.yaml:7 .*100000 tests/,
  ],
])("names the fault, case %#", async (yaml, fault) => {
  expect((await faultsOf(native(yaml)))[0]).toMatch(fault);
});

test("needs a reference only for a test with no answer", async () => {
  const head = "name: 2048\nlimits: { time: 1, memory: 64m }\n";
  expect((await problemOf({ "problem.yaml": `${head}tests: { a: [{ input: 1, answer: 2 }] }` })).names).toEqual({
    "": "2048",
  });
  expect(await faultsOf({ "problem.yaml": head + ONE_TEST })).toEqual([
    expect.stringContaining("reference is required"),
  ]);
});

test.each<[string, FixtureFiles]>([
  ["../canary.in", {}],
  ["../*.in", {}],
  ["generators/*.in", { "generators/a.in": { link: "../../canary.in" } }],
  ["up/canary.in", { up: { link: ".." } }],
  ["generators/a.in", { "generators/a.in": "", "generators/a.ans": { link: "../../canary.in" } }],
  [
    "generators/a.in",
    {
      "generators/a.in": "",
      "solutions/accepted/p/a.c": "",
      "solutions/accepted/p/b.h": { link: "../../../../canary.in" },
    },
  ],
])("reads nothing outside the package: %s %j", async (pattern, files) => {
  const faults = await faultsOf(
    native(`tests:\n  a:\n    - files: ${pattern}`, { "../canary.in": "secret", ...files }),
  );
  expect(faults[0]).toMatch(/^outside-package/);
});

test("answers any damage to the file with settings or a diagnostic", () => {
  const text = `${HEAD}checker: { float: 1e-9 }\ngroups: { a: &g { points: 1 }, b: *g }\ntests:\n  a:\n    - generate: x "y z"\n`;
  const junk = fc.string({ unit: fc.constantFrom(..."{}[]:,-&*!|>'\"#\n \t?<a1："), maxLength: 4 });
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(12), junk, (at, cut, inserted) => {
      const { settings, diagnostics } = checkConfig(
        text.slice(0, at) + inserted + text.slice(at + cut),
        "problem.yaml",
      );
      expect(diagnostics.length === 0).toBe(settings !== undefined);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("describes every key to editors", () => {
  const { properties, required } = problemJsonSchema() as { properties: Record<string, object>; required: string[] };
  expect(required).toEqual(["name", "limits", "tests"]);
  for (const property of Object.values(properties)) expect(property).toHaveProperty("description");
  expect(properties.limits).toMatchObject({ properties: { time: { type: expect.arrayContaining(["number"]) } } });
});

test("refuses a definition that is not the default export, since it would accept everything", async () => {
  const checking = (source: string) => native(`checker: checker/c.ts\n${ONE_TEST}`, { "checker/c.ts": source });
  const named = 'import { defineChecker } from "ojpack";\nconst check = defineChecker(() => false);\n';
  for (const source of [
    named,
    named.replace("const check = ", ""),
    named.replace("const", "  let"),
    `${named}// export default check;`,
    `${named}/*\nexport default check;\n*/`,
  ]) {
    expect(await faultsOf(checking(source))).toEqual([
      expect.stringMatching(/^no-default-export checker\/c.ts .*"export default defineChecker/),
    ]);
  }
  for (const source of [
    `${named}export default check;`,
    `${named}export { check as default };`,
    "process.exit(1);",
    "function defineChecker(f) {}\nvar check = defineChecker(run);",
    `/*\n${named}*/`,
    `${named}const tick = /[\`"]/; export default check;`,
  ]) {
    expect((await problemOf(checking(source))).checker.kind).toBe("program");
  }
});

test("warns of a group's constant that misses the problem's by its spelling", async () => {
  const yaml = `constants: { max_n: 9 }\ngroups: { sample: { constants: { maxN: 3, max_m: 3 } } }\n${ONE_TEST}`;
  expect(described(await readPackage(writePackage(native(yaml))))).toEqual([
    expect.stringMatching(/^misspelt-constant problem.yaml:5 maxN .*did you mean max_n\?/),
  ]);
});
