import { line } from "../table.ts";
import { METHODS, type Measured } from "./measure.ts";

const KINDS = ["wrong", "slow"] as const;
const COLUMNS = ["Problem", ...["targets", ...METHODS].flatMap((title) => KINDS.map((kind) => `${title}: ${kind}`))];

export const TABLE_HEAD = `${line(COLUMNS)}\n${"|---".repeat(COLUMNS.length)}|`;

/** How many targets these problems have, and how many each method rejected. */
export function tableRow(title: string, results: Measured[]): string {
  const count = (paths: (result: Measured) => string[] | undefined): string[] =>
    KINDS.map((kind) => {
      if (!results.some(paths)) return "";
      const counted = results.flatMap((result) =>
        result.targets.filter((target) => target.kind === kind && paths(result)?.includes(target.path)),
      );
      return String(counted.length);
    });
  return line([
    title,
    ...count(({ targets }) => targets.map(({ path }) => path)),
    ...METHODS.flatMap((method) => count(({ rejected }) => rejected[method])),
  ]);
}

export function remarks({ name, targets, rejected, notes, faults }: Measured): string[] {
  const misses = targets.flatMap(({ path, kind }) => {
    const methods = METHODS.filter((method) => rejected[method]?.includes(path) === false);
    return methods.length > 0 ? [`${path} (${kind}) is missed by ${methods.join(", ")}`] : [];
  });
  return [...faults.map((fault) => `**fault:** ${fault}`), ...misses, ...notes].map((text) => `- ${name}: ${text}`);
}
