import { split } from "shlex";
import { expect, test } from "vitest";
import { folderOf, ojpack, start } from "./testing/ojpack.ts";
import { codes, generator, stress, WRONG } from "./testing/stress.ts";
import { c, SUM, sumPackage } from "./testing/sum.ts";

const loose = (files) => folderOf({ "mine.c": WRONG, "brute.c": SUM, ...files });
const against = (file) => ["--against", "brute.c", "--generator", file];
const cpp = (header, seed) => `#include <${header}>\n${generator(`srand(${seed})`)}`;

test.each([
  ["argv.c", generator("srand(atoi(argv[1]))"), true],
  ["chrono.cpp", cpp("chrono", "std::chrono::steady_clock::now().time_since_epoch().count()"), true],
  ["device.cpp", cpp("random", "std::random_device{}()"), false],
  ["plain.py", "import random\nprint(random.randrange(200), random.randrange(200))\n", true],
  ["sleeps.py", "import time\ntime.sleep(1)\nprint(int(time.time()) % 200, 50)\n", true],
])("the printed command repeats a finding from %s", async (file, source, followsSeed) => {
  const cwd = loose({ [file]: source });
  const { stdout } = await start(["stress", "mine.c", ...against(file), "--time", "200"], { cwd });
  const replay = split(/replay +ojpack (.*)/.exec(stdout)[1]);
  const again = await ojpack(replay, { cwd, ...(followsSeed && { cache: folderOf() }) });
  expect(stdout).toContain(`input\n  │ ${again.counterexample.input}`);
  expect(stdout).toContain(again.counterexample.origin);
});

test("a generator takes arguments, and a header that lies beside it", async () => {
  const cwd = loose({
    "tools/first.h": "#define FIRST atoi(argv[2])\n",
    "tools/gen.c": `#include <stdio.h>\n#include <stdlib.h>\n#include "first.h"
      int main(int argc, char **argv) { printf("%d %d\\n", FIRST, 10 + atoi(argv[1]) % 90); }`,
  });
  expect((await stress(cwd, "mine.c", ...against("tools/gen.c {{seed}} 42"))).counterexample.input).toMatch(/^42 /);
});

test("says why a search could not work", async () => {
  const cwd = loose({
    "crash.c": "int main(void) { return 3; }",
    "gen.c": generator("srand(time(0))", 7),
    "mute.c": c(""),
    "silent.c": c("a++"),
  });
  expect(codes(await stress(cwd, "mine.c", ...against("crash.c")))).toEqual(["generator-failed", "nothing-tried"]);
  expect(codes(await stress(cwd, "mute.c", "--against", "silent.c", "--generator", "gen.c"))).toEqual(["no-output"]);
  expect(codes(await stress(cwd, "mine.c", "--against", "brute.c"))).toEqual(["no-package"]);
  expect(await stress(cwd, "mine.c", ...against("gen.c"))).toMatchObject({ exitCode: 0, runs: 49 });
});

test("in a package, the generator's inputs are validated and shrunk", async () => {
  const cwd = sumPackage({ "mine.c": WRONG, "brute.c": `${SUM}int other;`, "gen.c": generator("srand(time(0))", 300) });
  const outcome = await stress(cwd, "mine.c", ...against("gen.c"));
  expect(codes(outcome)).toEqual(["invalid-input"]);
  expect(outcome.counterexample).toMatchObject({ input: "7 3\n", confirmedBy: ["brute.c"] });
});
