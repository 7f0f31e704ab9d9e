import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { lacks, openBench, ready } from "../testing/bench.ts";

const { submit, newPackage, run, outputOf } = openBench();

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

afterEach(() => vi.unstubAllEnvs());

for (const language of ["python", "pypy"]) {
  test.skipIf(lacks(language))(`${language}: a crash in a thread fails the run, unless it is a daemon`, async () => {
    const source = `import threading
work, daemon = input().split()
thread = threading.Thread(target=lambda: eval(work), daemon=daemon == "yes")
thread.start()
thread.join()`;
    const compiled = await submit("a.py", source, { language });
    const crashed = await run(compiled, { input: "1/0 no", memoryMb: 256 });
    expect(crashed).toMatchObject({ exitCode: 1, outOfMemory: false, stderr: expect.stringContaining("ZeroDivision") });
    expect(await run(compiled, { input: "[0]*2**50 no", memoryMb: 256 })).toMatchObject({ outOfMemory: true });
    expect(await run(compiled, { input: "1/0 yes", memoryMb: 256 })).toMatchObject({ exitCode: 0 });
  });
}

describe.skipIf(lacks("python") || lacks("pypy"))("where PyPy is preferred", () => {
  const policy = { writable: false, strict: false, foreignPrograms: true, prefersPyPy: true };
  const compile = (text: string) => newPackage({ "a.py": text }, { policy }).compile("a.py");
  // Only CPython has these, whatever the two versions are.
  const [module, name] = ["_tracemalloc", "sys.getallocatedblocks"];

  test.each([
    ["PyPy", `"""\nimport numpy\n"""\nimport sys\ndef unused(): ${name}()`],
    ["PyPy", `try:\n    import ${module}\nexcept ImportError:\n    pass`],
    ["PyPy", "from __future__ import annotations\ndef f(a: int | None): pass"],
    ["CPython", `import ${module}`],
    ["CPython", `import sys\ndef main():\n    try: ${name}()\n    except: exit()\nmain()`],
    ["CPython", `import sys\neval("${name}")`],
    ["", "from itertools import pairwise"],
    ["", "def f(a: int | None): pass"],
    ["", "from itertools import *\nlist(zip(pairwise([1]), [], strict=True))\n(1).bit_count()"],
    ["", "match 1:\n    case 1: pass"],
  ])("%s runs %j", async (interpreter, text) => {
    const { runtime, output, stderr } = await run(await compile(`${text}\nprint(8)`), { memoryMb: 256 });
    expect(output, stderr).toBe("8\n");
    expect(runtime).toMatch(new RegExp(`^${interpreter}\\w* 3\\.`));
  });

  test("CPython runs what only PyPy's own size puts over the limit", async () => {
    const ended = await run(await compile('print(len(b"a" * (40 << 20)))'));
    expect(ended).toMatchObject({ outOfMemory: false, runtime: expect.stringContaining("CPython") });
  });
});

test.skipIf(lacks("python"))("notices a package that is installed or edited, also behind another", async () => {
  const { write, problem } = newPackage({});
  vi.stubEnv("PYTHONUSERBASE", problem.root);
  const site = (await execa("python3", ["-m", "site", "--user-site"])).stdout.slice(problem.root.length);
  const compile = () => submit("a.py", "import outer\nprint(outer.N)");
  const missing = await compile();
  expect((await run(missing)).stderr).toContain("No module named 'outer'");
  const ids = new Set([ready(missing).id]);
  write({ [`${site}/outer.py`]: "from inner.value import N" });
  for (const number of ["1", "2"]) {
    write({ [`${site}/inner/value.py`]: `N = ${number}` });
    expect(await outputOf(await compile())).toBe(number);
    ids.add(ready(await compile()).id);
  }
  expect(ids.size).toBe(3);
});
