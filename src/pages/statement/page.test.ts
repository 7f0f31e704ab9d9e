import { describe, expect, test } from "vitest";
import { HOSTILE, noBrowser, overflowsSideways, useBrowser } from "../testing/browser.ts";
import { render, SQUARE } from "../testing/statements.ts";
import { renderBooklet } from "./booklet.ts";

describe.skipIf(noBrowser)("a statement in a browser", () => {
  const open = useBrowser();

  test("shows maths in its own fonts, pictures, and samples to the byte", async () => {
    const samples = [{ name: "sample/1", input: "\n a  <b> &amp;\n", answer: `${"9 ".repeat(200)}\n` }];
    const source = "$\\frac{a}{b} \\le {{max_n}}$\n\n![A square](a.svg)";
    const page = await open(render(source, { samples, files: { "statement/a.svg": SQUARE } }).html, { width: 360 });

    expect(await page.locator(".katex-html").textContent()).toContain("≤2×105");
    const loaded = "document.fonts.ready.then((fonts) => [...fonts].map((font) => font.family + ' ' + font.status))";
    expect(await page.evaluate(loaded)).toEqual(["KaTeX_Main loaded", "KaTeX_Math loaded"]);
    expect(await page.evaluate("document.querySelector('figure img').naturalWidth")).toBe(40);
    expect(await page.locator(".sample pre").allTextContents()).toEqual([samples[0]?.input, samples[0]?.answer]);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test.each(["with", "without"])("copies samples and listings to the byte, %s navigator.clipboard", async (kind) => {
    const samples = [{ name: "sample/1", input: "\n a\t\u00a0b \r\n", answer: "no newline" }];
    const code = "int a;\n\nint b;  \n";
    const page = await open(render("{{include a.cpp}}", { samples, files: { "a.cpp": code } }).html);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate("window.board = navigator.clipboard");
    if (kind === "without") await page.evaluate("delete Navigator.prototype.clipboard");
    for (const [index, text] of [code, samples[0].input, samples[0].answer].entries()) {
      await page.locator("button").nth(index).click();
      await expect.poll(() => page.evaluate("board.readText()")).toBe(text);
    }
  });

  test("long formulas and tables scroll on a phone, and the page does not", async () => {
    const formula = `\\frac{${"a+".repeat(60)}a}{2}`;
    const row = (cell) => `|${`${cell}|`.repeat(12)}`;
    const source = [
      `So $${formula}$.`,
      `$$${formula}$$`,
      `- $${formula}$`,
      ["数据范围", "-", "一二三四"].map(row).join("\n"),
    ];
    const page = await open(render(source.join("\n\n")).html, { width: 360 });
    const scrolls = (part) =>
      [part, ...part.querySelectorAll("*")].some((one) => {
        one.scrollLeft = 100;
        return one.scrollLeft === 100;
      });
    const parts = await page.locator("article > *").all();
    expect(await Promise.all(parts.map((part) => part.evaluate(scrolls)))).toEqual([true, true, true, true]);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test("a booklet keeps titles as text, in its running heads too", async () => {
    const title = `</style>"\\${HOSTILE}`;
    const { problem, file } = render("Text.", { problem: { names: { en: title } } });
    const html = renderBooklet({ names: { en: title } }, file, [
      { label: "A", folder: "a", problem, file, samples: [] },
    ]);
    const page = await open(html, { bypassCSP: true, width: 360 });
    expect(await page.locator("h1").allTextContents()).toEqual([title, `A. ${title}`]);
    const heads =
      "[...[...document.styleSheets[0].cssRules].at(-1).cssRules].map((box) => JSON.parse(box.style.content))";
    expect(await page.evaluate(heads)).toEqual([title, `A. ${title}`]);
  });

  test("a booklet asks for the output files of an output-only problem, and states no limits for it", async () => {
    const { problem, file } = render("Text.", { problem: { isOutputOnly: true } });
    const parts = [{ label: "A", folder: "a", problem, file, samples: [] }];
    const page = await open(renderBooklet({ names: { en: "Cup" } }, file, parts));
    expect((await page.locator(".cover td").allTextContents()).slice(2)).toEqual(["a/*.out", "Output only"]);
  });

  test("keeps users' text as text, even without the page's policy", async () => {
    const source = [
      HOSTILE.replace("<!--", "\\<!--"),
      `![${HOSTILE}](a.svg)`,
      "[link](javascript:window.ran=1) $\\href{javascript:window.ran=1}{x}$",
      `\`\`\`${HOSTILE}\n${HOSTILE}\n\`\`\``,
      "{{include a.cpp}}",
    ].join("\n\n");
    const { html } = render(source, {
      files: { "a.cpp": HOSTILE, "statement/a.svg": SQUARE.replace("<rect", "<script>top.ran=1</script><rect") },
      problem: { names: { en: HOSTILE }, io: { input: HOSTILE } },
      samples: [{ name: HOSTILE, input: HOSTILE, answer: HOSTILE }],
    });
    const page = await open(html, { bypassCSP: true });

    expect(await page.locator("main script, a, [onerror]").count()).toBe(0);
    expect(await page.title()).toBe(HOSTILE);
    expect(await page.locator("article p").first().textContent()).toBe(HOSTILE);
  });
});
