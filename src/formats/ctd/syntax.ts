// A Checktestdata program, as a tree.

export interface Place {
  line: number;
  column: number;
}

/** A mistake in a program, or a part of it that no input grammar can say exactly. */
export class CtdError extends Error {
  constructor(
    readonly kind: "mistake" | "unsupported",
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

export function mistake(message: string, { line }: Place): never {
  throw new CtdError("mistake", message, line);
}

export function unsupported(what: string, { line }: Place): never {
  throw new CtdError("unsupported", `ojpack cannot read ${what}`, line);
}

export type Variable = Place & { kind: "variable"; name: string; indices: Expression[] };

export type Expression =
  | Variable
  | (Place & { kind: "integer" | "float" | "string"; text: string })
  /** An operator, with "negate" for the unary minus, or a function such as STRLEN. */
  | (Place & { kind: "call"; name: string; args: Expression[] });

export type Read = Place & { target?: Variable } & (
    | { kind: "INT"; low: Expression; high: Expression }
    | { kind: "FLOATP"; low: Expression; high: Expression; fewest: Expression; most: Expression }
    | { kind: "REGEX"; pattern: string /** How often it stands in a row, for one character. */; times?: Expression }
    | { kind: "STRING"; word: string }
  );

export type Loop = Place & { counter?: Variable; separator: Command[]; body: Command[] } & (
    | { kind: "REP"; count: Expression }
    | { kind: "WHILE"; test: Expression }
  );

export type Command =
  | Read
  | Loop
  | (Place &
      (
        | { kind: "SPACE" | "NEWLINE" | "EOF" }
        | { kind: "ASSERT"; test: Expression; source: string }
        | { kind: "SET"; target: Variable; value: Expression }
        | { kind: "UNSET"; names: string[] }
        | { kind: "IF"; test: Expression; body: Command[]; otherwise: Command[] }
      ));

export function isCall(expression: Expression | undefined, name: string): expression is Expression & { kind: "call" } {
  return expression?.kind === "call" && expression.name === name;
}

/** The loop is `WHILE(!ISEOF)`. */
export function runsToEnd(loop: Loop): boolean {
  return loop.kind === "WHILE" && isCall(loop.test, "!") && isCall(loop.test.args[0], "ISEOF");
}

/** The commands and all that they hold, in the order written. */
export function flatten(commands: Command[]): Command[] {
  return commands.flatMap((command) => {
    if (command.kind === "IF") return [command, ...flatten(command.body), ...flatten(command.otherwise)];
    return "body" in command ? [command, ...flatten(command.separator), ...flatten(command.body)] : [command];
  });
}

export function assignedBy(command: Command): Variable | undefined {
  if ("target" in command) return command.target;
  return "counter" in command ? command.counter : undefined;
}

export function namesIn(expression: Expression): string[] {
  if (expression.kind === "variable") return [expression.name, ...expression.indices.flatMap(namesIn)];
  return expression.kind === "call" ? expression.args.flatMap(namesIn) : [];
}
