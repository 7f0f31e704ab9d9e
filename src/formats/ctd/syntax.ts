// A Checktestdata program, as a tree.

export interface TextPosition {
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

export function mistake(message: string, { line }: TextPosition): never {
  throw new CtdError("mistake", message, line);
}

export function unsupported(what: string, { line }: TextPosition): never {
  throw new CtdError("unsupported", `ojpack cannot read ${what}`, line);
}

export type VariableUse = TextPosition & { kind: "variable"; name: string; indices: Expression[] };

export type Expression =
  | VariableUse
  | (TextPosition & { kind: "integer" | "float" | "string"; text: string })
  /** An operator, with "negate" for the unary minus, or a function such as STRLEN. */
  | (TextPosition & { kind: "call"; name: string; args: Expression[] });

export type Read = TextPosition & { target?: VariableUse } & (
    | { kind: "INT"; low: Expression; high: Expression }
    | { kind: "FLOATP"; low: Expression; high: Expression; fewest: Expression; most: Expression }
    | { kind: "REGEX"; pattern: string /** How often it stands in a row, for one character. */; times?: Expression }
    | { kind: "STRING"; word: string }
  );

export type Loop = TextPosition & { counter?: VariableUse; separator: CtdCommand[]; body: CtdCommand[] } & (
    | { kind: "REP"; count: Expression }
    | { kind: "WHILE"; test: Expression }
  );

export type CtdCommand =
  | Read
  | Loop
  | (TextPosition &
      (
        | { kind: "SPACE" | "NEWLINE" | "EOF" }
        | { kind: "ASSERT"; test: Expression; source: string }
        | { kind: "SET"; target: VariableUse; value: Expression }
        | { kind: "UNSET"; names: string[] }
        | { kind: "IF"; test: Expression; body: CtdCommand[]; otherwise: CtdCommand[] }
      ));

export function isCall(expression: Expression | undefined, name: string): expression is Expression & { kind: "call" } {
  return expression?.kind === "call" && expression.name === name;
}

/** The loop is `WHILE(!ISEOF)`. */
export function runsToEnd(loop: Loop): boolean {
  return loop.kind === "WHILE" && isCall(loop.test, "!") && isCall(loop.test.args[0], "ISEOF");
}

/** The commands and all that they hold, in the order written. */
export function flatten(commands: CtdCommand[]): CtdCommand[] {
  return commands.flatMap((command) => {
    if (command.kind === "IF") return [command, ...flatten(command.body), ...flatten(command.otherwise)];
    return "body" in command ? [command, ...flatten(command.separator), ...flatten(command.body)] : [command];
  });
}

export function assignedBy(command: CtdCommand): VariableUse | undefined {
  if ("target" in command) return command.target;
  return "counter" in command ? command.counter : undefined;
}

export function namesIn(expression: Expression): string[] {
  if (expression.kind === "variable") return [expression.name, ...expression.indices.flatMap(namesIn)];
  return expression.kind === "call" ? expression.args.flatMap(namesIn) : [];
}
