import { ojpack } from "./ojpack.ts";
import { c } from "./sum.ts";

/** A search that finds something ends by itself, so a busy machine may have all the time that it needs. */
export const stress = (cwd, file, ...args) =>
  ojpack(["stress", file, "--seed", "1", "--time", "200", ...args], { cwd });
export const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

/** Passes the sum package's tests. */
export const WRONG = c('printf("%ld\\n", a + b + (a >= 7 && a < 100 && b >= 3))');

/** A generator of two numbers below `bound`, which starts by running `seeding`. */
export const generator = (seeding, bound = 1000) => `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
  int main(int argc, char **argv) { ${seeding}; int a = rand() % ${bound}; printf("%d %d\\n", a, rand() % ${bound}); }`;
