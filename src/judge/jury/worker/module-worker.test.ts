import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { openBench, ready } from "../../../languages/testing/bench.ts";
import { openSandbox } from "../../../sandbox/testing/open-sandbox.ts";
import { mergeBounds } from "./bounds.ts";
import { interactorLaunch } from "./launch.ts";
import { ModuleWorker, type Reply, type SearchInput } from "./module-worker.ts";

const bench = openBench();
const { sandbox, root, close } = openSandbox();
const spawns = vi.spyOn(sandbox, "spawn");
const workers: ModuleWorker[] = [];
const scratch = () => join(root, randomUUID());
const call = { args: [], seed: 1, constants: {} };

afterEach(async () => {
  await Promise.all(workers.splice(0).map((worker) => worker.close()));
  spawns.mockClear();
});
afterAll(close);

/** The source starts on line 2. */
async function compile(source: string) {
  const text = `import { defineChecker, defineGenerator, defineInput, defineInteractor } from "ojpack";\n${source}`;
  return ready(await bench.newPackage({ "checker/module.ts": text }).compile("checker/module.ts", "tool"));
}

async function open(source: string, deadlineMs?: number) {
  const worker = new ModuleWorker(await compile(source), sandbox, scratch, deadlineMs);
  workers.push(worker);
  return worker;
}

function file(text: string) {
  const location = scratch();
  writeFileSync(location, text);
  return location;
}

function texts(reply: Reply<SearchInput[]>) {
  if (!reply.ok) expect.fail(reply.message);
  return reply.value.map(
    (made) => `${made.name ? `${made.name}: ` : ""}${"bytes" in made ? made.bytes : readFileSync(made.location)}`,
  );
}

describe("a grammar", () => {
  const source = `export default defineInput((input, { most }) => {
    console.log("noise");
    input.bigints("a", input.int("n", 1, 1e6), 0, most);
  });`;
  const constants = { most: 10n ** 20n };

  test("validates files of any size, in one process", async () => {
    const worker = await open(source);
    expect(await worker.describe()).toEqual({ ok: true, value: { kind: "input" } });
    const large = await worker.validate(file(`300000${" 123456789".repeat(299_999)} x\n`), constants);
    expect(large).toMatchObject({ value: { valid: false, line: 1, column: 2_999_998 } });
    const replies = [
      await worker.validate(file("1 0\n"), constants),
      await worker.validate(file(`2 5 ${10n ** 20n}\n`), constants),
    ];
    expect(mergeBounds(replies.map((reply) => (reply.ok && reply.value.valid ? reply.value.bounds : [])))).toEqual([
      { name: "n", low: "1", high: "1000000", reachedLow: true, reachedHigh: false },
      { name: "a", low: "0", high: "100000000000000000000", reachedLow: true, reachedHigh: true },
    ]);
    expect(spawns).toHaveBeenCalledTimes(1);
  });

  test("generates, draws and shrinks", async () => {
    const worker = await open(source);
    expect(texts(await worker.generate({ args: ["n=2", "a=7"], seed: 1, constants }))).toEqual(["2 7 7\n"]);
    expect(
      texts(
        await worker.draw(
          [
            { seed: 1, size: 0 },
            { seed: 2, size: 0 },
          ],
          constants,
        ),
      ),
    ).toEqual(["1 0\n", "1 0\n"]);
    expect(texts(await worker.smallest(constants))).toEqual(["smallest: 1 0\n"]);
    const inputs = ["1 0\n", "2 0\n", "", "2 0 5\n"].map((text) => Buffer.from(text));
    expect(await worker.validateAll(inputs, constants)).toEqual({ ok: true, value: [true, false, false, true] });
    const stillFails = async (candidate: Buffer) => (await worker.describe()).ok && / [1-9]\d\d/.test(`${candidate}`);
    const input = Buffer.from("4 1 22 333 4\n");
    expect(await worker.shrink(input, constants, stillFails, Infinity)).toMatchObject({
      value: { input: Buffer.from("1 100\n"), finished: true },
    });
    expect(await worker.shrink(input, constants, stillFails, 0)).toMatchObject({ value: { input, finished: false } });
  });

  test("is no checker", async () => {
    const empty = file("");
    expect(await (await open(source)).check({ input: empty, output: empty, answer: empty }, {})).toMatchObject({
      message: "its default export comes from defineInput, but defineChecker is needed here",
    });
  });
});

