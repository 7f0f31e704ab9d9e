import fc from "fast-check";
import { expect, test } from "vitest";
import { render, SQUARE } from "../testing/statements.ts";
import { withoutFileNotes } from "./file-notes.ts";
import { withoutNotes } from "./notes.ts";

test.each([
  ["a <!-- secret\n\nsecret --> b", "a  b"],
  ["<!-- secret\n\nsecret -->b", "b"],
  ["- a <!-- secret\n- secret\n\n# secret -->\n- b", "- a \n- b"],
  ["> a <!-- secret\n> secret -->", "> a"],
  ["| a |\n|---|\n| b <!-- secret | secret --> |", "| a |\n|---|\n| b  |"],
  ["a <!-- secret <!-- secret --> secret --> b", "a  b"],
  ["a <!-- ` secret --> b <!-- secret --> `<!-- c -->`", "a  b  `<!-- c -->`"],
  ["<!--\n```\nsecret\n-->a <!-- secret -->\n```\n<!-- b -->\n```", "a \n```\n<!-- b -->\n```"],
  ["a <!--\n\n{{include secret.py}}\n\n![](secret.png) {{secret}}\n-->", "a"],
  ["$a <!-- secret --> + b$", "$a  + b$"],
  ["$$\na \\% % secret\n  % secret\nb\n$$\n5% stays", "$$\na \\% \nb\n$$\n5% stays"],
  ["a\n\n    <!-- secret -->", "a"],
  ["a <！-- secret --> b <!— secret —> c <!-- secret --!>", "a  b  c"],
  ["a\n[//]: # (secret (secret))\n[comment]: <> (secret\nsecret)", "a"],
  ['[a][b]\n\n[b]: x\n[b]: secret\n[secret]: # "secret"', "[a][b]\n\n[b]: x"],
  ["[a<!-- secret -->](b)\n```c <!-- secret -->\nx\n```", "[a](b)\n```c \nx\n```"],
  ["\\<!-- a --> u --> v <!----> w", "\\<!-- a --> u --> v  w"],
  ["```\n[//]: # (a)\n$b % c$\n```\n\n    d <!-- e -->", "```\n[//]: # (a)\n$b % c$\n```\n\n    d <!-- e -->"],
])("%j loses its notes, and nothing else", (source, shown) => {
  const { html, body, markdown, diagnostics } = render(source);
  expect({ markdown, diagnostics }).toEqual({ markdown: `${shown}\n`, diagnostics: [] });
  expect(html + body).not.toContain("secret");
});

test.each([
  ["a\nb <!-- secret\n\nsecret", "never ends"],
  ["a\n<!-- secret <!-- secret --> secret", "never ends"],
  ["<!-- u --> secret\nsecret -->\nb", "closes no note"],
])("%j is an error, and shows nothing that may be a note", (source, cause) => {
  const { html, markdown, diagnostics } = render(source);
  expect(diagnostics).toMatchObject([{ code: "statement-note", line: 2, message: expect.stringContaining(cause) }]);
  expect(html + markdown).not.toContain("secret");
});

test("a fault after a note names its line in the file", () => {
  const { diagnostics } = render("a <!--\n\n--> b\n{{x}} <!-- `\n-->\n`c` $\\nope$");
  expect(diagnostics.map(({ line }) => line)).toEqual([4, 6]);
});

test("a note is removed whatever it holds", () => {
  const text = (...pieces) => fc.string({ unit: fc.constantFrom("\n", " ", "x", "$", "> ", "|", "#", ...pieces) });
  fc.assert(
    fc.property(text(), text("`", "```", "~~~", "    ", "%"), text(), (before, note, after) => {
      const clean = withoutNotes(`a${before}.<!--${note}secret-->${after}.<!--${note}secret-->`);
      // Four spaces or more make indented code, which stays.
      fc.pre(!/ {4}/.test(before + after));
      expect(clean.text).toBe(`a${before}.${after}.`);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("pictures and included Markdown lose their notes, and listings keep their comments", () => {
  const files = {
    "statement/a.svg": `<!-- secret -->${SQUARE.replace("<rect", "<metadata>secret</metadata><rect")}`,
    "part.md": "b <!-- secret -->",
    "code.py": "# <!-- c -->",
  };
  const { html, markdown, pictures } = render("![](a.svg)\n\n{{include part.md}}\n\n{{include code.py}}", { files });
  expect(String(pictures[0]?.bytes)).toBe(SQUARE);
  expect(html).toContain(Buffer.from(SQUARE).toString("base64"));
  expect(markdown).not.toContain("secret");
  expect(markdown).toContain("# <!-- c -->");
});

test("LaTeX loses its comments", () => {
  const kept = "%% plainproblemname: A\n5\\% \\verb|%| \\url{a%20b} \\begin{verbatim}\n% c\n\\end{verbatim}\\\\";
  const source = `${kept}% secret\n\\iffalse secret \\fi\\begin{comment}\nsecret\n\\end{comment}马`;
  expect(String(withoutFileNotes("a.tex", Buffer.from(source)))).toBe(`${kept}%\n马`);
});
