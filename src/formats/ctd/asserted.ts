// A generator seldom meets a condition by chance, so an ASSERT that limits a value is also made a bound of that value.
import {
  assignedBy,
  type CtdCommand,
  type Expression,
  flatten,
  isCall,
  type Loop,
  namesIn,
  type Read,
  type VariableUse,
} from "./syntax.ts";

/** The value is at least, or at most, `value + offset`. */
export interface Bound {
  value: Expression;
  offset: -1 | 0 | 1;
}

export interface AssertedBounds {
  lows: Bound[];
  highs: Bound[];
}

const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==" };

/**
 * The bounds that ASSERTs put on the integer that is read, or on the string's length. Only ASSERTs that always run
 * after the read count.
 */
export function boundsOfRead({ kind, target }: Read, following: CtdCommand[]): AssertedBounds {
  const isSubject = (side: Expression): boolean =>
    kind === "REGEX" ? isCall(side, "STRLEN") && isPlain(side.args[0], target) : isPlain(side, target);
  return assertedBounds(target, isSubject, following, []);
}

/** The same for a loop's number of rounds, which is counted by its counter or by a `SET(cases = cases + 1)`. */
export function boundsOfRounds(loop: Loop, following: CtdCommand[]): AssertedBounds {
  const written = flatten([...loop.separator, ...loop.body]).flatMap((command) =>
    command.kind === "UNSET" ? command.names : (assignedBy(command)?.name ?? []),
  );
  const isStep = (command: CtdCommand): boolean => {
    if (command.kind !== "SET" || !isCall(command.value, "+")) return false;
    const [before, step] = command.value.args;
    const isOnce = written.indexOf(command.target.name) === written.lastIndexOf(command.target.name);
    return isOnce && isPlain(before, command.target) && step?.kind === "integer" && step.text === "1";
  };
  const step = loop.body.find(isStep);
  const counter = loop.counter ?? (step && assignedBy(step));
  const bounds = assertedBounds(counter, (side) => isPlain(side, counter), following, written);
  if (!counter || loop.counter) return bounds;
  const fromStart = ({ value, offset }: Bound): Bound => ({
    value: { ...value, kind: "call", name: "-", args: [value, counter] },
    offset,
  });
  return { lows: bounds.lows.map(fromStart), highs: bounds.highs.map(fromStart) };
}

/** Whether the expression is just that variable, with no indices. */
function isPlain(side: Expression | undefined, variable: VariableUse | undefined): boolean {
  return (
    side?.kind === "variable" && side.name === variable?.name && side.indices.length + variable.indices.length === 0
  );
}

/** A bound may use no variable that gets a value between the subject's start and the ASSERT. */
function assertedBounds(
  target: VariableUse | undefined,
  isSubject: (side: Expression) => boolean,
  following: CtdCommand[],
  written: string[],
): AssertedBounds {
  const bounds: AssertedBounds = { lows: [], highs: [] };
  if (!target) return bounds;
  const changed = new Set([target.name, ...written]);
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
