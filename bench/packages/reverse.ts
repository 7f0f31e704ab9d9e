// Packages for one task, "print n numbers in reverse", which is cheap so that the tools' own work shows.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Description, Solution } from "./description.ts";
import { load } from "./source.ts";

export function smallPackage(): Description {
  return {
    name: "small",
    tests: 40,
    generator: load("reverse/generate.py", { TESTS: 40, SIZE: 1000 }),
    validator: load("reverse/validate.py"),
    solutions: [right("vector"), right("stack"), right("list"), right("map"), wrong("sorted"), wrong("narrow")],
  };
}

export function tinyTests(tests: number): Description {
  return { name: "tiny", ...cppTools(tests, 5), solutions: [right("vector"), right("stack"), right("list")] };
}

/** Each input and each answer has 10 MB. */
export function largeTests(tests: number): Description {
  return { name: "large", ...cppTools(tests, 1_000_000), solutions: [right("vector"), right("stack")] };
}

/** The generator, validator and checker all include testlib, in a copy that no cache has met. */
export function testlibPackage(testlib: string): Description {
  return {
    name: "testlib",
    tests: 40,
    generator: load("testlib/generate.cpp", { TESTS: 40, SIZE: 10_000 }),
    validator: load("testlib/validate.cpp"),
    checker: load("testlib/check.cpp"),
    header: { name: "testlib.h", text: `${readFileSync(testlib, "utf8")}// ${randomUUID()}\n` },
    solutions: [right("vector"), right("stack"), wrong("sorted")],
  };
}

export function right(stem: string): Solution {
  return { ...load(`reverse/${stem}.cpp`), verdict: "AC" };
}

export function wrong(stem: string): Solution {
  return { ...right(stem), verdict: "WA" };
}

export function cppTools(tests: number, size: number): Pick<Description, "tests" | "generator" | "validator"> {
  return {
    tests,
    generator: load("reverse/generate.cpp", { TESTS: tests, SIZE: size }),
    validator: load("reverse/validate.cpp"),
  };
}
