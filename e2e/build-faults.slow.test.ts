import { checking, generating, IMPATIENT, module, testFaults } from "./testing/build-faults.ts";
import { ANSWER, c, spin } from "./testing/sum.ts";

// These faults show only after a wait.
testFaults([
  [
    "a generator that hangs",
    generating("gen.c", "int main(void) { for (;;) {} }", "", IMPATIENT),
    "generator-failed",
    /gen\.c.*within 2 s/,
    false,
  ],
  [
    "a module that hangs",
    generating("gen.ts", module("() => { for (;;) {} }"), "", IMPATIENT),
    "generator-failed",
    /gen\.ts.*2 s/,
    false,
  ],
  [
    "a generator seeded by the clock",
    generating("gen.c", '#include <stdio.h>\n#include <time.h>\nint main(void) { printf("%ld 1\\n", time(0) % 100); }'),
    "not-reproducible",
    /gen\.c/,
    false,
  ],
  [
    "a reference that needs 1.3 s",
    { "solutions/reference.c": c(`${spin(1.3)}; ${ANSWER}`) },
    "reference-failed",
    /TLE on sample\/one/,
    false,
  ],
  ["a checker that hangs", checking("for (;;) {}"), "jury-error", /check\.c.* did not finish within 2 s/, false],
]);
