import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { errors, folderOf, lacks, ojpack, snapshot } from "./testing/ojpack.ts";
import { SUM } from "./testing/sum.ts";

const EMPTY_PDF = `%PDF-1.1
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 40 4]>> endobj
trailer <</Root 1 0 R>>
`;

test.skipIf(lacks("pdftocairo"))("a LaTeX statement is shown in place, exported and imported", async () => {
  const cwd = folderOf({
    "problem.yaml": "name: Sum\n",
    ".timelimit": "1\n",
    "problem_statement/problem.en.tex":
      "\\problemname{Sum}\nAdd \\emph{two} numbers. % SECRET\n\n\\includegraphics{figure}\n\n\\odd\n",
    "problem_statement/figure.pdf": EMPTY_PDF,
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "2 2\n",
    "data/secret/1.ans": "4\n",
    "submissions/accepted/sum.c": SUM,
  });
  const out = folderOf();
  const run = async (...args) => {
    const result = await ojpack(args, { cwd });
    expect(errors(result)).toEqual([]);
    expect(result.diagnostics.filter(({ code }) => code === "statement-latex")).toMatchObject([
      { file: "problem_statement/problem.en.tex", line: 6, message: "\\odd cannot be converted" },
    ]);
    return result;
  };
  const { files } = await run("statement", "--out", join(out, "pages"));
  expect(readFileSync(files[0], "utf8")).toMatch(/Add <em>two<\/em> numbers\.<\/p>.*data:image\/png/s);

  const fps = readFileSync((await run("export", "fps", "--out", join(out, "fps"))).path, "utf8");
  expect(fps).toContain("<em>two</em>");
  expect(fps).not.toContain("SECRET");

  await run("import", ".", join(out, "native"));
  expect(snapshot(join(out, "native/statement"))).toMatchObject({
    "en.md": expect.stringContaining("Add *two* numbers.\n\n![](figure.pdf.png)"),
    "en.tex": expect.stringContaining("SECRET"),
    "figure.pdf.png": expect.stringContaining("PNG"),
  });
});
