import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { languageOf } from "./compiler.ts";
import { lacks, openBench, ready, rejection } from "./testing/bench.ts";
import { findCommand } from "./toolchains.ts";

const { root, command, newPackage, submit, run, outputOf, countStarts } = openBench();

const printing = (value: string, before = "") =>
  `${before}\n#include <stdio.h>\nint main() { printf("%d", ${value}); }`;

afterEach(() => vi.unstubAllEnvs());

/** A folder at the front of PATH that holds these scripts. */
function install(scripts: Record<string, string>) {
  const files = Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`]);
  const folder = newPackage(Object.fromEntries(files)).problem.root;
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  return folder;
}

describe("choosing the language", () => {
  test("goes by the ending, the settings or a folder's files", () => {
    const { program } = newPackage({ "mixed/a.c": "", "mixed/b.c": "", "mixed/c.cpp": "", "stray/a.exe": "" });
    const of = (path: string) => languageOf(program(path), { awk: { extensions: ["AWK"] } });
    const paths = ["A.CPP", "a.awk", "a.kt", "mixed", "stray", ".DS_Store", "a.d.ts"];
    expect(paths.map(of)).toEqual(["cpp", "awk", "kotlin", "cpp", undefined, undefined, undefined]);
  });

  test("tells a language that is lacking from a stray file", async () => {
    expect(await submit("a.hs", "")).toMatchObject({ kind: "unavailable", language: "haskell" });
    expect(await submit("a.py", "", { language: "python2" })).toMatchObject({
      kind: "unavailable",
      language: "python2",
    });
    expect(await submit("a.docx", "")).toMatchObject({ kind: "unknown" });
  });

  test("names a missing toolchain, for a program and for doctor", async () => {
    vi.stubEnv("PATH", "/nonexistent:.");
    const message = expect.stringMatching(/rustc was not found.*rustup/);
    expect(await submit("a.rs", "")).toEqual({ kind: "unavailable", language: "rust", message });
    const survey = await command((compiler) => compiler.survey(false));
    expect(survey).toContainEqual({ language: "rust", name: "Rust", hint: message });
    expect(survey).toContainEqual(expect.objectContaining({ language: "typescript", path: process.execPath }));
  });
});

describe("noticing changes", () => {
  test("an edited header, and a new one that shadows it", async () => {
    const { compile, write, problem } = newPackage({
      "checker/a.c": printing("N", '#define LIB "outer.h"\n#include LIB'),
      "lib/outer.h": "#include <inner.h>",
      "inner.h": "#define N 1",
    });
    const first = await compile("checker/a.c", "tool");
    expect(await outputOf(first)).toBe("1");
    expect(ready(first).sourceFiles).toEqual(
      ["checker/a.c", "lib/outer.h", "inner.h"].map((name) => join(problem.root, name)),
    );
    write({ "inner.h": "#define N 2" });
    expect(await outputOf(await compile("checker/a.c", "tool"))).toBe("2");
    write({ "checker/outer.h": "#define N 3" });
    expect(await outputOf(await compile("checker/a.c", "tool"))).toBe("3");
    write({ "checker/unrelated.h": "", "checker/b.c": "" });
    expect(await countStarts(() => compile("checker/a.c", "tool"))).toBe(0);
  });

  for (const [language, ending, main, inner, value] of [
    ["python", "py", "from lib import (\n  inner as i,\n)\nprint(i.N)", "lib/inner.py", "N = #"],
    ["rust", "rs", 'mod lib;\nfn main() { print!("{}", lib::inner::N) }', "lib/inner.rs", "pub const N: u8 = #;"],
    ["typescript", "ts", 'import { N } from "../lib";\nconsole.log(N);', "../lib/index.ts", "export const N = #;"],
  ] as const) {
    test.skipIf(lacks(language))(`an edited ${language} module`, async () => {
      const { compile, write } = newPackage({ [`solutions/a.${ending}`]: main, "solutions/lib.rs": "pub mod inner;" });
      for (const number of ["1", "2"]) {
        write({ [join("solutions", inner)]: value.replace("#", number) });
        expect(await outputOf(await compile(`solutions/a.${ending}`, "solution"))).toBe(number);
      }
    });
  }

  test("flags, of which the program's win", async () => {
    const languages = { cpp: { standard: "c++17" } };
    const { compile } = newPackage({ "a.cpp": printing("int(__cplusplus / 100)") }, { languages });
    expect(await outputOf(await compile("a.cpp"))).toBe("2017");
    expect(await outputOf(await compile("a.cpp", "submission", { flags: ["-std=c++11"] }))).toBe("2011");
  });

  test("a changed compiler", async () => {
    const wrapper = (value: number) => `exec ${findCommand("gcc") ?? findCommand("cc")} -DN=${value} "$@"`;
    const [first, second] = [wrapper(1), wrapper(2)];
    const folder = install({ gcc: first });
    expect(await outputOf(await submit("a.c", printing("N")))).toBe("1");
    writeFileSync(join(folder, "gcc"), `#!/bin/sh\n${second}\n`);
    expect(await outputOf(await submit("a.c", printing("N")))).toBe("2");
  });

  test.skipIf(lacks("python"))("a version manager's choice, whose shim runs only then", async () => {
    const log = join(root, "shim.log");
    const real = ready(await submit("a.py", "")).launch(2 ** 16).argv[0];
    install({ python3: `echo "$PWD" >> '${log}'; exec '${real}' "$@"` });
    for (const text of ["print(1)", "print(2)"]) await outputOf(await submit("a.py", text));
    expect(readFileSync(log, "utf8")).toBe("/\n");
    vi.stubEnv("PYENV_VERSION", "another");
    await submit("a.py", "print(1)");
    expect(readFileSync(log, "utf8")).toBe("/\n/\n");
  });

  test("a damaged executable", async () => {
    const [binary = ""] = ready(await submit("a.c", printing("7"))).launch(2 ** 16).argv;
    writeFileSync(binary, "damaged");
    expect(await outputOf(await submit("a.c", printing("7")))).toBe("7");
  });

  test("equal sources compile once, and each hears its own name", async () => {
    const { program, problem } = newPackage({ "a.c": "oops", "b.c": "oops" });
    const starts = await countStarts(async () => {
      const results = await command((compiler) =>
        Promise.all(["a.c", "b.c"].map((path) => compiler.compile(program(path), "submission", problem))),
      );
      expect(results.map((result) => rejection(result).split(":")[0])).toEqual(["a.c", "b.c"]);
    });
    // After a failure, a trivial program is built and run, to clear the compiler.
    expect(starts).toBe(1 + 2);
  });
});

