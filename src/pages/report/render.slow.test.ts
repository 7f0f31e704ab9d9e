import { describe, expect, test } from "vitest";
import { error } from "../../model/diagnostic.ts";
import { HOSTILE, noBrowser, overflowsSideways, useBrowser } from "../testing/browser.ts";
import { sampleContest, sampleReport } from "../testing/reports.ts";
import { displayed } from "../text.ts";
import { renderContestReport, renderReport } from "./render.ts";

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
    expect(await page.locator("dialog").textContent()).toMatch(/class\/s1.cpp on secret\/t2.*This test was not run/);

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

  const rowsOf = async (page, selector) =>
    (await page.locator(`${selector} tr`).allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());

  test("an interactive failure shows its dialogue, and no empty outputs", async () => {
    const report = sampleReport(2, 2);
    const evidence = { input: "7\n", expected: "", actual: "", stderr: "", dialogue: "> 50\n< lower\n" };
    report.judgements[1].tests[1].evidence = evidence;
    const page = await open(renderReport(report));
    await page.locator(".solutions button.WA").click();
    expect(await page.locator("dialog pre").allTextContents()).toEqual(["expected 3, got 4", "7\n", "> 50\n< lower\n"]);
  });

  test("a row gives its reason, and names and opens its worst tests; the oracle has its own limits", async () => {
    const report = sampleReport(3, 3);
    const [oracle, wrong, broken] = report.judgements;
    Object.assign(oracle, { isOracle: true, limits: { timeMs: 60_000, memoryKiB: 2 ** 20 } });
    oracle.tests[1].cpuMs = 900;
    oracle.tests[2].memoryKiB = 9000;
    wrong.message = "secret/t1: expected 3, got 4";
    Object.assign(broken, { verdict: "CE", tests: [], message: "a.c: In function 'main':\na.c:1:9: error: no x\n" });
    const page = await open(renderReport(report));
    expect(await rowsOf(page, ".solutions tbody")).toEqual([
      "class/s0.cpp oracle, with its own limits: 60 s, 1024 MB AC 3 / 3 900 ms secret/t1 8.8 MB secret/t2",
      expect.stringContaining("WA secret/t1: expected 3, got 4"),
      expect.stringContaining("CE error: no x"),
    ]);
    await page.locator(".plot button").first().click();
    expect(await page.locator("dialog").textContent()).toMatch(/\(oracle\) on secret\/t1.*900 ms of 60 s/);
    await page.locator("dialog .strip button").last().click();
    expect(await page.locator("dialog h2").textContent()).toContain("on secret/t2");
  });

  test("subtask scores have their maxima, and one that was not run differs from 0", async () => {
    const report = sampleReport(2, 3);
    report.tests[2].group = "large";
    for (const [index, judgement] of report.judgements.entries()) {
      const group = (name, maxScore) => ({ name, maxScore, verdict: judgement.verdict, score: index ? 0 : maxScore });
      Object.assign(judgement, {
        score: index ? 0 : 100,
        maxScore: 100,
        groups: [group("secret", 30), group("large", 70)],
      });
    }
    expect(await rowsOf(await open(renderReport(report)), "#subtasks")).toEqual([
      "File secret / 30 large / 70 Total / 100",
      "class/s0.cpp 30 70 100",
      "class/s1.cpp 0 not run 0",
    ]);
  });

  test.each([
    [2, "Every submission that compiled was run on every test"],
    [3, "counts first failures only"],
  ])("the tests that failed most say what they count (%i tests)", async (tests, hint) => {
    const page = await open(renderReport(sampleReport(2, tests)));
    expect(await page.locator("#hardest .hint").innerText()).toContain(hint);
  });

  test("an audit groups holes by input, marks the changed token and shows both outputs", async () => {
    const hole = (input, after, actual) => ({
      file: "a.c",
      line: 1,
      before: "if (i < n1)",
      after,
      input,
      expected: "3",
      actual,
    });
    const holes = [hole("1 2", "if (i <= n1)", "4"), hole("0 3", "if (i < n2)", "5"), hole("1 2", "if (j < n1)", "6")];
    const audit = { mutants: 5, killed: 2, holes, possiblyEquivalent: [] };
    const page = await open(renderReport({ ...sampleReport(0, 1), command: "audit", audit }));
    const groups = page.locator("#audit .error");
    expect(await groups.count()).toBe(2);
    expect(await groups.first().locator(".pane pre").allTextContents()).toEqual(["1 2", "3", "4", "6"]);
    expect(await page.locator("#audit mark").allTextContents()).toEqual(["<", "<=", "i", "j", "n1", "n2"]);
    expect(await page.locator("#audit").innerText()).toContain("A mutant is a copy of the reference");
  });

  test("a drag across the dialog's edge keeps it open, and a click outside closes it", async () => {
    const page = await open(renderReport(sampleReport(2, 2)));
    await page.locator(".solutions button.WA").click();
    const { x, y } = await page.locator("dialog pre").first().boundingBox();
    const [inside, outside] = [
      [x + 60, y + 15],
      [2, y + 15],
    ];
    for (const [from, to] of [
      [inside, outside],
      [outside, inside],
    ]) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
      expect(await page.locator("dialog").isVisible()).toBe(true);
    }
    await page.mouse.click(...outside);
    expect(await page.locator("dialog").isVisible()).toBe(false);
  });

  test("a printed grid has every column, within the paper's width", async () => {
    const page = await open(renderReport(sampleReport(3, 230)), { width: 700 });
    await page.emulateMedia({ media: "print" });
    const headings = page.locator(".grid thead th:visible");
    await expect.poll(() => headings.count()).toBe(230);
    expect(await headings.last().textContent()).toBe("t229");
    expect(await overflowsSideways(page)).toBe(false);
  });

  test("a contest's report starts with the ranking, gives reasons, and opens a mark's submission", async () => {
    const contest = sampleContest(2, 2, 3);
    const notes = [{ kind: "absent", message: "absent" }];
    contest.ranking.push({ rank: 2, contestant: HOSTILE, total: 0, problems: { a: null, b: null }, notes });
    contest.problems[1].report.judgements[1].tests[1].message = "only in B";
    const page = await open(renderContestReport(contest), { width: 360, bypassCSP: true });
    expect(await page.locator("h2").allTextContents()).toEqual(["Ranking", "A. Problem A", "B. Problem B"]);
    expect(await rowsOf(page, "#ranking tbody")).toEqual([
      "1 s0 200 100 AC 100 AC",
      "2 s1 0 0 WA 0 WA",
      `2 ${HOSTILE} 0 — — absent`,
    ]);
    expect(await overflowsSideways(page)).toBe(false);
    await page.locator("#ranking button").last().click();
    expect(await page.locator("dialog pre").first().textContent()).toBe("only in B");
  });

  test("a large contest draws a problem's grid only when it is opened", async () => {
    const page = await open(renderContestReport(sampleContest(110, 2, 20)));
    expect(await page.locator(".grid td").count()).toBe(0);
    await page.locator("nav a").last().click();
    await expect.poll(() => page.locator("#problem-1 .grid tbody td").count()).toBe(110 * 20);
  });

  test("a similar pair stands side by side, with its matching lines marked", async () => {
    const files = [
      { path: "a.c", text: `one\r\n${HOSTILE}\r\nthree\r\n`, ranges: [[2, 3]] },
      { path: "b.c", text: "uno\ndos\n", ranges: [[1, 1]] },
    ];
    const page = await open(renderReport({ ...sampleReport(2, 1), similar: [{ similarity: 0.9, files }] }), {
      bypassCSP: true,
    });
    expect(await page.locator(".pair mark").allTextContents()).toEqual([`${HOSTILE}\n`, "three\n", "uno\n"]);
    const [left, right] = await Promise.all([0, 1].map((side) => page.locator(".pair pre").nth(side).boundingBox()));
    expect(right.y).toBe(left.y);
    expect(right.x).toBeGreaterThan(left.x + left.width);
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
