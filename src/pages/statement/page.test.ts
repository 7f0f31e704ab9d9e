import { describe, expect, test } from "vitest";
import { HOSTILE, noBrowser, overflowsSideways, useBrowser } from "../testing/browser.ts";
import { render, SQUARE } from "../testing/statements.ts";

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

    expect(await page.locator("script, a, [onerror]").count()).toBe(0);
    expect(await page.title()).toBe(HOSTILE);
    expect(await page.locator("article p").first().textContent()).toBe(HOSTILE);
  });
});