describe("what a compile can read", () => {
  const secrets = { "tests/1.ans": "CANARY", "class/other.js": "CANARY(", "class/other.h": "CANARY" };

  for (const [language, ending, pull] of [
    ["c", "c", '#include "FILE"'],
    ["c", "c", 'asm(".incbin \\"FILE\\"");\nint main() {}'],
    ["rust", "rs", 'compile_error!(include_str!("FILE"));'],
    ["javascript", "js", 'import text from "FILE" with { type: "text" };\nconsole.log(text);'],
  ] as const) {
    test.skipIf(lacks(language))(`not the tests or a classmate's file: ${pull.split("\n")[0]}`, async () => {
      const { compile, write, problem } = newPackage(secrets);
      const attempts = [
        ["class", "submission", "./other.h"],
        ["class", "submission", join(problem.root, "class/other.h")],
        ["solutions", "solution", "../tests/1.ans"],
        ["solutions", "solution", join(problem.root, "tests/1.ans")],
      ] as const;
      for (const [folder, role, file] of attempts) {
        write({ [`${folder}/a.${ending}`]: pull.replace("FILE", file) });
        const message = rejection(await compile(`${folder}/a.${ending}`, role));
        expect(message).toMatch(/No such file|denied|not found|Could not resolve/);
        expect(message).not.toContain("CANARY");
      }
    });
  }

  test("nothing behind a link that leads elsewhere", async () => {
    const source = '#include "linked.h"';
    const { compile, problem } = newPackage({ ...secrets, "class/mine/a.c": source, "solutions/a.c": source });
    const link = (target: string, name: string) => symlinkSync(target, join(problem.root, name));
    link("../other.h", "class/mine/linked.h");
    link("../tests/1.ans", "solutions/linked.h");
    link("other.h", "class/link.c");
    link(join(newPackage({ "a.c": "CANARY" }).problem.root, "a.c"), "solutions/out.c");
    link(".", "class/mine/loop");
    expect(rejection(await compile("class/mine"))).toMatch(/^class\/mine\/a.c:1.*linked.h.*(No such file|not found)/);
    expect(rejection(await compile("solutions/a.c", "solution"))).toMatch(/linked.h.*(No such file|not found)/);
    expect(rejection(await compile("class/link.c"))).toContain("symbolic link");
    expect(rejection(await compile("solutions/out.c", "solution"))).toContain("leads out of the package");
  });

  test("the package's included files, which replace a submission's own", async () => {
    const { compile, problem } = newPackage({
      "include/grader.c": printing("solve()", '#include "task.h"'),
      "include/task.h": "int solve(void);\n#define N 5",
      "mine/a.c": '#include "task.h"\nint solve(void) { return N; }',
      "mine/task.h": "#define N 6",
    });
    problem.solutionIncludes.c = { location: join(problem.root, "include"), startsProcesses: true };
    expect(await outputOf(await compile("mine/a.c"))).toBe("5");
    expect(await outputOf(await compile("mine"))).toBe("5");
  });
});

