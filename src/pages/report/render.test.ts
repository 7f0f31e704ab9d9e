import { describe, expect, test } from "vitest";
import { error } from "../../model/diagnostic.ts";
import { HOSTILE, noBrowser, overflowsSideways, useBrowser } from "../testing/browser.ts";
import { sampleReport } from "../testing/reports.ts";
import { displayed } from "../text.ts";
import { renderReport } from "./render.ts";

test("long texts are shortened, and hidden characters shown", () => {
  expect(displayed("9".repeat(10_000))).toMatch(/^9{8000}\n… 2000 more characters$/);
  expect(displayed("\u001b[31m\ta\u202e\r\n\r")).toBe("␛[31m\ta⟨U+202E⟩\r\n␍");
});

test("an audit with holes says so first, and shows no count of errors to reassure", () => {
  const hole = { file: "a.c", line: 1, before: "<", after: "<=", input: "1" };
  const audit = { mutants: 5, killed: 2, holes: [hole], possiblyEquivalent: [] };
  const page = renderReport({ ...sampleReport(0, 1), command: "audit", audit });
  const [header] = page.match(/<header>.*<\/header>/s);
  expect(header).toContain('<span class="bad">The tests have holes</span>');
  expect(header).not.toContain("Errors");
  expect(page).toContain("<dt>Not reached</dt><dd>2</dd>");
});

describe.skipIf(noBrowser)("the report in a browser", () => {
  const open = useBrowser();

  test("a cell opens by mouse or keyboard, whether it failed, passed or was not run", async () => {
    const page = await open(renderReport(sampleReport(3, 4)));
    const row = page.locator(".grid tbody tr").nth(1).locator("td");
    const texts = page.locator("dialog pre");
    expect(await row.allTextContents()).toEqual(["✓", "WA", "·", "·"]);

    await row.nth(1).click();
    expect(await texts.allTextContents()).toEqual(["expected 3, got 4", "1 2\n", "0\n3\n", "0\n4\n", "debug"]);
    expect(await page.locator("dialog mark").allTextContents()).toEqual(["3", "4"]);

    for (const key of ["Escape", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator("dialog").textContent()).toContain("class/s1.cpp on secret/t2This test was not run.");

    await page.getByRole("button", { name: "Close" }).click();
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
    expect(await texts.allTextContents()).toEqual(["input 2\n", "answer 2\n"]);
  });

  test("a class sorts by any column, and shows the tests that failed most people", async () => {
    const page = await open(renderReport(sampleReport(300, 45)), { width: 360 });
    const hardest = await page.locator("#hardest tbody tr").allInnerTexts();
    expect(hardest.map((row) => row.replace(/\s+/g, " "))).toEqual([
      "secret/t1 100 of 201",
      "secret/t2 100 of 101",
      "secret/t0 99 of 300",
    ]);

    await page.locator(".solutions thead button", { hasText: "Time" }).dblclick();
    expect(await page.locator(".solutions tbody th").first().textContent()).toBe("class/s299.cpp");
    expect(await page.locator(".grid tbody th").first().textContent()).toBe("class/s299.cpp");
    expect(await overflowsSideways(page)).toBe(false);
  });

  test("a large grid is drawn a range at a time, and every test can be reached", async () => {
    const page = await open(renderReport(sampleReport(20, 1000)));
    const headings = page.locator(".grid thead th");
    expect(await headings.count()).toBe(200);
    await page.locator(".range").selectOption({ label: "801–1000 of 1000" });
    expect(await headings.last().textContent()).toBe("t999");
    await page.locator(".failed-only").check();
    expect(await headings.allTextContents()).toEqual(["t0", "t1", "t2"]);
  });

  test("a compile error opens from its verdict", async () => {
    const report = sampleReport(1, 0);
    report.judgements = [{ path: "a.cpp", verdict: "CE", message: "expected ';'", limits: report.limits, tests: [] }];
    const page = await open(renderReport(report));
    await page.getByRole("button", { name: "CE", exact: true }).click();
    expect(await page.locator("dialog pre").textContent()).toBe("expected ';'");
  });

  test("every text of a user's is shown as text, even without the page's policy", async () => {
    const report = sampleReport(2, 1);
    const text = HOSTILE;
    const evidence = { input: text, expected: text, actual: text, stderr: text };
    const result = { name: text, verdict: "WA", cpuMs: 1, wallMs: 1, memoryKiB: 1, message: text, evidence } as const;
    const change = { file: text, line: 7, before: text, after: text };
    const page = await open(
      renderReport({
        ...report,
        title: text,
        tests: [{ name: text, group: text, description: text, input: text, answer: text }],
        judgements: report.judgements.map((judgement) => ({ ...judgement, path: text, tests: [result] })),
        diagnostics: [error(text, text, { file: text, reproduce: [text] })],
        bounds: [{ name: text, group: text, low: text, high: text, reachedLow: true, reachedHigh: false }],
        audit: { mutants: 9, killed: 7, holes: [{ ...change, input: text }], possiblyEquivalent: [change] },
      }),
      { bypassCSP: true },
    );

    await page.locator(".grid tbody td").first().click();
    expect(await page.locator("dialog pre").allTextContents()).toEqual(Array(5).fill(text));
    expect(await page.locator("#findings p").textContent()).toBe(text);
    expect(await page.locator("#bounds td").last().textContent()).toBe(`${text} ✗ not reached`);
    expect(await page.locator("#audit .error code").textContent()).toBe(`${text}:7`);
    expect(await page.locator("main script, img").count()).toBe(0);
  });
});
