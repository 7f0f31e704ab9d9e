import { describe, expect, test } from "vitest";
import { lacks, openBench, ready } from "../testing/bench.ts";

const { newPackage, run, outputOf } = openBench();

const LIBRARY = { "lib/shared.py": "from inner import N", "lib/inner.py": "N = 1" };
const using = (setup: string) => `import os, pathlib, sys\n${setup}\nimport shared\nprint(shared.N)`;

describe.skipIf(lacks("python"))("a folder added to sys.path", () => {
  test.each([
    ["solutions/a.py", 'sys.path.append("../lib")'],
    ["solutions/accepted/a.py", 'sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "..", "lib"))'],
    ["checker/a.py", 'LIB = pathlib.Path(__file__).resolve().parents[1] / "lib"\nsys.path += [str(LIB)]'],
  ])("serves %s, which notices an edit", async (path, setup) => {
    const { compile, write } = newPackage({ ...LIBRARY, [path]: using(setup) });
    expect(await outputOf(await compile(path, "solution"))).toBe("1");
    write({ "lib/inner.py": "N = 2" });
    expect(await outputOf(await compile(path, "solution"))).toBe("2");
  });

  test.each([
    ["insert(0, '../lib')", "1"],
    ["append('../lib')", "3"],
  ])("takes the place that %s gives it", async (call, output) => {
    const files = { ...LIBRARY, "solutions/shared.py": "N = 3", "solutions/a.py": using(`sys.path.${call}`) };
    expect(await outputOf(await newPackage(files).compile("solutions/a.py", "solution"))).toBe(output);
  });

  test.each([
    ["submission", "lib"],
    ["solution", "tests"],
  ] as const)("does not show a %s the folder %s", async (role, folder) => {
    const files = { [`${folder}/shared.py`]: "N = 1", "solutions/a.py": using(`sys.path.append("../${folder}")`) };
    const compiled = await newPackage(files).compile("solutions/a.py", role);
    expect(ready(compiled).sourceFiles).toHaveLength(1);
    expect((await run(compiled)).stderr).toContain("No module named 'shared'");
  });
});
