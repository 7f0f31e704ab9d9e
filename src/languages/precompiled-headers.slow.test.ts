import { readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openBench, ready, rejection } from "./testing/bench.ts";
import { findCommand, stamp } from "./toolchains.ts";

const { cacheRoot, command, newPackage, submit, outputOf, firstPrinted } = openBench();

function precompiled(name: string) {
  const folders = join(cacheRoot, "ojpack-folders");
  return readdirSync(folders)
    .map((folder) => join(folders, folder, `${name}.gch`))
    .filter(stamp);
}

describe.skipIf(!findCommand("g++") && !process.env.CI)("with GCC", () => {
  // An old standard keeps these quick. -H lists the headers read, with "!" before a precompiled one.
  const flags = ["-std=c++11", "-H"];
  const source = (body: string, before = "") => `${before}#include <bits/stdc++.h>\nint main() { ${body}; }\n`;

  test("bits/stdc++.h is made for the third source, and then serves other packages", async () => {
    ready(await submit("a.cpp", source("1"), { flags }));
    expect(precompiled("bits/stdc++.h")).toEqual([]);
    const { program, problem } = newPackage({ "a.cpp": source("2"), "b.cpp": source("3") });
    await command((compiler) =>
      Promise.all(["a.cpp", "b.cpp"].map((path) => compiler.compile(program(path, { flags }), "submission", problem))),
    );
    expect(precompiled("bits/stdc++.h")).toHaveLength(1);
    const printed = await firstPrinted(async () => ready(await submit("a.cpp", source("4"), { flags })));
    expect(printed).toMatch(/^! .*stdc\+\+\.h\.gch/);
  });

  test("it changes no program's meaning", async () => {
    expect(rejection(await submit("a.cpp", "std::vector<int> a;\nint main() {}", { flags }))).toContain("vector");
    const twice = source("std::cout << 1", "#include <bits/stdc++.h>\n");
    expect(await outputOf(await submit("a.cpp", twice, { flags }))).toBe("1");
    const checked = source("std::cout << (sizeof(std::vector<int>) > 24)", "#define _GLIBCXX_DEBUG\n");
    expect(await outputOf(await submit("a.cpp", checked, { flags }))).toBe("1");
  });

  test("it also serves a source that lists other standard headers first", async () => {
    const later = source("7", "#include <cstdio>\n");
    expect(await firstPrinted(async () => ready(await submit("a.cpp", later, { flags })))).toMatch(
      /^! .*stdc\+\+\.h\.gch/,
    );
  });

  test("sources that list iostream share it, and gain no header that they did not list", async () => {
    const modern = { flags: ["-H"] };
    const listing = (body: string, more = "#include <algorithm>") =>
      submit("a.cpp", `#include <cstdio>\n${more}\n#include <iostream>\nint main() { ${body}; }`, modern);
    const sorting =
      'std::string s = "b"; s += s.substr(1); s.replace(1, 0, "a"); std::sort(s.begin(), s.end()); std::cout << s';
    const without = ready(await listing(`${sorting} /* first */`));
    for (let count = 0; count < 2; count++) ready(await listing(`std::cout << ${count}`));
    expect(await firstPrinted(async () => ready(await listing(sorting)))).toMatch(/^! .*iostream\.gch/);
    expect(await outputOf(await listing(sorting))).toBe("ab");
    expect(ready(await listing(sorting)).id, "the program is the same with and without it").toBe(without.id);
    expect(rejection(await listing("std::map<int, int> a"))).toMatch(/.map. is not a member/);
    expect(rejection(await listing("int a[1] = {}; std::nth_element(a, a, a)", ""))).toMatch(
      /.nth_element. is not a member/,
    );
  });

  test("a warning that only the precompiled header brings fails no source", async () => {
    const strict = { flags: ["-Wunused", "-Wpedantic", "-Werror"] };
    // GCC 12 finds a false overflow in this call, but only with the header precompiled.
    const body =
      'std::string s = "b"; s += s.substr(1); s.replace(1, 0, "a"); std::sort(s.begin(), s.end()); std::cout << s';
    for (let count = 0; count < 4; count++) {
      const text = `#include <algorithm>\n#include <iostream>\nint main() { ${body} << ${count}; }`;
      expect(await outputOf(await submit("a.cpp", text, strict))).toBe(`ab${count}`);
    }
  });

  test("damage is survived even where the stamp hides it", async () => {
    const [file = ""] = precompiled("bits/stdc++.h");
    truncateSync(file, statSync(file).size >> 1);
    writeFileSync(`${file}.stamp`, stamp(file));
    expect(await outputOf(await submit("a.cpp", source("std::cout << 5"), { flags }))).toBe("5");
    expect(precompiled("bits/stdc++.h")).toEqual([]);
  });

  test("testlib.h is precompiled by its content", async () => {
    const tool = (body: string) => `#include "testlib.h"\nint main() { ${body}; }`;
    const { compile, write } = newPackage({ "testlib.h": "#include <cstdio>\nconst int N = 1;" });
    const compileTool = (body: string) => {
      write({ "checker/a.cpp": tool(body) });
      return compile("checker/a.cpp", "tool", { flags });
    };
    for (let count = 0; count < 6; count++) ready(await compileTool(`${count}`));
    expect(await firstPrinted(() => compileTool("6"))).toMatch(/^! .*testlib\.h\.gch/);
    write({ "testlib.h": "#include <cstdio>\nconst int N = 2;" });
    expect(await outputOf(await compileTool('printf("%d", N)'))).toBe("2");
    expect(precompiled("testlib.h")).toHaveLength(1);
  });
});
