import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { XMLParser } from "fast-xml-parser";
import { expect } from "vitest";
import yauzl from "yauzl";
import { errors, folderOf, ojpack, write } from "./ojpack.ts";
import { c, HEAD, sumPackage } from "./sum.ts";

export const NO_BROWSER = { CHROME_PATH: "/nonexistent" };

export const read = (...path) => readFileSync(join(...path), "utf8");
export const fpsItem = (path) =>
  new XMLParser({ ignoreAttributes: false, parseTagValue: false, trimValues: false }).parse(read(path)).fps.item;

/** Exports, and expects that to work. */
export async function exported(format, folder, ...flags) {
  const result = await ojpack(["export", format, "-C", folder, ...flags]);
  expect(errors(result)).toEqual([]);
  return result;
}

/** A zip's files in a new folder. */
export async function unzip(location) {
  const zip = await yauzl.openPromise(location);
  const files = {};
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    files[entry.fileName] = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
  }
  return folderOf(files);
}

export async function compile(source, standard = "c++14") {
  const folder = folderOf({ "checker.cpp": source });
  await execa("g++", [`-std=${standard}`, "-o", "checker", "checker.cpp"], { cwd: folder });
  return join(folder, "checker");
}

/** Calls a checker as that judge does, and gives the share of the test's worth that the judge would grant. */
export async function ask(judge, [command, ...before], texts, ...flags) {
  const cwd = write(folderOf(texts), { "feedback/.keep": "" });
  const args = { icpc: ["answer", "feedback/"], testlib: ["output", "answer"], hustoj: ["answer", "output"] }[judge];
  const stdin = judge === "icpc" ? { file: join(cwd, "output") } : "ignore";
  const { exitCode, stderr } = await execa(command, [...before, "input", ...args, ...flags], {
    cwd,
    stdin,
    reject: false,
  });
  if (judge === "hustoj") return exitCode === 0 ? 1 : 0;
  if (judge === "icpc" && exitCode === 43) return 0;
  if (judge === "icpc" && exitCode === 42) return flags.length ? +readFileSync(join(cwd, "feedback/score.txt")) : 1;
  const said = judge === "testlib" && /^(?:(ok) |wrong answer |points (\S+) )/.exec(stderr);
  if (!said) throw new Error(`the checker failed with exit code ${exitCode}: ${stderr}`);
  return said[1] ? 1 : Number(said[2] ?? 0);
}

/** Full credit for the sum, half for a near miss. It needs a header, a flag and an argument to work. */
export const NEAR_MISS = {
  "checker/codes.h": "#pragma once\nenum { RIGHT = 0, WRONG = 1, PARTLY = 7 };\n",
  "checker/near.cpp": `#include <cstdio>
#include <cstdlib>
#include "codes.h"
int main(int argc, char** argv) {
  long got, wanted;
  if (argc != 5 || fscanf(fopen(argv[3], "r"), "%ld", &wanted) != 1) return 3;
  if (fscanf(fopen(argv[2], "r"), "%ld", &got) != 1 || labs(got - wanted) > atol(argv[4])) return WRONG;
  if (got == wanted) return RIGHT;
  fprintf(stderr, "points %g near", SHARE);
  return PARTLY;
}
`,
};
export const NEAR_MISS_SETTINGS = `checker: checker/near.cpp
programs:
  checker/near.cpp: { flags: -DSHARE=0.5, args: "1" }
`;

/** Subtasks with constants, a shared test, a dependency and unequal points. Its solutions score 100, 30 and 10. */
export function scoredPackage(settings = "", files = {}) {
  return sumPackage({
    "problem.yaml": `${HEAD}${settings}constants: { max: 1000 }
groups:
  small: { points: 30, constants: { max: 10 }, include: [sample] }
  large: { points: 50, depends_on: [small] }
  extra: { points: 20, aggregation: sum }
tests:
  sample:
    - { name: one, input: "1 2\\n" }
  small:
    - { name: z, input: "0 0\\n" }
    - { name: a, input: "10 10\\n" }
  large:
    - { name: big, input: "1000 1000\\n" }
  extra:
    - { name: cheap, input: "20 30\\n", points: 10 }
    - { name: b, input: "500 1\\n" }
    - { name: c, input: "600 1\\n" }
`,
    "solutions/wrong_answer/small.c": c('printf("%ld\\n", a > 10 ? -9 : a + b)'),
    "solutions/wrong_answer/gaps.c": c('printf("%ld\\n", a == 10 ? -9 : a == 500 || a == 600 ? a + b + 1 : a + b)'),
    ...files,
  });
}
