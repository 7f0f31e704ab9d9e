import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Random } from "../../../authoring/random/random.ts";
import { Cache } from "../../../cache/cache.ts";
import { Compiler } from "../../../languages/compiler.ts";
import { lacks, ready } from "../../../languages/testing/bench.ts";
import { openSandbox } from "../../../sandbox/testing/open-sandbox.ts";
import type { OpenPackage } from "../../open-package.ts";
import { decodeResults, pathOfFile } from "./frames.ts";
import { Repeater } from "./repeater.ts";

const { sandbox, root, close } = openSandbox();
const cache = new Cache(join(root, "my cache"));
const compiler = new Compiler(cache, sandbox);
const problem = { policy: {}, root, languages: {}, sources: [], solutionIncludes: {} };
const opened = { services: { sandbox, cache }, compiler, problem } as unknown as OpenPackage;
const starts = vi.spyOn(sandbox, "run");
const LIMITS = { cpuMs: 2000, wallMs: 5000, memoryKiB: 64 * 1024, outputBytes: 2 ** 16 };
afterAll(close);

/** Does what the first word of its input says. */
const ACTS = String.raw`
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int small = 7, large[1 << 22], filled[1 << 17] = {1};
__thread int own;
void leave(int signal) { exit(0); }
void *linger(void *unused) { pause(); }
void last(void) { printf("last"); }
int main(int argc, char **argv) {
  char act[99], text[999] = "";
  scanf("%s", act);
#define ON(name) if (!strcmp(act, name))
  ON("state") {
    int *block = malloc(1000), *huge = malloc(9 << 20);
    printf("%d %d %d %d %d ", small++, large[99999]++, filled[70000]++, own++, block[100]++);
    printf("%d %d %d %d", huge[99999]++, rand(), fegetround() == FE_TONEAREST, open("/dev/null", O_RDONLY));
    memset(huge + 100000, 1, 8 << 20);
    fesetround(FE_UPWARD);
    atexit(last);
  }
  ON("rest") fwrite(text, 1, fread(text, 1, sizeof text, stdin), stdout);
  ON("reopen") { freopen("/dev/stdout", "w", stdout); puts("again"); fclose(stdin); fclose(stdout); }
  ON("code") { fputs("bad", stderr); exit(259); }
  ON("words") printf("%s %s %s", argv[1], getenv("WORD"), fgets(text, 9, fopen(argv[2], "r")));
  ON("clock") { printf("%d", clock() < 10000); while (clock() < 20000) {} }
  ON("catch") signal(SIGSEGV, leave);
  ON("crash") raise(SIGSEGV);
  ON("quit") _exit(0);
  ON("loop") for (;;) {}
  ON("sleep") pause();
  ON("memory") { memset(large, 1, sizeof large); printf("%.1s", (char *)memset(malloc(70 << 20), 1, 70 << 20)); }
  ON("flood") for (int i = 0; i < 70000; i++) putchar('x');
  ON("file") fopen("left.txt", "w");
  ON("thread") pthread_create(&(pthread_t){0}, NULL, linger, NULL);
  ON("escape") { scanf(" %[^\n]", text); printf("%d %d %d", fork(), open(text, O_RDONLY), open(text, O_WRONLY)); }
}`;

async function programOf(name: string, text: string) {
  const location = join(root, name);
  writeFileSync(location, text);
  const executable = ready(await compiler.compile({ path: name, location }, "submission", opened.problem));
  return { executable, spec: { ...executable.launch(LIMITS.memoryKiB), profile: "solution" as const, limits: LIMITS } };
}

const acts = await programOf("acts.c", ACTS);
const never = new AbortController().signal;

function repeat(inputs: string[], program = acts, repeater = new Repeater(opened)) {
  const calls = inputs.map((input) => ({ files: [Buffer.from(input)] }));
  return repeater.run(program, calls, never);
}

async function outputs(...args: Parameters<typeof repeat>) {
  return (await repeat(...args)).map((run) => run && String(run.output));
}

async function ordinary(input: string, { spec } = acts) {
  const stdout = cache.scratch.path();
  const { exitCode, stderr } = await sandbox.run({ ...spec, stdin: cache.blobs.put(input).location, stdout });
  return { exitCode, stderr, output: readFileSync(stdout) };
}

