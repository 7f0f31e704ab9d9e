import type { Group, Problem } from "../../model/problem.ts";
import { readable } from "./constants.ts";
import type { PageLabels } from "./labels.ts";

/** The groups that score, as a Markdown table without empty columns. Empty for a problem without subtasks. */
export function subtaskTable(problem: Problem, labels: PageLabels): string {
  const groups = problem.scoring.kind === "subtasks" ? problem.groups.filter((group) => group.points > 0) : [];
  const columns = [
    [labels.subtask, ...groups.map((group) => literal(group.name))],
    [labels.points, ...groups.map((group) => String(Number(group.points.toPrecision(12))))],
    [labels.constraints, ...groups.map(constraints)],
    [
      labels.requires,
      ...groups.map((group) => literal([...new Set([...group.dependsOn, ...group.includes])].join(", "))),
    ],
  ].filter(([, ...cells]) => cells.some(Boolean));
  if (columns.length === 0) return "";

  const row = (index: number): string => `| ${columns.map((cells) => cells[index] || "—").join(" | ")} |`;
  return [row(0), `|${"---|".repeat(columns.length)}`, ...groups.map((_, index) => row(index + 1))].join("\n");
}

/** By convention, `max_n` and `min_n` bound a value called n. */
function constraints(group: Group): string {
  return Object.entries(group.constants)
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

function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|$&~{]/g, "\\$&").replace(/\s+/g, " ");
}