describe("a generator", () => {
  test("may print its file, and shows the state that it keeps", async () => {
    const worker = await open(`let calls = 0;
      export default defineGenerator(() => { console.log(++calls, "a"); process.stdout.write("b\\n"); });`);
    expect(texts(await worker.generate(call, true))).toEqual(["2 a\nb\n"]);
  });

  test("fails in many ways, and serves again after each", async () => {
    const worker = await open(`import { writeSync } from "node:fs";
      export default defineGenerator(function* ({ random, args: [how] }) {
        if (how === "impossible") random.graph(10, 90);
        if (how === "exit") process.exit(4);
        if (how === "garbage") writeSync(1, "not a frame at all");
        yield { name: "a", input: [1] };
        yield { name: how, input: [2] };
      });`);
    const attempt = (how: string) => worker.generate({ ...call, args: [how] });
    const message = "a simple graph of 10 nodes has at most 45 edges, not 90";
    expect(await attempt("impossible")).toEqual({ ok: false, message, file: "checker/module.ts", line: 4 });
    const faults = {
      exit: /ended before it answered.*4/,
      garbage: /file descriptor 1/,
    };
    for (const [how, fault] of Object.entries(faults)) {
      expect(await attempt(how)).toEqual({ ok: false, message: expect.stringMatching(fault) });
    }
    expect(texts(await attempt("b"))).toEqual(["a: 1\n", "b: 2\n"]);
  });

  test("is stopped when it hangs", async () => {
    const worker = await open("export default defineGenerator(() => { for (;;); });", 1000);
    const hung = { ok: false, message: "did not finish within 1 s", transient: true, timedOut: true };
    expect(await Promise.all([worker.generate(call), worker.generate(call)])).toEqual([hung, hung]);
  });

  test("gets a second process when it is slow", async () => {
    const worker = await open(`export default defineGenerator(() => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      return [process.pid];
    });`);
    const replies = await Promise.all(Array.from({ length: 5 }, () => worker.generate(call)));
    expect(new Set(replies.flatMap(texts)).size).toBe(2);
  });
});

test.each(["grammar", "authoring"])("the examples in docs/%s.md run", async (page) => {
  const text = readFileSync(new URL(`../../../../docs/${page}.md`, import.meta.url), "utf8");
  for (const [, source] of text.matchAll(/```ts\nimport .*\n([\s\S]*?)```/g)) {
    const worker = await open(source as string);
    const reply = /defineInput|defineGenerator/.test(source as string)
      ? await worker.generate({ ...call, constants: { max_n: 50 } })
      : await worker.describe();
    expect(reply).toMatchObject({ ok: true });
  }
  expect(workers.length).toBeGreaterThan(0);
});

test("a checker tells the contestant's fault from the jury's", async () => {
  const worker = await open(`export default defineChecker(({ input, output, answer }) => {
    output.require(output.int() === answer.int(), \`case \${input.token()}\`);
  }, { equivalentTo: "tokens" });`);
  const check = (output: string, answer: string) =>
    worker.check({ input: file("A"), output: file(output), answer: file(answer) }, {});
  expect(await worker.describe()).toMatchObject({ value: { kind: "checker", equivalentTo: "tokens" } });
  expect(await Promise.all([check("1", "1"), check("2", "1"), check("1", "")])).toEqual([
    { ok: true, value: { accepted: true, message: "" } },
    { ok: true, value: { accepted: false, message: "case A" } },
    {
      ok: false,
      message: "the jury's answer: expected an integer, but the answer ended",
      file: "checker/module.ts",
      line: 3,
    },
  ]);
});

test.each([
  ["read n; echo $((n * 2))", "21", 0, "ok"],
  ["read n; echo 41", "21", 7, "points 0.5 close"],
  ["read n; echo x", "21", 1, 'wrong answer expected twice, got "x"'],
  ["exit", "21", 1, "wrong answer expected twice, but the solution's output ended"],
  ["read n", "", 3, "FAIL checker/module.ts:4: the jury's input"],
])("an interactor rules on `%s`", async (script, input, exitCode, words) => {
  const executable = await compile(`export default defineInteractor(({ input, output, send, record, constants }) => {
    console.error("a note");
    const n = input.int();
    send(n);
    const error = Math.abs(output.int("twice") - constants.factor * n);
    send("bye");
    record(error);
    return error === 0 || { fraction: 0.5, message: "close" };
  });`);
  const launch = interactorLaunch(executable, { factor: 2 }, 2 ** 19);
  const files = [file(input), file(""), file("")];
  const limits = { cpuMs: 20_000, wallMs: 60_000, memoryKiB: 2 ** 19, outputBytes: 2 ** 20 };
  const { interactor } = await sandbox.interact(
    { argv: ["/bin/sh", "-c", script], read: ["/bin/sh"], profile: "solution", limits },
    {
      ...launch,
      argv: [...launch.argv, ...files],
      read: [...launch.read, ...files],
      write: [files[1] as string],
      profile: "tool",
      limits,
    },
  );
  expect([interactor.exitCode, interactor.stderr.slice(0, words.length)]).toEqual([exitCode, words]);
  if (exitCode === 7) expect(readFileSync(files[1] as string, "utf8")).toBe("1\n");
});
