import type { Result, Target, Workload } from "./bench.ts";
import { rounded } from "./figures.ts";

export const TABLE_HEAD = [
  line(["Row", "Workload", "ojpack", "Compared with", "Result", "Target", "Met"]),
  "|---|---|---|---|---|---|---|",
].join("\n");

export function tableRow({ id, title, target }: Workload, result: Result): string {
  const { ours, against = "", figure } = result;
  const start = [`\`${id}\``, title, ours, against];
  if (!target) return line([...start, "", "", ""]);
  const wanted = "atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`;
  if (figure === undefined) return line([...start, "", wanted + target.unit, ""]);
  return line([
    ...start,
    rounded(figure) + target.unit,
    wanted,
    meets(figure, target) ? "yes" : missed(result, target),
  ]);
}

function missed({ floor }: Result, target: Target): string {
  if (!floor) return "**no**";
  const reach = `${floor.description}, or ${rounded(floor.figure)}×`;
  return meets(floor.figure, target) ? `**no**, though ${reach}` : `past the floor: ${reach}`;
}

function meets(figure: number, target: Target): boolean {
  return "atLeast" in target ? figure >= target.atLeast : figure <= target.atMost;
}

export function line(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}
