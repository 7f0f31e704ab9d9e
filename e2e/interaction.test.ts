import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, folderOf, lacks, ojpack, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, HEAD, PLAN, sumPackage } from "./testing/sum.ts";

const guesser = (body) => `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
int main(void) { char reply[16]; setbuf(stdout, 0); scanf("%*d"); ${body}; }`;

const CONVERSATIONS = {
  "both-wait.c": [guesser('scanf("%s", reply)'), "TLE"],
  "crashes-first.c": [guesser("abort()"), "RE"],
  "dies-on-closed-pipe.c": [guesser('puts("-5"); for (;;) { usleep(1000); puts("1"); }'), "WA"],
  "floods.c": [guesser('for (;;) puts("1")'), "WA"],
  "leaves-early.c": [guesser("return 0"), "WA"],
  "rejected-then-loops.c": [guesser('puts("-5"); for (;;) {}'), "WA"],
  "right-then-crashes.c": [guesser('puts("7"); scanf("%s", reply); abort()'), "RE"],
  "right-then-loops.c": [guesser('puts("7"); for (;;) {}'), "TLE"],
  "right.c": [guesser('puts("7"); scanf("%s", reply)'), "AC"],
};

describe.each(["typescript", "cpp", "python"])("with an interactor in %s", (lang) => {
  test.skipIf(lang === "python" && lacks("python3"))("blame goes to whoever failed first", async () => {
    const cwd = folderOf();
    await ojpack(["init", ".", "--interactive", "--lang", lang], { cwd });
    write(cwd, Object.fromEntries(Object.entries(CONVERSATIONS).map(([name, [source]]) => [`class/${name}`, source])));
    const { submissions } = await ojpack(["judge", "class", "--tests", "sample"], { cwd });
    const verdicts = Object.fromEntries(submissions.map(({ path, verdict }) => [path.slice("class/".length), verdict]));
    expect(verdicts).toEqual(
      Object.fromEntries(Object.entries(CONVERSATIONS).map(([name, [, verdict]]) => [name, verdict])),
    );
    expect(submissions[0].message).toMatch(/waiting; does it flush/);
    const { stdout } = await start(["run", "class/right.c", "sample/1", "--transcript"], { cwd });
    expect(stdout).toBe("< 10\n> 7\n< correct\n");
  });
});

test("a checker judges the file that a testlib interactor writes", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}interactor: checker/talk.c\nchecker: checker/check.c\n${PLAN}`,
    "checker/talk.c": `#include <stdio.h>\nint main(int n, char** v) { long a, b; fscanf(fopen(v[1], "r"), "%ld %ld", &a, &b);
      printf("%ld %ld\\n", a, b); fflush(stdout); if (scanf("%ld", &a) != 1) return 1; fprintf(fopen(v[2], "w"), "%ld\\n", a); }`,
    "checker/check.c": `#include <stdio.h>\nint main(int n, char** v) { long got, want;
      fscanf(fopen(v[2], "r"), "%ld", &got); fscanf(fopen(v[3], "r"), "%ld", &want); return got != want; }`,
    "solutions/wrong_answer/off.c": c(`a++; ${ANSWER}`),
  });
  expect(await ojpack(["build"], { cwd })).toMatchObject({
    diagnostics: [],
    solutions: [{ verdict: "AC" }, { verdict: "WA" }],
  });
});

test("with named files, the standard streams do not count", async () => {
  const reopening =
    '__attribute__((constructor)) void open_files(void) { freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); }';
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}io: { input: sum.in, output: sum.out }\n${PLAN}`,
    "solutions/reference.c": c(ANSWER, reopening),
    "solutions/wrong_answer/streams.c": c(ANSWER),
    "solutions/rejected/flood.c": c('printf("%*s", 20 << 20, "")', reopening),
  });
  const { solutions } = await ojpack(["build"], { cwd });
  expect(Object.fromEntries(solutions.map(({ verdict, message }) => [verdict, message]))).toEqual({
    AC: undefined,
    WA: "sample/one: did not write sum.out",
    OLE: expect.stringContaining("output limit"),
  });
});

test("a statement shows the conversation, not the interactor's secret", async () => {
  const cwd = folderOf();
  await ojpack(["init", ".", "--interactive"], { cwd });
  const page = readFileSync((await ojpack(["statement"], { cwd })).files[0], "utf8");
  expect(page).toContain("10\n\nhigher\n\nlower\n\nhigher\n\ncorrect\n");
  expect(page).toContain("\n5\n\n8\n\n6\n\n7\n");
  expect(page).not.toContain("10 7");
});

test("a solution sees the end of its input when the interactor closes its output", async () => {
  const cwd = sumPackage({
    "problem.yaml": `${HEAD}interactor: checker/talk.c\n${PLAN}`,
    "checker/talk.c":
      '#include <stdio.h>\nint main(void) { long sum = 0; puts("1 2"); fclose(stdout); scanf("%ld", &sum); return sum != 3; }',
    "solutions/reference.c": c(`while (getchar() != EOF) {} ${ANSWER}`),
  });
  expect(errors(await ojpack(["build"], { cwd }))).toEqual([]);
});
