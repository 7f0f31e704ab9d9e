import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaSync } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BIN, errors, folderOf, ojpack, processesUsing, snapshot, start, write } from "./testing/ojpack.ts";
import { ANSWER, c, GRAMMAR, HEAD, PLAN, SUM, sumPackage } from "./testing/sum.ts";

/** The full 200 in CI; fewer keep a user's run short. */
const KILLS = process.env.CI ? 200 : 20;
const draw = (arbitrary, count) => fc.sample(fc.noBias(arbitrary), { seed: 20270101, numRuns: count });

const plan = (name, count = 30) =>
  `${HEAD + PLAN}    - { name: ${name}, generate: "gen.c {{seed}}", count: ${count} }\n`;
const generator = (modulus) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { printf("%d %d\\n", atoi(v[1]) % ${modulus}, atoi(v[1]) / 101 % 101); }`;
const FILES = {
  "problem.yaml": plan("r"),
  "generators/gen.c": generator(101),
  "solutions/wrong_answer/off.c": c(`a += a == 100; ${ANSWER}`),
  "tests/secret/notes.txt": "the user's own",
};

/** A report without what is measured, or says how much was written. */
function essence({ root: _, published: __, timeLimits: ___, solutions, ...report }) {
  const tests = (solution) => solution.tests.map(({ name, verdict, message }) => ({ name, verdict, message }));
  return { ...report, solutions: solutions.map((solution) => ({ ...solution, tests: tests(solution) })) };
}

async function cleanBuild(files) {
  const cwd = sumPackage(files);
  const report = await ojpack(["build"], { cwd });
  expect(errors(report)).toEqual([]);
  return { report: essence(report), files: snapshot(cwd) };
}

async function expectRecovery(cwd, cache, clean) {
  expect(essence(await ojpack(["build"], { cwd, cache }))).toEqual(clean.report);
  expect(snapshot(cwd)).toEqual(clean.files);
}

test(`killed at ${KILLS} random moments, a build leaves whole files and no process, and the next is right`, {
  timeout: 1_200_000,
}, async () => {
  const versions = [FILES, { ...FILES, "problem.yaml": plan("r", 20), "generators/gen.c": generator(97) }];
  const clean = [await cleanBuild(versions[0]), await cleanBuild(versions[1])];
  const [cwd, cache] = [sumPackage(FILES), folderOf({}, "cache")];
  const timed = async () => {
    const startedMs = performance.now();
    await ojpack(["build"], { cwd, cache });
    return performance.now() - startedMs;
  };
  const coldMs = await timed();
  let warmMs = coldMs;
  for (const [round, moment] of draw(fc.integer({ min: 0, max: 1000 }), KILLS).entries()) {
    const version = (round + 1) % 2;
    const cold = round % 5 === 0;
    write(cwd, versions[version]);
    if (cold) rmSync(cache, { recursive: true, force: true, maxRetries: 10 });
    const build = start(["build"], { cwd, cache });
    await Promise.race([sleep(((cold ? coldMs : warmMs) * moment) / 1000), build]);
    build.kill(round % 7 === 0 ? "SIGINT" : "SIGKILL");
    await build;
    for (const [name, bytes] of Object.entries(snapshot(cwd)).filter(([name]) => /^tests\/s/.test(name))) {
      expect([clean[0].files[name], clean[1].files[name]], name).toContain(bytes);
    }
    const startedMs = performance.now();
    await expectRecovery(cwd, cache, clean[version]);
    if (!cold) warmMs = performance.now() - startedMs;
  }
  await expect.poll(() => processesUsing(cache), { timeout: 10_000 }).toEqual([]);
});

test("damaged and deleted cache entries are made again", async () => {
  const clean = await cleanBuild(FILES);
  const [cwd, cache] = [sumPackage(FILES), folderOf({}, "cache")];
  await ojpack(["build"], { cwd, cache });
  const harm = [
    (file) => rmSync(file),
    (file) => truncateSync(file, statSync(file).size >> 1),
    (file) =>
      writeFileSync(
        file,
        readFileSync(file).map((byte, at) => (at % 97 === 1 ? byte ^ 1 : byte)),
      ),
  ];
  for (const choices of draw(fc.array(fc.nat(8), { minLength: 50, maxLength: 50 }), 8)) {
    for (const [index, name] of Object.keys(snapshot(cache)).entries())
      harm[choices[index % choices.length]]?.(join(cache, name));
    rmSync(join(cwd, "tests/sample"), { recursive: true });
    await expectRecovery(cwd, cache, clean);
  }
});

test("four builds at once all give the right report", async () => {
  const clean = await cleanBuild(FILES);
  for (let round = 0; round < 3; round++) {
    const [cwd, cache] = [sumPackage(FILES), folderOf({}, "cache")];
    const reports = await Promise.all([1, 2, 3, 4].map(() => ojpack(["build"], { cwd, cache })));
    expect(reports.map(essence)).toEqual([1, 2, 3, 4].map(() => clean.report));
    await expectRecovery(cwd, cache, clean);
  }
});

const canMount = !execaSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", folderOf()], { reject: false }).failed;

// The small disk exists only in a mount namespace of the test's own, so both builds run in one shell there.
test.skipIf(!canMount && !process.env.CI).each(draw(fc.integer({ min: 1, max: 700 }), 8))(
  "with room for only %i pages, a build says so and the next is right",
  async (pages) => {
    const clean = await cleanBuild(FILES);
    const [source, disk, after] = [sumPackage(FILES), folderOf(), folderOf()];
    const script = `mount -t tmpfs -o size=64m none "$DISK" && cp -r "$SOURCE" "$DISK/sum" && cd "$DISK/sum" &&
      mount -o remount,size=$(( $(df --output=used -k . | tail -1) + ${4 * pages} ))k "$DISK" && { "$NODE" "$BIN" build --json;
      mount -o remount,size=64m "$DISK" && "$NODE" "$BIN" build --json && cp -r . "$AFTER"; }`;
    const env = {
      DISK: disk,
      SOURCE: source,
      AFTER: after,
      NODE: process.execPath,
      BIN,
      OJPACK_CACHE: join(disk, "cache"),
    };
    const { stdout, stderr } = await execa("unshare", ["-rm", "sh", "-c", script], { env, reject: false });
    expect(stderr).toBe("");
    const [full, next] = stdout.split("\n").map((line) => JSON.parse(line));
    for (const { message } of errors(full)) expect(message).toMatch(/no space left|disk .* is full/i);
    expect(essence({ ...next, exitCode: 0 })).toEqual(clean.report);
    expect(snapshot(after)).toEqual(clean.files);
  },
);

const EDITS = {
  "problem.yaml": [
    plan("r", 3),
    plan("s", 4),
    `${plan("r", 3)}constants: { max: 60 }\n`,
    `${plan("r", 3)}checker: exact\n`,
    `${plan("r", 3)}checker: checker/check.c\n`,
    `${plan("r", 3)}oracle: solutions/accepted/a.c\n`,
    plan("r", 3).replace("64 MB", "8 MB"),
  ],
  "generators/gen.c": [generator(101), generator(50), generator(120)],
  "solutions/add.h": ["#define ADD(a, b) (a + b)", "#define ADD(a, b) (a | b)"],
  "solutions/reference.c": [SUM, c('printf("%ld\\n", ADD(a, b))', '#include "add.h"')],
  "solutions/accepted/a.c": [
    SUM,
    c('printf("%ld \\n", a + b)'),
    c(`memset(big, 1, sizeof big); ${ANSWER}`, "char big[12 << 20];"),
  ],
  "validators/input.ts": [GRAMMAR, GRAMMAR.replace("= 100", "= 200")],
  "checker/check.c": ["int main(void) { return 0; }", "int main(void) { return 1; }"],
};

test("after each of a run of random edits, the warm build's report equals a cold one's", async () => {
  const cwd = sumPackage(Object.fromEntries(Object.entries(EDITS).map(([name, [first]]) => [name, first])));
  const edit = fc.constantFrom(
    ...Object.entries(EDITS).flatMap(([name, texts]) => texts.map((text) => ({ [name]: text }))),
  );
  const seen = new Set();
  for (const files of draw(edit, process.env.CI ? 40 : 10)) {
    write(cwd, files);
    const warm = essence(await ojpack(["build"], { cwd }));
    expect(warm).toEqual(essence(await ojpack(["build"], { cwd, cache: folderOf({}, "cache") })));
    seen.add(JSON.stringify(warm));
  }
  expect(seen.size).toBeGreaterThan(3);
});
