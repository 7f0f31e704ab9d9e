import { expect, test } from "vitest";
import { folderOf, lacks, ojpack } from "./testing/ojpack.ts";

for (const lang of ["typescript", "cpp", "python"]) {
  test
    .skipIf(lang === "python" && lacks("python3"))
    .each([[[]], [["--subtasks"]], [["--interactive"]], [["--interactive", "--subtasks"]]])(
    `init --lang ${lang} %j builds without a warning`,
    async (flags) => {
      const cwd = folderOf();
      await ojpack(["init", "new", "--lang", lang, ...flags], { cwd });
      const built = await ojpack(["build", "-C", "new"], { cwd });
      expect(built).toMatchObject({ diagnostics: [], solutions: [{ verdict: "AC" }, { verdict: "WA" }] });
      expect(built.solutions[1].score).toBe(flags.includes("--subtasks") ? 40 : undefined);
    },
  );
}

test("doctor finds the compiler and the sandbox", async () => {
  const { toolchains, sandbox } = await ojpack(["doctor"]);
  expect(toolchains.find(({ language }) => language === "cpp").version).toMatch(/\d+\.\d+/);
  expect(sandbox.confined).toBe(true);
});
