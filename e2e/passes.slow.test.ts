import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { errors, folderOf, ojpack, snapshot, start, write } from "./testing/ojpack.ts";

// The problem: "1 x" asks for a code of x that is not x itself, and "2 code" asks for x again.
const solution = (body) => `#include <stdio.h>
#include <stdlib.h>
int main(void) { int pass, x; if (scanf("%d %d", &pass, &x) != 2) return 9; ${body} }`;
const SHIFT = 'printf("%d\\n", pass == 1 ? x + 1 : x - 1);';
const CLASS = {
  "class/copies.c": solution('printf("%d\\n", x);'),
  "class/crashes.c": solution(`if (pass == 2) abort(); ${SHIFT}`),
  "class/note.c": solution(`FILE *note = fopen("note", pass == 1 ? "w" : "r");
    if (pass == 1) fprintf(note, "%d", x); else if (note) fscanf(note, "%d", &x);
    printf("%d\\n", pass == 1 ? 0 : x);`),
  "class/right.c": solution('printf("%d\\n", -x);'),
};
const RESULTS = [
  expect.stringMatching(/^WA .*: pass 1: no secret/),
  expect.stringMatching(/^RE .*: pass 2: killed by SIGABRT/),
  expect.stringMatching(/^WA .*: pass 2: not the number/),
  "AC undefined",
];
const results = ({ submissions }) => submissions.map(({ verdict, message }) => `${verdict} ${message}`);

const native = (settings, files) =>
  folderOf({
    "problem.yaml": `name: Code\nlimits: { time: 2 s, memory: 64 MB }\nreference: solutions/shift.c\n${settings}
tests:\n  sample: [{ name: one, input: "1 5" }]\n  secret: [{ name: two, input: "1 70" }]\n`,
    "solutions/shift.c": solution(SHIFT),
    ...CLASS,
    ...files,
  });

const judging = (maker, talk = "") => `import { ${maker} } from "ojpack";
export default ${maker}(({ input, output, pass, passInput, nextPass${talk && ", send"} }) => {
  const x = input.ints("test", 2)[1];
  ${talk}
  const said = output.int();
  if (pass === 2) return output.require(said === x, "not the number");
  nextPass(2, said);
  output.require(said !== x, "no secret");
});`;
const CHECKER = { "checker/check.ts": judging("defineChecker") };

/** It keeps x in its folder between the passes. */
const icpcValidator = (talks) => `#include <stdio.h>
#include <unistd.h>
int main(int count, char **args) {
  int pass, x, said = -1;
  fscanf(fopen(args[1], "r"), "%d %d", &pass, &x);
  if (${talks}) printf("%d %d\\n", pass, x), fflush(stdout);
  chdir(args[3]);
  scanf("%d", &said);
  if (pass == 2) fscanf(fopen("kept", "r"), "%d", &x);
  if ((said == x) == (pass == 1)) return fputs(pass == 1 ? "no secret" : "not the number", stderr), 43;
  if (pass == 1) fprintf(fopen("kept", "w"), "%d", x), fprintf(fopen("nextpass.in", "w"), "2 %d\\n", said);
  return 42;
}`;

test("a checker in TypeScript writes the next pass's input, and the solution keeps no file", async () => {
  const cwd = native("passes: 2\nchecker: checker/check.ts", CHECKER);
  const built = await ojpack(["build"], { cwd });
  expect([errors(built), built.solutions[0].tests.map(({ passes }) => passes)]).toEqual([[], [2, 2]]);
  expect(results(await ojpack(["judge", "class"], { cwd }))).toEqual(RESULTS);
  const ran = await start(["run", "class/right.c", "--transcript"], { cwd, input: "1 8\n" });
  expect(ran.stdout).toBe("< 1 8\n> -8\n---\n< 2 -8\n> 8\n");
  write(cwd, { "statement/en.md": "Hide a number.\n" });
  expect(errors(await ojpack(["statement"], { cwd }))).toEqual([]);
  const page = Object.entries(snapshot(join(cwd, "out"))).find(([name]) => name.endsWith(".html"))[1];
  expect(page).toMatch(/output \(run 1\)<\/h3><pre>\n6\n.*input \(run 2\)<\/h3><pre>\n2 6\n/s);
});

test("a pass that problem.yaml does not allow is the jury's error", async () => {
  const cwd = native("checker: checker/check.ts", CHECKER);
  const [message] = errors(await ojpack(["build"], { cwd })).map(({ message }) => message);
  expect(message).toMatch(/check.ts asks for pass 2, but problem.yaml allows only one; set passes/);
});

