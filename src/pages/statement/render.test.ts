import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { render, SQUARE } from "../testing/statements.ts";
import { readable } from "./constants.ts";
import { labelsFor } from "./labels.ts";
import { parse } from "./syntax.ts";

const samples = [
  { name: "sample/1", input: "first in\n", answer: "first out\n" },
  { name: "sample/2", input: "second in\n", answer: "second out\n" },
];

describe("constants", () => {
  test.each([
    ["at most {{max_n}}, {{ k }}", "at most 200000, 10"],
    ["$n \\le {{max_n}}$", "$n \\le {2 \\times 10^{5}}$"],
    ["$n \\le {{max_n.value}}$", "$n \\le {200000}$"],
    ["$2^{{k}} + {{max_n}}^2$", "$2^{10} + {200000}^2$"],
    ["$-{{max_n}} \\le {{mod}}$", "$-{2 \\times 10^{5}} \\le {10^{9} + 7}$"],
    ["$-{{mod}}, 3 \\cdot {{mod}}, 1 / {{max_n}}$", "$-{1000000007}, 3 \\cdot {1000000007}, 1 / {200000}$"],
    ["`$x {{max_n}}$`", "`$x 200000$`"],
    ["```\nint a[1][1] = {{x}}; // {{k}}\n```", "```\nint a[1][1] = {{x}}; // 10\n```"],
    ["\\{{k}}", "\\{{k}}"],
  ])("%s", (source, filled) => {
    expect(render(source)).toMatchObject({ markdown: `${filled}\n`, diagnostics: [] });
  });

  test("a readable form has the value of its digits", () => {
    const evaluate = (tex: string) => {
      const [, factor = "1", power = "", rest = "0"] = /^(?:(\d) \\times )?10\^\{(\d+)\}(?: \+ (\d))?$/.exec(tex) ?? [];
      return power ? BigInt(factor) * 10n ** BigInt(power) + BigInt(rest) : BigInt(tex.replaceAll("\\,", ""));
    };
    const nearlyRound = fc
      .tuple(fc.nat(30), fc.nat(20), fc.nat(12))
      .map(([a, b, c]) => BigInt(a) * 10n ** BigInt(b) + BigInt(c));
    fc.assert(
      fc.property(nearlyRound, (value) => evaluate(readable(String(value))) === value),
      { seed: 1, numRuns: 500 },
    );
    expect(["1000000007", "998244353", "5000"].map(readable)).toEqual(["10^{9} + 7", "998\\,244\\,353", "5000"]);
  });

  test("an unknown one is only a warning in an ICPC package", () => {
    const { diagnostics } = render("{{other}}", {
      problem: { policy: { writable: false, strict: false, foreignPrograms: true, prefersPyPy: true } },
    });
    expect(diagnostics).toMatchObject([{ code: "statement-constant", severity: "warning" }]);
  });
});

