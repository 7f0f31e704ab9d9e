import fc from "fast-check";
import { expect, test } from "vitest";
import { openingInclude, openingStandardHeaders } from "./cpp-headers.ts";

test("finds the opening include behind comments and macros, but not behind code", () => {
  const silent = fc.constantFrom("", "// int a;", "/* #include <map>\n*/", "#define N 1", " \t");
  const code = fc.constantFrom("int a;", "#pragma GCC optimize(3)", "using namespace std;");
  fc.assert(
    fc.property(fc.array(silent), code, (lines, line) => {
      expect(openingInclude([...lines, "# include<a/b.h>", line].join("\n"))).toBe("a/b.h");
      expect(openingInclude([...lines, line, "#include <a/b.h>"].join("\n"))).toBeUndefined();
    }),
    { seed: 1 },
  );
});

test("lists only the standard headers that nothing comes before", () => {
  const silent = fc.constantFrom("", "// int a;", "/* #include <set>\n*/", " \t");
  const other = fc.constantFrom(
    ...["int a;", "#define _GLIBCXX_DEBUG", "#if 0", "#pragma GCC optimize(3)"],
    ...["#include <testlib.h>", '#include "map"', "// joined \\", "// joined ??/"],
  );
  fc.assert(
    fc.property(fc.array(silent), other, (lines, line) => {
      const text = ["#include<stdio.h>", ...lines, "# include <map> // why", line, "#include <iostream>"].join("\n");
      expect(openingStandardHeaders(text)).toEqual(["stdio.h", "map"]);
    }),
    { seed: 1 },
  );
});