test("an interactor in TypeScript talks in each pass", async () => {
  const files = { "checker/talk.ts": judging("defineInteractor", 'send(passInput.ints("line", 2));') };
  const cwd = native("passes: 2\ninteractor: checker/talk.ts", files);
  expect(results(await ojpack(["judge", "class"], { cwd }))).toEqual(RESULTS);
});

test("a testlib checker prints the next pass's input", async () => {
  const checker = `#include <stdio.h>
int main(int count, char **args) {
  int pass, x, said = -1;
  fscanf(fopen(args[1], "r"), "%d %d", &pass, &x);
  fscanf(fopen(args[2], "r"), "%d", &said);
  if (pass == 2) fscanf(fopen(args[3], "r"), "%d", &x);
  if ((said == x) == (pass == 1)) return fputs(pass == 1 ? "no secret" : "not the number", stderr), 1;
  printf("2 %d\\n", said);
}`;
  const cwd = native("passes: 2\nchecker: checker/check.c", { "checker/check.c": checker });
  expect(results(await ojpack(["judge", "class"], { cwd }))).toEqual(RESULTS);
});

test.each(["multi-pass", "[interactive, multi-pass]"])("ICPC's %s keeps the validator's files", async (type) => {
  const cwd = folderOf({
    "problem.yaml": `problem_format_version: 2025-09\nname: Code\ntype: ${type}\nlimits: { time_limit: 2 }\n`,
    "data/secret/1.in": "1 70\n",
    "data/secret/1.ans": "",
    "output_validator/check.c": icpcValidator(Number(type.includes("interactive"))),
    "submissions/accepted/shift.c": solution(SHIFT),
    ...CLASS,
  });
  expect(results(await ojpack(["judge", "class"], { cwd }))).toEqual(RESULTS);
});

test("a build runs a pass again when the cache has lost the next one's input", async () => {
  const cwd = native("passes: 2\nchecker: checker/check.c\nprograms: { checker/check.c: { convention: icpc } }", {
    "checker/check.c": icpcValidator(0),
  });
  const cache = folderOf({}, "cache");
  expect(errors(await ojpack(["build"], { cwd, cache }))).toEqual([]);
  const lost = Object.entries(snapshot(cache)).filter(([, text]) => text === "2 71\n");
  expect(lost).toHaveLength(1);
  rmSync(join(cache, lost[0][0]));
  expect(errors(await ojpack(["build"], { cwd, cache }))).toEqual([]);
});

test.each([
  ["the first run", ""],
  ["both runs", "<runs><run>1</run><run>2</run></runs>"],
])("Polygon runs a solution twice, with the interactor in %s", async (_, runs) => {
  const source = (path) => `<source path="${path}" type="c.gcc"/>`;
  const cwd = folderOf({
    "problem.xml": `<problem short-name="code"><judging run-count="2"><testset name="tests">
      <time-limit>2000</time-limit><memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual"/></tests></testset></judging>
      <assets><checker>${source("files/check.c")}</checker><interactor>${source("files/talk.c")}${runs}</interactor>
      <solutions><solution tag="main">${source("solutions/shift.c")}</solution></solutions></assets></problem>`,
    "tests/01": "1 70\n",
    "files/talk.c": `#include <stdio.h>
int main(int count, char **args) {
  int pass, x, said = -1;
  fscanf(fopen(args[1], "r"), "%d %d", &pass, &x);
  if (pass == 2 && ${Number(!runs)}) return 3;
  printf("%d %d\\n", pass, x), fflush(stdout);
  scanf("%d", &said);
  if (pass == 1 && said == x) return fputs("no secret", stderr), 1;
  fprintf(fopen(args[2], "w"), pass == 1 ? "2 %d\\n" : "%d\\n", said);
}`,
    "files/check.c": `#include <stdio.h>
int main(int count, char **args) {
  int x, said = -1;
  fscanf(fopen(args[1], "r"), "1 %d", &x);
  fscanf(fopen(args[2], "r"), "%d", &said);
  return said != x && fputs("not the number", stderr) >= 0;
}`,
    "solutions/shift.c": solution(SHIFT),
    ...CLASS,
  });
  expect(results(await ojpack(["judge", "class"], { cwd }))).toEqual(RESULTS);
});
