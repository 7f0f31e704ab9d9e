import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { lacks, openBench, ready, rejection } from "../testing/bench.ts";
import { HONEST, INPUT } from "../testing/honest.ts";
import { SAMPLES } from "../testing/samples.ts";

const { submit, newPackage, run, outputOf, countStarts } = openBench();

/** 你好 */
const GBK = "\xc4\xe3\xba\xc3";

for (const { language, ending, wasteful, ...sample } of SAMPLES) {
  describe.skipIf(lacks(language))(language, () => {
    const compile = (text: string | Buffer, options = {}) => submit(`a${ending}`, text, { language, ...options });

    test("starts nothing when warm, and keeps its id when a comment changes", async () => {
      const { id } = ready(await compile(sample.sum));
      expect(await countStarts(() => compile(sample.sum))).toBe(0);
      expect(ready(await compile(sample.sum.replace("NOTE", "another note"))).id).toBe(id);
      expect(ready(await compile(sample.recursion)).id).not.toBe(id);
    });

    test("names the user's file and line in an error", async () => {
      const message = rejection(await submit(`class/李四${ending}`, sample.broken, { language }));
      expect(message).toMatch(new RegExp(`class/李四\\${ending}(:|", line )2`));
      expect(message).not.toMatch(/scratch|solution\./);
    });

    test("reads GBK, or says how to", async () => {
      const saved = Buffer.from(sample.sum.replace("NOTE", GBK), "latin1");
      if (language === "c" || language === "cpp") ready(await compile(saved));
      else expect(rejection(await compile(saved))).toMatch(/:1: .*not UTF-8.*--encoding gbk/);
      expect(await outputOf(await compile(saved, { encoding: "gbk" }), { input: "1 2" })).toBe("3");
    });

    test("recurses as deep as memory allows, and no deeper", async () => {
      const compiled = await compile(sample.recursion);
      expect(await outputOf(compiled, { input: `${sample.depth}`, memoryMb: 256 })).toBe(`${sample.depth}`);
      const endless = await run(compiled, { input: "1000000000" });
      expect(endless.outOfMemory, endless.stderr).toBe(true);
    });

    test("is known to have run out of memory", async () => {
      const { outOfMemory, stderr } = await run(await compile(sample.hungry));
      expect(outOfMemory, stderr).toBe(true);
    });

    if (wasteful) {
      test("collects garbage before the limit", async () => {
        const memoryMb = language === "pypy" ? 96 : 64;
        expect(await outputOf(await compile(wasteful), { memoryMb })).toBe("done");
      });
    }

    test("builds a folder", async () => {
      const files = Object.entries({ ...sample.folder, [`._junk${ending}`]: "\0" });
      const { compile } = newPackage(Object.fromEntries(files.map(([name, text]) => [`my program/${name}`, text])));
      expect(await outputOf(await compile("my program", "submission", language === "pypy" ? { language } : {}))).toBe(
        "42",
      );
    });
  });
}

for (const { language, plain, programs } of HONEST) {
  test.skipIf(lacks(language)).each(Object.entries(programs))(
    `${language}: %s prints what it does with the plain command`,
    async (name, text) => {
      const { compile, problem } = newPackage({ [name]: text, input: INPUT });
      const script = `ulimit -s 262144; exec < input; ${plain}`;
      const { stdout } = await execa("sh", ["-c", script, "sh", name], { cwd: problem.root });
      expect(stdout).not.toBe("");
      const compiled = await compile(name, "submission", { language });
      expect(await outputOf(compiled, { input: INPUT, memoryMb: 256 })).toBe(stdout.trim());
    },
  );
}
