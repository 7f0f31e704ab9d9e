// A generator seldom meets a condition by chance, so an ASSERT that bounds a value is also given as its bound.
import { assignedBy, type Command, type Expression, isCall, namesIn, type Read } from "./syntax.ts";

/** The value is at least, or at most, `value + offset`. */
export interface Bound {
  value: Expression;
  offset: -1 | 0 | 1;
}

const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==" };

/** What the ASSERTs that are sure to follow a read say of its integer, or of its string's length. */
export function assertedBounds({ kind, target }: Read, following: Command[]): { lows: Bound[]; highs: Bound[] } {
  const bounds = { lows: [] as Bound[], highs: [] as Bound[] };
  if (!target || target.indices.length > 0) return bounds;
  const isTarget = (side?: Expression): boolean =>
    side?.kind === "variable" && side.name === target.name && side.indices.length === 0;
  const isSubject = (side?: Expression): boolean =>
    kind === "REGEX" ? isCall(side, "STRLEN") && isTarget(side.args[0]) : isTarget(side);
  const changed = new Set([target.name]);
  const note = (operator: string | undefined, value: Expression): void => {
    if (!operator || namesIn(value).some((name) => changed.has(name))) return;
    if (!operator.startsWith("<")) bounds.lows.push({ value, offset: operator === ">" ? 1 : 0 });
    if (!operator.startsWith(">")) bounds.highs.push({ value, offset: operator === "<" ? -1 : 0 });
  };
  const study = (test: Expression): void => {
    if (isCall(test, "&&")) test.args.forEach(study);
    if (test.kind !== "call" || !MIRRORED[test.name]) return;
    const [left, right] = test.args as [Expression, Expression];
    if (isSubject(left)) note(test.name, right);
    if (isSubject(right)) note(MIRRORED[test.name], left);
  };
  for (const command of following) {
    const name = assignedBy(command)?.name;
    if ("body" in command || command.kind === "UNSET" || name === target.name) break;
    if (name) changed.add(name);
    if (command.kind === "ASSERT") study(command.test);
  }
  return bounds;
}
