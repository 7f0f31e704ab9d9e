import type { Token } from "markdown-it";
import type { ConstantValues, Group, Problem } from "../../model/problem.ts";
import { readable } from "./constants.ts";
import { labelsFor } from "./labels.ts";

/** What the heading of a hand-written table of subtasks says, besides the page's own words. */
const TABLE_WORDS =
  /^(sub-?tasks?|(test ?)?(groups?|cases?|sets?)|tests?|grupp|группа)\b|测试点|測試點|子任务|группа/iu;

/**
 * The subtasks as a Markdown table without empty columns, or nothing where it would say nothing.
 * Contestants see numbers, never the names of groups. `fill` puts a group's constants into its description.
 */
export function subtaskTable(problem: Problem, language: string, fill: (text: string, group: Group) => string): string {
  const labels = labelsFor(language);
  const groups = shownGroups(problem);
  const numbers = new Map(groups.map(({ name }, index) => [name, index + 1]));
  const requires = groups.map(({ dependsOn, includes }) =>
    formatNumbers([...dependsOn, ...includes].flatMap((name) => numbers.get(name) ?? [])),
  );
  const constraints = groups.map((group) => {
    const description = descriptionIn(group, language);
    return description ? asCell(fill(description, group)) : listConstants(group.constants);
  });
  if (groups.length === 1 && !constraints[0]) return "";
  const tests = problem.numbersTests ? testNumbers(problem) : undefined;
  const scoresByTest =
    tests && !requires.some(Boolean) && groups.every((one) => one.aggregation === "sum" || !one.points);
  const columns = [
    [labels.subtask, ...groups.map((_, index) => (scoresByTest ? "" : String(index + 1)))],
    [labels.tests, ...groups.map(({ name }) => tests?.get(name) ?? "")],
    [labels.points, ...groups.map(({ points }) => (points > 0 ? formatPoints(points) : ""))],
    [labels.constraints, ...constraints],
    [labels.requires, ...requires],
  ].filter(([, ...cells]) => cells.some(Boolean));
  if (columns.length === 0) return "";

  const row = (index: number): string => `| ${columns.map((cells) => cells[index] || "—").join(" | ")} |`;
  return [row(0), `|${"---|".repeat(columns.length)}`, ...groups.map((_, index) => row(index + 1))].join("\n");
}

/** The values of `{{small.max_n}}`, `{{small.points}}` and `{{small.tests}}`, with the problem's own constants. */
export function constantsWithGroups(problem: Problem): ConstantValues {
  const tests = problem.numbersTests ? testNumbers(problem) : undefined;
  const all = { ...problem.constants };
  for (const { name, points, constants } of problem.groups) {
    const own = {
      points: formatPoints(points),
      ...(tests && { tests: tests.get(name) ?? "" }),
      ...problem.constants,
      ...constants,
    };
    for (const [key, value] of Object.entries(own)) all[`${name}.${key}`] = value;
  }
  return all;
}

/** Whether a table's first heading names subtasks or tests. */
export function hasSubtaskTable(tokens: Token[], language: string): boolean {
  const { subtask, subtasks, tests } = labelsFor(language);
  return tokens.some(({ type }, index) => {
    // The tokens between are thead, tr and th.
    const heading = type === "table_open" ? (tokens[index + 4]?.content ?? "").replace(/^[\s*_#]+/, "") : "";
    return TABLE_WORDS.test(heading) || [subtask, subtasks, tests].some((word) => heading.startsWith(word));
  });
}

/**
 * The groups that a statement shows. If the only group with points just adds up other groups' tests, those other groups
 * are shown.
 */
function shownGroups({ scoring, groups, plan, numbersTests }: Problem): Group[] {
  const scored = scoring.kind === "subtasks" ? groups.filter(({ points }) => points > 0) : [];
  const [only] = scored;
  const isTotal = scored.length === 1 && only?.aggregation === "sum" && !plan.some(({ group }) => group === only.name);
  return isTotal && numbersTests ? groups.filter(({ name }) => only.includes.includes(name)) : scored;
}

/** By group: the numbers of its own tests. Samples are not counted. */
function testNumbers({ plan }: Problem): Map<string, string> {
  const numbers = new Map<string, number[]>();
  for (const [index, { group }] of plan.filter(({ group }) => group !== "sample").entries()) {
    if (!numbers.has(group)) numbers.set(group, []);
    numbers.get(group)?.push(index + 1);
  }
  return new Map([...numbers].map(([group, own]) => [group, formatNumbers(own)]));
}

/** "1–3, 5" */
function formatNumbers(numbers: number[]): string {
  const all = new Set(numbers.toSorted((a, b) => a - b));
  const ends = [...all].filter((number) => !all.has(number + 1));
  const starts = [...all].filter((number) => !all.has(number - 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(", ");
}

function formatPoints(points: number): string {
  return String(Number(points.toPrecision(12)));
}

/** A description in another language is better than a hidden constraint. */
function descriptionIn({ descriptions = {} }: Group, language: string): string | undefined {
  const byCode = new Map(Object.entries(descriptions).map(([code, text]) => [plainCode(code), text]));
  const code = plainCode(language);
  const found = [code, code.replace(/-.*/, ""), "", "en"].find((candidate) => byCode.has(candidate));
  return found === undefined ? Object.values(descriptions)[0] : byCode.get(found);
}

function plainCode(language: string): string {
  return language.toLowerCase().replace("_", "-");
}

/** By convention, `max_n` and `min_n` bound a value called n. */
function listConstants(constants: ConstantValues): string {
  return Object.entries(constants)
    .map(([name, value]) => {
      if (typeof value === "string") return literal(`${name} = ${value}`);
      const [, bound, subject = name] = /^(max|min)_(.+)$/i.exec(name) ?? [];
      const relation = bound === undefined ? "=" : bound.toLowerCase() === "max" ? "\\le" : "\\ge";
      const number = readable(String(value));
      return /^[a-z]$/i.test(subject)
        ? `$${subject} ${relation} ${number}$`
        : `${literal(subject)} $${relation} ${number}$`;
    })
    .join(", ");
}

function asCell(markdown: string): string {
  return markdown.trim().replace(/\s+/g, " ").replaceAll("|", "\\|");
}

function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|$&~{]/g, "\\$&").replace(/\s+/g, " ");
}
