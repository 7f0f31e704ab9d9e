import { describe, expect, test } from "vitest";
import { readPackage } from "./read.ts";
import { described, type FixtureFiles, faultsOf, problemOf, writePackage } from "./testing/packages.ts";

const HEAD = "name: Sum\nlimits: { time: 1, memory: 64 }\nchecker: checker/c\n";
const NATIVE: FixtureFiles = {
  "problem.yaml": `${HEAD}tests: { secret: [{ files: generators/manual/*.in }] }`,
  "generators/manual/1.in": "",
  "generators/manual/1.ans": "",
  "checker/c/check.cpp": "",
  "solutions/accepted/a.cpp": "",
  "solutions/accepted/many/Main.java": "",
  "validators/v.py": "",
};
const ICPC: FixtureFiles = {
  "problem.yaml": "problem_format_version: 2025-09\nname: Sum\ntype: scoring",
  "data/secret/a/test_group.yaml": "max_score: 100",
  "data/secret/a/1.in": "",
  "data/secret/a/1.ans": "",
  "output_validator/check/check.cpp": "",
  "submissions/accepted/a.cpp": "",
  "submissions/accepted/many/Main.java": "",
  "input_validators/v.py": "",
};
const POLYGON: FixtureFiles = {
  "problem.xml": `<problem short-name="sum"><judging><testset name="tests"><time-limit>1000</time-limit>
    <memory-limit>67108864</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
    <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test/></tests></testset></judging>
    <assets><checker><source path="files/check.cpp"/></checker></assets></problem>`,
  "files/check.cpp": "",
  "tests/01": "",
  "tests/01.a": "",
};

describe("the format", () => {
  test.each([
    ['{ name: Sum, limits: { time: 1, memory: 64 }, "tests": { a: [{ input: 1, answer: 1 }] } }', ICPC, "ojpack"],
    ["  name: Sum\n  limits: { time: 1, memory: 64 }\n  tests: { a: [{ input: 1, answer: 1 }] }", POLYGON, "ojpack"],
    ['{ name: Sum, source: "two\ntests: long" }', { "data/secret/1.in": "", "data/secret/1.ans": "" }, "icpc-legacy"],
    ["name: Sum", POLYGON, "polygon"],
  ])("follows from the keys of %j, however they are laid out", async (yaml, files, format) => {
    expect((await problemOf({ ...files, "problem.yaml": yaml })).format).toBe(format);
  });

  test("is never guessed past a problem.yaml that cannot be read", async () => {
    expect((await faultsOf({ ...POLYGON, "problem.yaml": "tests: [" }))[0]).toMatch(/^yaml-syntax problem.yaml/);
  });

  test("of a Hydro problem follows from its title and testdata/", async () => {
    const files = { "problem.yaml": "title: Sum", "testdata/1.in": "", "testdata/1.out": "" };
    expect((await problemOf(files)).format).toBe("hydro");
  });

  test("of bare tests is one to import", async () => {
    expect((await faultsOf({ "1.in": "" }))[0]).toMatch(/^needs-import/);
  });
});

describe("clutter", () => {
  const names =
    `README README.md .gitkeep a.exe a.o A.class a.pdb a.d a.cpp~ a.cpp.bak a.cpp.old a.cpp.save #a.cpp# Thumbs.db
    __pycache__/a.pyc cmake-build-debug/id.c empty/.gitkeep`.split(/\s+/);
  const CLUTTER: FixtureFiles = {
    ...Object.fromEntries(names.map((name) => [name, ""])),
    "NOTES.md": { link: "gone" },
    "b.exe": { link: "gone" },
    "LICENSE.md": { link: "/" },
  };
  const inEach = (folders: string, files: FixtureFiles): FixtureFiles =>
    Object.fromEntries(
      folders.split(" ").flatMap((folder) => Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file])),
    );
  async function parts(files: FixtureFiles) {
    const reading = await readPackage(writePackage(files));
    const { root = "", solutions, validators, checker, plan, solutionIncludes } = reading.problem ?? {};
    const text = JSON.stringify({ solutions, validators, checker, plan, solutionIncludes }).replaceAll(root, "");
    return { text, said: described(reading).filter((line) => !line.includes("a compiled file is never run")) };
  }

  test.each([
    [
      NATIVE,
      ". solutions solutions/accepted solutions/accepted/many validators validators/invalid checker/c generators/manual statement",
    ],
    [
      ICPC,
      ". submissions submissions/accepted submissions/accepted/many input_validators output_validator output_validator/check data data/secret data/secret/a",
    ],
    [POLYGON, ". files tests solutions"],
  ])("changes nothing in a package, case %#", async (files, folders) => {
    const clean = await parts(files);
    expect(clean.text).toContain("check");
    expect(await parts({ ...files, ...inEach(folders, CLUTTER) })).toEqual({ text: clean.text, said: [] });
  });

  test("alone makes no include, static validator or output validator", async () => {
    const { "output_validator/check/check.cpp": _, ...files } = ICPC;
    const notes = inEach("include include/cpp static_validator output_validator", { "README.md": "", ".gitkeep": "" });
    const { checker, solutionIncludes } = await problemOf({ ...files, ...notes });
    expect([checker.kind, solutionIncludes]).toEqual(["builtin", {}]);
  });

  test("that may be a program is named, and is run once problem.yaml gives it a language", async () => {
    const files = { ...NATIVE, "solutions/accepted/b.zig": "", "solutions/accepted/c.cpp": { link: "gone" } };
    const reading = await readPackage(writePackage(files));
    expect(reading.problem?.solutions).toHaveLength(2);
    expect(described(reading)).toEqual([
      expect.stringMatching(/^skipped-program solutions\/accepted\/b.zig/),
      expect.stringMatching(/^broken-link solutions\/accepted\/c.cpp/),
    ]);
    for (const setting of ["languages: { zig: { extensions: zig } }", "programs: { '**/b.zig': { language: c } }"]) {
      const declared = writePackage({ ...files, "problem.yaml": `${NATIVE["problem.yaml"]}\n${setting}` });
      expect((await readPackage(declared)).problem?.solutions).toHaveLength(3);
    }
  });
});