test("in any order, each run gives what a process of its own gives", async () => {
  const kinds = ["state", "rest of a long input\n", "rest", "reopen", "code", "catch", "nothing"];
  const expected = new Map(await Promise.all(kinds.map(async (kind) => [kind, await ordinary(kind)] as const)));
  const random = new Random(1);
  const inputs = random.array(80, () => random.pick(kinds));
  expect(await repeat(inputs)).toMatchObject(inputs.map((input) => expected.get(input)));
  expect(String(expected.get("state")?.output)).toMatch(/^7 0 0 0 0 0 \d+ 1 3last$/);
});

test("each run's clock starts at zero", async () => {
  expect(await outputs(["clock", "clock"])).toEqual(["1", "1"]);
});

test("one process serves a batch", async () => {
  const repeater = new Repeater(opened);
  await repeat(["", ""], acts, repeater);
  starts.mockClear();
  expect(await outputs(["rest 1", "rest 2", "rest 3"], acts, repeater)).toEqual([" 1", " 2", " 3"]);
  expect(starts).toHaveBeenCalledTimes(1);
});

test.skipIf(lacks("cpp"))("constructors, destructors and streams of C++ start afresh", async () => {
  const source = `#include <iostream>
    struct Noisy { int n = 0; Noisy() { std::cout << "["; } ~Noisy() { std::cout << n << "]"; } } noisy;
    int main() {
      std::ios::sync_with_stdio(false);
      try { for (int x; std::cin >> x;) if ((noisy.n += x) < 0) throw 1; } catch (int) { std::cout << std::hex; }
    }`;
  const program = await programOf("noisy.cpp", source);
  const inputs = ["1 2", "-1 5", "20", "", "x 4"];
  expect(await repeat(inputs, program)).toMatchObject(await Promise.all(inputs.map((one) => ordinary(one, program))));
});

describe("a run that it cannot vouch for gives no result, and the later ones go on", () => {
  test.each(["crash", "quit", "loop", "sleep", "flood", "file"])("%s", async (act) => {
    expect(await outputs(["catch", act, "rest 1", "rest 2"])).toEqual(["", undefined, " 1", " 2"]);
  });

  test("a process that passed the memory limit gives none at all", async () => {
    expect(await outputs(["rest 1", "memory", "rest 2"])).toEqual([undefined, undefined, " 2"]);
  });

  test("a thread that is left ends the process", async () => {
    expect(await outputs(["thread", "rest 1", "rest 2"])).toEqual(["", undefined, " 2"]);
  });

  test("a program that always fails is soon given up", async () => {
    const repeater = new Repeater(opened);
    await repeat(["", ""], acts, repeater);
    starts.mockClear();
    expect(new Set(await repeat(Array(100).fill("crash"), acts, repeater))).toEqual(new Set([undefined]));
    expect(starts.mock.calls.length).toBeLessThan(10);
  });
});

test("a solution is confined as in an ordinary run", async () => {
  const canary = join(root, "canary");
  writeFileSync(canary, "answer");
  expect(await outputs([`escape ${canary}`, `escape ${canary}`])).toEqual(["-1 -1 -1", "-1 -1 -1"]);
});

test("each call has its own arguments, variables and files, and its leftovers are deleted", async () => {
  const call = (input: string, word: string) => ({
    words: [word, pathOfFile(1), `WORD=${word}!`],
    files: [Buffer.from(input), Buffer.from(`${word}?`)],
  });
  const spec = { ...acts.spec, argv: [...acts.spec.argv, "", ""] };
  const calls = [call("words", "long"), call("file", ""), call("words", "a")];
  const runs = await new Repeater(opened).run({ ...acts, spec, leftovers: ["left.txt"] }, calls, never);
  expect(runs.map((run) => String(run?.output))).toEqual(["long long! long?", "", "a a! a?"]);
});

test("results that are cut short or damaged give only those before", () => {
  const whole = Buffer.from("prjo\0\0\0\0\x02\0\0\0\x01\0\0\0ab!".repeat(3));
  for (let length = 0; length <= whole.length; length++)
    expect(decodeResults(whole.subarray(0, length), 9)).toHaveLength(Math.floor(length / 19));
  expect(decodeResults(whole, 1)).toEqual([{ exitCode: 0, output: Buffer.from("ab"), stderr: "!" }]);
  expect(decodeResults(Buffer.from(whole).fill(0, 19, 20), 9)).toHaveLength(1);
});
