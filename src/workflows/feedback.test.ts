import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOSTILE, noBrowser, overflowsSideways, useBrowser } from "../pages/testing/browser.ts";
import { scratchFolder } from "../pages/testing/statements.ts";
import { pageNames, prepareFeedback } from "./feedback.ts";

const limits = { timeMs: 1000, memoryKiB: 65536 };
const tests = [
  { name: "sample/one", group: "sample" },
  ...["b", "a"].map((name) => ({ name: `secret/HIDDEN-${name}`, group: "secret", worth: 50 })),
];

function run(index, verdict, text = "HIDDEN") {
  const evidence = { input: `${text} in`, expected: `${text} answer`, actual: `${text} out`, stderr: `${text} err` };
  const failure = verdict === "AC" ? {} : { message: `killed by SIGSEGV ${text}`, evidence };
  return { name: tests[index].name, verdict, cpuMs: 5, wallMs: 5, memoryKiB: 1024, ...failure };
}

/** Gives each contestant's page. Ann fails a secret test, Bob the sample, Cid does not compile, and Dee is absent. */
function writePages({ names = { en: "Mock" }, feedbackSecrets = false, interactor = undefined } = {}) {
  const submissions = [
    { path: "Ann/sum.c", verdict: "RE", score: 50, tests: [run(0, "AC"), run(1, "AC"), run(2, "RE")] },
    { path: "Bob/sum.c", verdict: "WA", score: 0, tests: [run(0, "WA", HOSTILE)] },
    { path: "Cid/sum.c", verdict: "CE", score: 0, tests: [], message: "Cid/sum.c:1: error: no x" },
  ].map((one) => ({ message: "HIDDEN", limits, maxScore: 100, ...one }));
  if (interactor) Object.assign(submissions[1].tests[0].evidence, { input: "HIDDEN", dialogue: "> 5\n< no\n" });
  const ranking = [
    ...submissions.map((one) => ({
      contestant: one.path.slice(0, 3),
      total: one.score,
      problems: { sum: one },
      notes: [],
    })),
    { contestant: "Dee", total: 0, problems: { sum: null }, notes: [{ kind: "absent", message: "absent" }] },
  ];
  const problem = { names: { en: "Sum" }, plan: tests, groups: [{ name: "secret", aggregation: "sum" }], interactor };
  const feedback = scratchFolder();
  const contestants = ranking.map(({ contestant }) => contestant);
  const problems = [{ folder: "sum", label: "A", problem, setup: { tests }, submissions }];
  prepareFeedback({ feedback, feedbackSecrets }, contestants)({ contest: { names, rules: "ioi" }, problems, ranking });
  return Object.fromEntries(contestants.map((name) => [name, readFileSync(join(feedback, `${name}.html`), "utf8")]));
}

test("a page holds no classmate, and secret data only on request", () => {
  for (const [name, page] of Object.entries(writePages({ interactor: {} }))) {
    expect(new Set(page.match(/\b(Ann|Bob|Cid|Dee|HIDDEN)\b/g))).toEqual(new Set([name]));
  }
  const shown = writePages({ feedbackSecrets: true }).Ann;
  expect(shown.match(/HIDDEN \w+/g)).toEqual(["HIDDEN in", "HIDDEN answer", "HIDDEN out", "HIDDEN err"]);
});

test("a page gives the compiler's error, a sample's dialogue, or the reason why nothing was judged", () => {
  const { Bob, Cid, Dee } = writePages({ interactor: {} });
  expect(Bob).toContain("&gt; 5\n&lt; no\n");
  expect(Cid).toContain("\nsum.c:1: error: no x");
  expect(Dee).toContain("marked absent");
});

test.each([
  [{ zh: "Mock", en: "Mock" }, "测试点 2"],
  [{ "": "一月模拟赛" }, "测试点 2"],
  [{ en: "Mock", zh: "模拟赛" }, "Test 2"],
])("the contest's name %j decides the language", (names, text) => {
  expect(writePages({ names }).Ann).toContain(text);
});

test("file names are safe and distinct", () => {
  const names = [
    "王五",
    "../x",
    "a/b",
    "a:b",
    "a_b",
    "Bob",
    "bob",
    "CON",
    ".",
    "",
    "-rf",
    "长".repeat(99),
    "长".repeat(98),
  ];
  const files = names.map(pageNames(names));
  expect(files[0]).toBe("王五.html");
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(names.length);
  expect(files.filter((file) => /[/:]|^[-.]|^con\b/i.test(file) || Buffer.byteLength(file) > 255)).toEqual([]);
});

test("a file that is not a page of ours is refused before the judging", () => {
  const feedback = scratchFolder();
  writeFileSync(join(feedback, "Bob.html"), "mine");
  expect(() => prepareFeedback({ feedback }, ["Ann", "Bob"])).toThrow("is not a page as ojpack left it");
  expect(readdirSync(feedback)).toEqual(["Bob.html"]);
});

describe.skipIf(noBrowser)("in a browser", () => {
  const open = useBrowser();

  test("tests are numbered and scored, and the first failure is explained", async () => {
    const page = await open(writePages().Ann, { width: 360 });
    const rows = await page.locator("tbody tr").allInnerTexts();
    expect(rows.map((row) => row.replace(/\s+/g, " "))).toEqual([
      "Sample 1 Accepted 5 ms 1 MB",
      "1 Accepted 50 / 50 5 ms 1 MB",
      "2 Run-time error 0 / 50 5 ms 1 MB",
    ]);
    expect(await page.locator(".finding").innerText()).toMatch(/Test 2.*index outside an array.*is secret/s);
    expect(await overflowsSideways(page)).toBe(false);
  });

  test("a failed sample is shown, as text", async () => {
    const page = await open(writePages().Bob, { bypassCSP: true });
    expect(await page.locator(".panes pre").allTextContents()).toEqual(
      ["in", "answer", "out"].map((end) => `${HOSTILE} ${end}`),
    );
  });
});
