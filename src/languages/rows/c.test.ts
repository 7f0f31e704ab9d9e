import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openBench, ready, rejection } from "../testing/bench.ts";
import { findCommand } from "../toolchains.ts";

const { command, newPackage, submit, run, outputOf } = openBench();

afterEach(() => vi.unstubAllEnvs());

const printing = (value: string, before = "") =>
  `${before}\n#include <stdio.h>\nint main() { printf("%d", ${value}); }`;

for (const [c, cpp] of [
  ["gcc", "g++"],
  ["clang", "clang++"],
] as const) {
  describe.skipIf(!findCommand(cpp) && !process.env.CI)(c, () => {
    const languages = { c: { command: c }, cpp: { command: cpp } };
    const compile = (name: string, text: string, more = {}, role: "submission" | "tool" = "submission") =>
      newPackage({ [name]: text }, { languages }).compile(name, role, more);

    test("takes C as older compilers did", async () => {
      const source = printing("abs(-3)", "int nothing() { return; }\ntwice(n) { return 2 * n; }");
      expect(await outputOf(await compile("a.c", source))).toBe("3");
    });

    test("says plainly that an empty file has no main", async () => {
      expect(rejection(await compile("a.c", ""))).toMatch(/^error: the program has no main function/);
    });

    test("lets a flag undefine ONLINE_JUDGE", async () => {
      const source = printing("N", "#ifdef ONLINE_JUDGE\n#define N 1\n#else\n#define N 2\n#endif");
      expect(await outputOf(await compile("a.cpp", source, { flags: ["-UONLINE_JUDGE"] }))).toBe("2");
    });

    test("says briefly which standard takes a source", async () => {
      const message = rejection(
        await compile("a.cpp", "#include <iostream>\nchar s[9];\nint main() { std::cin >> s + 1; }"),
      );
      expect(message).toMatch(/a\.cpp:3:\d+: error[\s\S]*standard: gnu\+\+17/);
      expect(message.split("\n").length).toBeLessThan(10);
      const clash = "#include <numeric>\nusing namespace std;\nint midpoint;\nint main() { return midpoint; }";
      expect(rejection(await compile("a.cpp", clash))).toContain("standard: gnu++17");
      expect(rejection(await compile("a.cpp", "int concept;\nint main() {}"))).toContain("standard: gnu++17");
      expect(rejection(await compile("a.cpp", "int f();\nint main() { f(); }"))).not.toContain("standard:");
    });

    test("ends a sanitized tool with a code that is no checker's ruling", async () => {
      const source = "int main(int n, char**) { return 2147483647 + n > 0 ? (new char[9])[n + 9] : 0; }";
      const ended = await run(await compile("a.cpp", source, { sanitize: true }, "tool"), { profile: "tool" });
      expect(ended).toMatchObject({ exitCode: 99, stderr: expect.stringMatching(/overflow|insufficient space/) });
    });
  });
}

test("suggests an encoding for a source that is not UTF-8", async () => {
  const source = Buffer.from('#include <stdio.h>\nint main() { puts("\xc4\xe3"); }', "latin1");
  expect(ready(await submit("a.c", source)).hint).toContain("--encoding gbk");
  expect(ready(await submit("a.c", source, { encoding: "gbk" })).hint).toBeUndefined();
});

/** Puts a script in front of the real C compiler, in a prefix of its own. */
function installCompiler(script: (real: string, prefix: string) => string) {
  const prefix = newPackage({});
  const { root } = prefix.problem;
  prefix.write({ "bin/gcc": `#!/bin/sh\n${script(findCommand("cc") ?? "", `'${root}'`)}\n` });
  chmodSync(join(root, "bin/gcc"), 0o755);
  vi.stubEnv("PATH", `${root}/bin:${process.env.PATH}`);
  return prefix;
}

test("notices a change in an installed header or library", async () => {
  const target = "x86_64-conda-linux-gnu";
  const { write, problem } = installCompiler(
    (cc, prefix) => `exec ${cc} -isystem ${prefix}/${target} -L${prefix}/lib "$@"`,
  );
  const install = async (value: number) => {
    write({ "lib/units.c": `int units(void) { return ${value}; }` });
    await execa("sh", ["-c", "cc -c units.c && ar rc libunits.a units.o"], { cwd: join(problem.root, "lib") });
  };
  const output = async () =>
    outputOf(await submit("a.c", printing("TENS + units()", "#include <tens.h>"), { flags: ["-lunits"] }));
  write({ [`${target}/tens.h`]: "#define TENS 10" });
  await install(1);
  expect(await output()).toBe("11");
  write({ [`${target}/tens.h`]: "#define TENS 20" });
  expect(await output()).toBe("21");
  await install(2);
  expect(await output()).toBe("22");
});

describe("a toolchain that fails on a trivial program gives no verdict", () => {
  test.each([
    ["compiles nothing", "echo no sysroot >&2; exit 1", "no sysroot"],
    ["builds what does not start", 'exec CC "$@" -Wl,--dynamic-linker=/missing', "not found|No such file"],
  ])("one that %s", async (_, failure, cause) => {
    installCompiler((cc) => `case "$*" in *.c*) ${failure.replace("CC", cc)};; esac; exec ${cc} "$@"`);
    const message = expect.stringMatching(new RegExp(`cannot build and run a trivial program[^]*(${cause})`));
    expect(await submit("a.c", printing("1"))).toMatchObject({ kind: "unavailable", message });
    vi.stubEnv("PATH", process.env.PATH?.split(":")[0]);
    expect(await command((compiler) => compiler.survey(true))).toContainEqual({
      language: "c",
      name: "C",
      fault: message,
    });
  });

  test("nor do a package's settings that it refuses", async () => {
    const { compile } = newPackage({ "a.c": printing("1") }, { languages: { c: { standard: "c1000" } } });
    const message = expect.stringContaining("with the package's settings (c1000)");
    expect(await compile("a.c")).toMatchObject({ kind: "unavailable", message });
  });
});
