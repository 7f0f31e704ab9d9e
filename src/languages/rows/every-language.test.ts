import { expect, test } from "vitest";
import { lacks, openBench, ready } from "../testing/bench.ts";
import { SAMPLES } from "../testing/samples.ts";

const { submit, outputOf } = openBench();

for (const { language, ending, ...sample } of SAMPLES) {
  test.skipIf(lacks(language))(`${language} runs within 64 MB, however the file is named and saved`, async () => {
    const saved = `\uFEFF${sample.sum.replace("NOTE", "你好").replaceAll("\n", "\r\n")}`;
    const compiled = await submit(`-张三 (1)${ending.toUpperCase()}`, saved, language === "pypy" ? { language } : {});
    expect(ready(compiled).language).toBe(language);
    expect(await outputOf(compiled, { input: "1 2" })).toBe("3");
  });
}