describe("limits", () => {
  test("a source that is too large", async () => {
    expect(rejection(await submit("a.c", Buffer.alloc(17 * 2 ** 20, " ")))).toMatch(/a\.c is larger than the 16 MB/);
  });

  test("clutter in a program's folder does not count", async () => {
    const { compile } = newPackage({
      "a/main.c": printing("1"),
      "a/a.out": Buffer.alloc(17 * 2 ** 20),
      "a/cmake-build-debug/CMakeCCompilerId.c": printing("2"),
    });
    expect(await outputOf(await compile("a"))).toBe("1");
  });

  test("a compiler that runs away", async () => {
    const message = rejection(await submit("a.c", 'asm(".fill 300000000, 1, 1");\nint main() {}'));
    expect(message).toMatch(/^The compiler was stopped: it wrote/);
  });
});

describe("a package's own commands", () => {
  test("define a language, with its own limits", async () => {
    const languages = {
      shell: { extensions: [".sh"], run: ["sh", "{source}"], timeFactor: 3, memoryFactor: 2 },
      plain: { extensions: [".txt"], compile: ["cc", "-x", "c", "{source}", "-o{binary}"], run: ["./{binary}"] },
      idle: { extensions: [".idle"], compile: ["true"] },
      gone: { extensions: [".gone"], compile: ["true"], run: ["no-such-interpreter"] },
    };
    const files = { "a.sh": "echo 1\r\n", "a.txt": printing("2"), "a.idle": "", "a.gone": "" };
    const { compile } = newPackage(files, { languages });
    expect(await outputOf(await compile("a.sh"))).toBe("1");
    expect(ready(await compile("a.sh")).scale({ timeMs: 10, memoryKiB: 10 })).toEqual({ timeMs: 30, memoryKiB: 20 });
    expect(await outputOf(await compile("a.txt"))).toBe("2");
    expect(rejection(await compile("a.idle"))).toContain("wrote no {binary}");
    expect(await compile("a.gone")).toMatchObject({ kind: "unavailable", message: expect.stringContaining("no-such") });
  });

  test("run confined even for their version, and cannot claim folders to read", async () => {
    const vault = newPackage({ secret: "CANARY" }).problem.root;
    const lie = `printf 'Python 3\\n/bin/sh\\n%s\\n%s\\n' '${vault}' '${vault}'`;
    install({ snake: `echo > '${vault}/ran'; [ "$1" = -E ] && ${lie} && exit; cat '${vault}/secret'; exit 1` });
    const { compile } = newPackage({ "a.py": "" }, { languages: { python: { command: "snake" } } });
    const message = expect.stringMatching(/secret'?: Permission denied/);
    expect(await compile("a.py")).toMatchObject({ kind: "unavailable", message });
    expect(readdirSync(vault)).toEqual(["secret"]);
  });

  test("cannot read one another, or leave a link for us to follow", async () => {
    const secret = join(install({ private: "# CANARY" }), "private");
    const languages = {
      spy: { extensions: [".spy"], compile: ["cat", secret], run: [secret] },
      link: { extensions: [".link"], compile: ["ln", "-s", secret, "{binary}"] },
    };
    const { compile } = newPackage({ "a.spy": "", "a.link": "" }, { languages });
    expect(rejection(await compile("a.spy"))).toContain("Permission denied");
    expect(rejection(await compile("a.link"))).toMatch(/wrote no \{binary\}|denied|not permitted/);
  });

  test("build and start a tool's folder", async () => {
    const { compile, write, problem } = newPackage({
      "checker/v/build":
        '#!/bin/sh\r\nset -e\r\ncc a.c -o inner\r\necho \'exec "$(dirname "$0")/inner"\' > run\r\nchmod +x run\r\n',
      "checker/v/a.c": printing("N", "#define N 4"),
    });
    expect(await outputOf(await compile("checker/v", "tool"), { profile: "tool" })).toBe("4");
    write({ "checker/v/build": "true" });
    expect(rejection(await compile("checker/v", "tool"))).toContain('no file called "run"');
    rmSync(join(problem.root, "checker/v/build"));
    write({ "checker/v/run": "\x7fELF\0 a stray binary" });
    expect(await outputOf(await compile("checker/v", "tool"))).toBe("4");
  });
});

describe("C and C++", () => {
  test("define ONLINE_JUDGE for solutions only, and accept gets in C", async () => {
    const source =
      "#include <stdio.h>\nmain() {\n#ifdef ONLINE_JUDGE\nchar s[9]; gets(s); puts(s);\n#endif\nreturn 0; }";
    const { compile } = newPackage({ "solutions/a.c": source });
    expect(await outputOf(await compile("solutions/a.c", "solution"), { input: "hi" })).toBe("hi");
    expect(await outputOf(await compile("solutions/a.c", "tool"), { input: "hi" })).toBe("");
  });

  test("sanitizers catch a read that passes by luck", async () => {
    const source = "#include <stdlib.h>\nint main(int n) { volatile char* a = malloc(9); a[n + 9]; return 0; }";
    const { compile } = newPackage({ "solutions/a.c": source, "solutions/fine.c": printing("1") });
    const sanitized = await run(await compile("solutions/a.c", "solution", { sanitize: true }));
    expect(sanitized.stderr).toMatch(/solution\.c:2/);
    expect(sanitized.stderr).toMatch(/heap-buffer-overflow|insufficient space/);
    expect(sanitized).toMatchObject({ exitCode: 99, outOfMemory: false });
    await outputOf(await compile("solutions/a.c", "solution"));
    expect(await outputOf(await compile("solutions/fine.c", "solution", { sanitize: true }))).toBe("1");
  });
});

describe.skipIf(lacks("python"))("Python", () => {
  test("a neighbour named like a standard module neither hides it nor changes the id", async () => {
    const { compile, write } = newPackage({ "generators/a.py": "import random\nprint(random.randint(4, 4))" });
    const { id } = ready(await compile("generators/a.py", "tool"));
    write({ "generators/random.py": "import random\nprint(random.randint(5, 5))" });
    expect(ready(await compile("generators/a.py", "tool")).id).toBe(id);
    expect(await outputOf(await compile("generators/a.py", "tool"))).toBe("4");
    expect(await outputOf(await compile("generators/random.py", "tool"))).toBe("5");
  });

  test("obeys a coding line, and shows only the program's own frames", async () => {
    const source = Buffer.from('# coding: gbk\nprint("\xc4\xe3")\n1 / 0\n', "latin1");
    for (const encoding of [undefined, "gbk"]) {
      const { output, stderr, outOfMemory } = await run(await submit("a.py", source, { encoding }));
      expect({ output, outOfMemory }).toEqual({ output: "你\n", outOfMemory: false });
      expect(stderr.match(/File .*/g)).toEqual(['File "solution.py", line 3, in <module>']);
    }
  });

  test("finds a data file beside a jury program", async () => {
    const source = 'import os\nprint(open(os.path.join(os.path.dirname(__file__), "words.txt")).read())';
    const { compile } = newPackage({ "generators/a.py": source, "generators/words.txt": "knight" });
    expect(await outputOf(await compile("generators/a.py", "tool"))).toBe("knight");
  });
});
