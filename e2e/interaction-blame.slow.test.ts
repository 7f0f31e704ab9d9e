import { describe, expect, test } from "vitest";
import { folderOf, lacks, ojpack } from "./testing/ojpack.ts";
import { c, HEAD, sumPackage } from "./testing/sum.ts";

// Each interactor prints "1 2", then reads numbers with no care for errors: 3 is right, 0 is a query that takes 10 ms,
// and 1 asks for 1 MB of text.
const INTERACTORS = {
  "talk.py": (accept) => `import sys, time
print("1 2", flush=True)
while (said := int(input())) != 3:
    time.sleep(0.01)
    print("x" * 2**20 if said else "x", flush=True)
sys.exit(${accept})
`,
  "Talk.java": (accept) => `public class Talk { public static void main(String[] args) throws Exception {
  java.util.Scanner in = new java.util.Scanner(System.in);
  System.out.println("1 2");
  for (int said; (said = in.nextInt()) != 3; ) { Thread.sleep(10); System.out.println("x".repeat(said == 0 ? 1 : 1 << 20)); }
  System.exit(${accept}); } }`,
  "talk.c": (accept) => `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
int main(void) { setbuf(stdout, 0); puts("1 2");
  for (int said = 0, got; (got = scanf("%d", &said)), said != 3; usleep(10000)) {
    if (!got) abort();
    printf("%*s\\n", said ? 1 << 20 : 1, "x"); }
  return ${accept}; }`,
};

const SUBMISSIONS = {
  "asks-and-leaves.c": [c('puts("1")'), "WA"],
  "crashes.c": [c("abort()"), "RE"],
  "floods.c": [c('for (;;) puts("0")'), "TLE"],
  "leaves.c": [c(""), "WA"],
  "never-flushes.c": [c('puts("0"); scanf("%ld", &a)'), "TLE"],
  // The interactor crashes on what it was sent, which it should have checked.
  "prints-junk.c": [c('puts("junk"); fflush(stdout); scanf("%ld", &a)'), "JE"],
};

const TESTS = 'tests: { sample: [{ name: one, input: "1 2" }] }\n';

function packageWith(name, convention, time) {
  const programs = `interactor: checker/${name}\nprograms: { checker/${name}: { convention: ${convention} } }\n`;
  return sumPackage({
    "problem.yaml": `${HEAD.replace("1 s", time)}${programs}${TESTS}`,
    [`checker/${name}`]: INTERACTORS[name](convention === "icpc" ? 42 : 0),
  });
}

async function judge(root, submissions) {
  const cwd = folderOf(Object.fromEntries(Object.entries(submissions).map(([name, [text]]) => [name, text])));
  const judged = await ojpack(["judge", ".", "-C", root], { cwd });
  expect(Object.fromEntries(judged.submissions.map(({ path, verdict }) => [path, verdict]))).toEqual(
    Object.fromEntries(Object.entries(submissions).map(([name, [, verdict]]) => [name, verdict])),
  );
  return judged.submissions;
}

describe.each([
  ["talk.py", "testlib", "python3"],
  ["talk.py", "icpc", "python3"],
  ["Talk.java", "testlib", "javac"],
  ["talk.c", "icpc", "cc"],
])("%s under %s's convention", (name, convention, command) => {
  test.concurrent.skipIf(lacks(command))("is not blamed for a solution that leaves, fails or floods", async () => {
    await judge(packageWith(name, convention, "200 ms"), SUBMISSIONS);
  });
});

test("an interactor in TypeScript is not blamed either", async () => {
  const root = sumPackage({
    "problem.yaml": `${HEAD.replace("1 s", "200 ms")}interactor: checker/talk.ts\n${TESTS}`,
    "checker/talk.ts": `import { defineInteractor } from "ojpack";
export default defineInteractor(({ output, send }) => {
  send("1 2");
  for (let said; (said = output.int("a query", 0, 3)) !== 3; send("x".repeat(said ? 2 ** 20 : 1)))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
});`,
  });
  await judge(root, { ...SUBMISSIONS, "prints-junk.c": [SUBMISSIONS["prints-junk.c"][0], "WA"] });
});

const java = (body) => `public class Main { public static void main(String[] args) throws Exception {
  java.util.Scanner in = new java.util.Scanner(System.in); in.nextLine(); ${body} } }`;
const node = (body) => `require("readline").createInterface({ input: process.stdin }).once("line", () => { ${body} });`;

test.skipIf(lacks("javac"))("a runtime's own threads neither hide a deadlock nor pass for one", async () => {
  const submissions = await judge(packageWith("Talk.java", "testlib", "1 s"), {
    "a/Main.java": [java("in.nextLine();"), "TLE"],
    "b.js": [node(""), "TLE"],
    "c/Main.java": [
      java(`new Thread(() -> { try { Thread.sleep(500); } catch (Exception e) {} System.out.println(3); }).start();
        in.hasNext();`),
      "AC",
    ],
    "d.js": [node("setTimeout(() => console.log(3), 500);"), "AC"],
  });
  // The wall limit is 3 s, and does not count waits for a busy machine.
  for (const { message } of submissions.slice(0, 2)) expect(message).toMatch(/stopped after (\d+ ms|[12][.\d]* s) of/);
});
