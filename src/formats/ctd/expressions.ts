import {
  assignedBy,
  type CtdCommand,
  type Expression,
  flatten,
  mistake,
  unsupported,
  type VariableUse,
} from "./syntax.ts";

export type Type = "an integer" | "a decimal" | "a string" | "a test";

type Code = [code: string, type: Type];

export const READ_TYPES = { INT: "an integer", FLOATP: "a decimal", REGEX: "a string", STRING: "a string" } as const;

const FUNCTIONS: Record<string, string> = { "/": "divide", "%": "remainder", "^": "power" };

/** Checks the types of expressions, and writes them as code that uses runtime.ts. */
export class Expressions {
  /**
   * Each variable's type, from the first command that gives it a value. In a loop, a use may come before that command.
   */
  readonly types = new Map<string, Type>();

  constructor(program: CtdCommand[]) {
    for (const command of flatten(program)) {
      const name = assignedBy(command)?.name;
      if (name && !this.types.has(name)) this.types.set(name, this.assignedType(command));
    }
  }

  code(expression: Expression, wanted: Type): string {
    const [code, type] = this.typed(expression);
    return type === wanted ? code : mistake(`expected ${wanted}, found ${type}`, expression);
  }

  /** An integer or a string. */
  value(expression: Expression): Code {
    const typed = this.typed(expression);
    return typed[1] === "a test" ? mistake("expected a value, found a test", expression) : typed;
  }

  assign(target: VariableUse, [code, type]: Code): string {
    const key = this.key(target);
    if (this.types.get(target.name) !== type) unsupported(`${target.name}, which changes its type`, target);
    return `$${target.name}.set(${code}, ${key});`;
  }

  private assignedType(command: CtdCommand): Type {
    if (command.kind === "REGEX" || command.kind === "FLOATP") return READ_TYPES[command.kind];
    const value = command.kind === "SET" ? command.value : undefined;
    if (value?.kind === "string") return "a string";
    return (value?.kind === "variable" && this.types.get(value.name)) || "an integer";
  }

  private typed(expression: Expression): Code {
    switch (expression.kind) {
      case "integer":
        return [`${expression.text}n`, "an integer"];
      case "string":
        return [JSON.stringify(expression.text), "a string"];
      case "float":
        return unsupported(`the decimal ${expression.text} anywhere but as a bound of FLOATP`, expression);
      case "variable":
        return [`$${expression.name}.get(${this.key(expression)})`, this.typeOf(expression)];
      default:
        return this.call(expression);
    }
  }

  private call(call: Expression & { kind: "call" }): Code {
    const { name, args } = call;
    const all = (type: Type): string[] => args.map((arg) => this.code(arg, type));
    switch (name) {
      case "ISEOF":
        return unsupported("ISEOF anywhere but in WHILE(!ISEOF)", call);
      case "MATCH":
        return unsupported("MATCH, which looks ahead in the input", call);
      case "STRLEN":
        return [`BigInt(${all("a string")}.length)`, "an integer"];
      case "UNIQUE":
        for (const array of args) this.typeOf(array as VariableUse);
        return [`ctd.unique(${args.map((array) => `$${(array as VariableUse).name}`).join(", ")})`, "a test"];
      case "INARRAY": {
        const [value, array] = args as [Expression, VariableUse];
        return [`$${array.name}.has(${this.code(value, this.typeOf(array))})`, "a test"];
      }
      case "!":
        return [`!${all("a test")}`, "a test"];
      case "&&":
      case "||":
        return [`(${all("a test").join(` ${name} `)})`, "a test"];
      case "negate":
        return [`(-${all("an integer")})`, "an integer"];
      case "+":
      case "-":
      case "*":
        return [`(${all("an integer").join(` ${name} `)})`, "an integer"];
      default: {
        if (FUNCTIONS[name]) return [`ctd.${FUNCTIONS[name]}(${all("an integer").join(", ")})`, "an integer"];
        const [left, type] = this.value(args[0] as Expression);
        return [`(${left} ${name} ${this.code(args[1] as Expression, type)})`, "a test"];
      }
    }
  }

  /** A variable without indices is stored in the array of the same name, under the empty key. */
  private key({ indices }: VariableUse): string {
    return `\`${indices.map((index) => `\${${this.code(index, "an integer")}}`).join(",")}\``;
  }

  private typeOf(variable: VariableUse): Type {
    const type = this.types.get(variable.name);
    if (!type) mistake(`${variable.name} never gets a value`, variable);
    return type === "a decimal" ? unsupported(`a use of the decimal ${variable.name}`, variable) : type;
  }
}
