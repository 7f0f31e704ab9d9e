import { expect, test } from "vitest";
import { render } from "../testing/statements.ts";

function group(name, points, more = {}) {
  return { name, points, constants: {}, includes: [], dependsOn: [], aggregation: "min", ...more };
}

const PLAN = ["sample", "tiny-tree", "tiny-tree", "tiny-tree", "large"].map((group) => ({ group }));
const TREE = { constants: { max_n: 100, tree: 1 }, descriptions: { en: "A tree, $|V| \\le {{max_n}}$", zh: "树" } };
const GROUPS = [
  group("sample", 0),
  group("tiny-tree", 30, { ...TREE, includes: ["sample"] }),
  group("large", 70, { dependsOn: ["tiny-tree", "sample"] }),
];

function statement(source, problem = {}, language = "en") {
  return render(source, {
    problem: { groups: GROUPS, plan: PLAN, scoring: { kind: "subtasks" }, ...problem },
    file: { language },
  });
}

test("subtasks have numbers and descriptions, and no internal name", () => {
  const { markdown, html } = statement("text");
  expect(markdown).toContain("| 1 | 30 | A tree, $\\|V\\| \\le {100}$ | — |\n| 2 | 70 | — | 1 |\n");
  expect(html).toContain("|V| \\le {100}</annotation>");
  expect(markdown).not.toMatch(/tiny-tree|large|sample|tree\W+=/);
  expect(statement("text", {}, "zh-CN").markdown).toContain("| 1 | 30 | 树 |");
});

test("a fault in a description names its group", () => {
  const groups = [group("a", 100, { descriptions: { "": "{{max_m}} $\\odd$" } })];
  expect(statement("text", { groups }).diagnostics).toMatchObject([
    { file: "problem.yaml", message: expect.stringMatching(/description of a: unknown constant/) },
    { file: "problem.yaml", message: expect.stringMatching(/description of a: bad formula/) },
  ]);
});

test("a statement may use a group's constants, points and tests", () => {
  const source = "{{tiny-tree.max_n}} {{large.max_n}} {{large.points}} {{tiny-tree.tests}}";
  expect(statement(source, { numbersTests: true }).markdown).toBe("100 200000 70 1–3\n");
  expect(statement("{{larg.max_n}}").diagnostics[0]?.message).toContain("the nearest is {{large.max_n}}");
});

test.each([
  ["Subtask", false],
  ["**Test group**", false],
  ["测试点编号", false],
  ["Card", true],
])("after a table headed %s, the automatic one is added: %s", (heading, isAdded) => {
  expect(statement(`| ${heading} | Points |\n|---|---|\n| 1 | 2 |`).markdown.includes("## Subtasks")).toBe(isAdded);
});

test("a group that only adds up the others is never shown", () => {
  const total = group("total", 100, { aggregation: "sum", includes: ["tiny-tree", "large"] });
  const groups = [group("sample", 0), group("tiny-tree", 0, TREE), group("large", 0), total];
  expect(statement("text", { groups }).markdown).toBe("text\n");
  expect(statement("text", { groups, numbersTests: true }, "zh").markdown).toContain(
    "| 测试点 | 数据范围 |\n|---|---|\n| 1–3 | 树 |\n| 4 | — |\n",
  );
});