describe("faults", () => {
  test.each([
    ["one\ntwo {{max_m}}", "constant", 2, "{{max_m}}: the nearest is {{max_n}}"],
    ["{{constructor}}", "constant", 1, "unknown constant"],
    ["one\n\n- `a\n  b` $x$\n  $\\frak$", "formula", 5, "bad formula"],
    ["| a |\n|---|\n| $x$ |\n| $\\nope$ |", "formula", 4, "Undefined control sequence: \\nope"],
    ["text\n$$\nx^\n$$", "formula", 2, "Expected group after '^'"],
    ["one\ntwo ![a](gone.png)", "picture", 2, "gone.png does not exist"],
    ["![a](https://example.invalid/a.png)", "picture", 1, "not in the package"],
    ["![a](a.tiff)", "picture", 1, "must end in one of"],
    ["![a](../../outside.svg)", "picture", 1, "lies outside the package"],
    ["![a](link.svg)", "picture", 1, "link that leads out of the package"],
    ["\n{{include solutions/gone.cpp}}", "include", 2, "does not exist"],
    ["{{include ../outside.svg}}", "include", 1, "lies outside the package"],
    ["{{include statement/link.svg}}", "include", 1, "link that leads out of the package"],
    ["{{include statement}}", "include", 1, "is not a file"],
    ["See {{samples}}", "directive", 1, "line of its own"],
    ["{{include big.py}}\n".repeat(2), "include", 2, "at most 1 MB of text"],
  ])("a fault, with its line: %#", (source, code, line, cause) => {
    const result = render(source, {
      files: { "../outside.svg": "canary", "big.py": "#".repeat(600_000) },
      prepare: (root) => symlinkSync(join(root, "../outside.svg"), join(root, "statement/link.svg")),
    });
    expect(result.diagnostics).toEqual([
      {
        code: `statement-${code}`,
        severity: "error",
        file: "statement/en.md",
        line,
        message: expect.stringContaining(cause),
      },
    ]);
    expect(result.html + result.body + result.markdown).not.toMatch(/canary|Y2FuYXJ5/);
  });

  test.each([
    [Buffer.from([0xc2, 0xed, 0xd7, 0xdf]), "not UTF-8"],
    ["a".repeat(2 ** 20 + 1), "at most 1 MB of text"],
  ])("a file that cannot be used: %#", (source, cause) => {
    expect(render(source).diagnostics[0]?.message).toContain(cause);
  });

  test("any text parses, and its tokens lie on its lines", () => {
    const piece = fc.constantFrom(
      "$",
      "$$",
      "\n",
      "\\",
      "`",
      "![",
      "](a)",
      "**",
      "注",
      "- ",
      "> ",
      "{{samples}}",
      "<!--",
      "-->",
      "x",
      " ",
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 30, size: "max" }), (source) => {
        const { all, lineOf } = parse(source);
        return all.every((token) => lineOf(token) >= 1 && lineOf(token) <= source.split("\n").length);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test.each([
  ["$a_1 * b_2 * c$", ["a_1 * b_2 * c"]],
  ["$ a $ and $b $2", [" a ", "b "]],
  ["$5, or $10 for each of $n$ days, $2 \\le n $x", ["n", "2 \\le n "]],
  ["costs $5 and $6, or \\$7", []],
  ["$$\na\n- b\n$$", ["\na\n- b\n"]],
  ["`$a$`", []],
])("the formulas of %j", (source, formulas) => {
  const found = parse(source).all.filter(({ type }) => type === "maths");
  expect(found.map(({ content }) => content)).toEqual(formulas);
});

test("emphasis may end in Chinese punctuation", () => {
  expect(render("**注意：**本题").body).toContain("<strong>注意：</strong>本题");
});

test("comments reach no reader", () => {
  const { html, body, markdown, diagnostics } = render(
    "a <!-- secret {{x}} --> b\n<!-- secret\n\n$\\bad$ secret -->\nc",
  );
  expect(html + body + markdown).not.toContain("secret");
  expect({ body, diagnostics }).toEqual({ body: "<p>a  b</p>\n<p>c</p>\n", diagnostics: [] });
});

test("a BOM and CRLF give the clean file's page", () => {
  const source = "## Input\n\n$$\nx\n$$\n\n{{include a.py}}\n";
  const saved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const clean = render(source, { files: { "a.py": "pass\n" } });
  expect(render(saved(source), { files: { "a.py": saved("pass\n") } }).html).toBe(clean.html);
});

test("a listing is the file, untouched and highlighted", () => {
  const code = "// ``` {{k}} $x$\nint main() {}";
  const { markdown, html, reads, root } = render("> {{include a.cc}}\n\n![](gone.png)", { files: { "a.cc": code } });
  expect(markdown).toContain("> ````cpp\n> // ``` {{k}} $x$\n> int main() {}\n> ````\n");
  expect(html).toContain('<span class="hljs-type">int</span>');
  expect(reads).toEqual(["statement/en.md", "a.cc", "statement/gone.png"].map((path) => join(root, path)));
});

test("exports name their pictures by paths that never lead upward", () => {
  const files = { "statement/a b.svg": SQUARE, "figures/c.svg": SQUARE };
  const { pictures, body, markdown } = render("![](<a b.svg>) ![](../figures/c.svg)", { files });
  expect(pictures.map(({ name }) => name)).toEqual(["a b.svg", "figures/c.svg"]);
  expect(body).toContain('<img src="a%20b.svg" alt=""> <img src="figures/c.svg" alt="">');
  expect(markdown).toContain("](figures/c.svg)");
});

test("samples stand where they are placed, the rest at the end, and only on a statement's page", () => {
  const { html, body, markdown } = render("{{nextsample}}\nBetween $x$", { samples });
  expect(html).toMatch(/Sample input 1.*first out.*Between.*Sample input 2.*second out/s);
  expect(body + markdown).not.toMatch(/first in|sample/);
  expect(body).toContain("<math");
  expect(render("text", { samples, file: { kind: "editorial" } }).html).not.toContain("first in");
});

test("the heading comes from the package, in the statement's language", () => {
  const { html } = render("# 求和\n\n正文", { file: { language: "zh-CN" }, problem: { io: { input: "sum.in" } } });
  expect(html.match(/<h1>.*?</g)).toEqual(["<h1>求和<"]);
  expect(html).toMatch(/时间限制.*1\.5 s.*内存限制.*64 MB.*输入文件.*sum\.in/);
  expect(labelsFor("xx")).toEqual(labelsFor("en"));
  for (const language of ["zh", "zh-TW", "ja", "ko", "ru", "de", "es", "fr", "pt-BR", "sv"]) {
    expect(Object.values(labelsFor(language))).not.toContain(undefined);
    expect(labelsFor(language).time).not.toBe("Time limit");
  }
});

test("each language's own limits are stated, in figures that read back as they are", () => {
  const languages = { java: { timeFactor: 2, memoryFactor: 2 }, cpp: { timeFactor: 0.5 }, c: { standard: "c11" } };
  const { html } = render("text", { problem: { languages, limits: { timeMs: 1000, memoryKiB: 1100 } } });
  expect(html).toContain("<dd>1 s (Java: 2 s, C++: 500 ms)</dd>");
  expect(html).toContain("<dd>1100 kB (Java: 2200 kB)</dd>");
});

test("a problem with subtasks gets their table", () => {
  const group = { constants: {}, includes: [], dependsOn: [], aggregation: "min" as const };
  const groups = [
    { ...group, name: "sample", points: 0 },
    { ...group, name: "a|b", points: 30, constants: { max_n: 100 } },
    { ...group, name: "large", points: 70, dependsOn: ["a|b"] },
  ];
  const { markdown, html } = render("text", { problem: { groups, scoring: { kind: "subtasks" } } });
  expect(markdown).toContain("| 1 | 30 | $n \\le 100$ | — |\n| 2 | 70 | — | 1 |\n");
  expect(html).toMatch(/<h2>Subtasks<\/h2>.*<td>30<\/td>/s);
});

test("a page holds only the fonts that it uses", () => {
  const faces = (source: string) => render(source).html.match(/(?<=@font-face\{[^}]*KaTeX_)\w+/g);
  expect(faces("text")).toBeNull();
  expect(faces("$x$")).toEqual(["Main", "Math"]);
  expect(faces("$\\sum \\mathbb{Z}$")).toEqual(["AMS", "Main", "Size1"]);
});

test("a country's code in place of a language's gets a warning", () => {
  expect(render("求和", { file: { language: "cn" } }).diagnostics).toMatchObject([
    { code: "statement-language", severity: "warning", message: "cn names a country; its language is zh" },
  ]);
});
