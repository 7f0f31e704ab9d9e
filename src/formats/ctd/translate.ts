import { type Bound, boundsOfRead, boundsOfRounds } from "./asserted.ts";
import { Expressions, READ_TYPES } from "./expressions.ts";
import { checkLayout } from "./layout.ts";
import { parse } from "./parse.ts";
import { alphabetOf, parsePattern } from "./pattern.ts";
import runtime from "./runtime.ts?raw";
import { type CtdCommand, type Expression, flatten, type Loop, type Read, runsToEnd, unsupported } from "./syntax.ts";

/** How far after a read an ASSERT may stand, and still become its bound. */
const LOOK_AHEAD = 50;

/** Gives the TypeScript source of an input grammar that accepts the same files, or throws a `CtdError`. */
export function translate(source: string): string {
  const program = joinCharacters(parse(source));
  const expressions = new Expressions(program);
  const body = block(program, expressions);
  checkLayout(program);
  const unset = flatten(program).flatMap((command) => (command.kind === "UNSET" ? command.names : []));
  const names = [...new Set([...expressions.types.keys(), ...unset])];
  return [
    runtime.replace(/^export /gm, ""),
    'import { defineInput } from "ojpack";',
    "export default defineInput((input) => {",
    "const ctd = new Runtime(input);",
    ...names.map((name) => `const $${name} = new Variable(input, "${name}");`),
    body,
    "});\n",
  ].join("\n");
}

/** `REP(w) REGEX("[.#]") END` is one string. */
function joinCharacters(commands: CtdCommand[]): CtdCommand[] {
  return commands.map((command) => {
    if (!("body" in command)) return command;
    const body = joinCharacters(command.body);
    if (command.kind === "IF") return { ...command, body, otherwise: joinCharacters(command.otherwise) };
    const [only] = body;
    const isPlain = command.kind === "REP" && !command.counter && command.separator.length === 0 && body.length === 1;
    if (isPlain && only?.kind === "REGEX" && !only.target && !only.times) {
      const { shortest, longest, isFree } = parsePattern(only.pattern, only);
      if (shortest === 1 && longest === 1 && isFree) return { ...only, times: command.count };
    }
    return { ...command, body };
  });
}

function block(commands: CtdCommand[], expressions: Expressions): string {
  return commands
    .map((command, place) => statement(command, commands.slice(place + 1, place + LOOK_AHEAD), expressions))
    .filter(Boolean)
    .join("\n");
}

function statement(command: CtdCommand, following: CtdCommand[], expressions: Expressions): string {
  switch (command.kind) {
    // The grammar reads these by itself.
    case "SPACE":
    case "EOF":
      return "";
    case "NEWLINE":
      return "input.endLine();";
    case "ASSERT": {
      const message = `ASSERT(${command.source}) fails, in line ${command.line} of the validator`;
      return `input.require(${expressions.code(command.test, "a test")}, ${JSON.stringify(message)});`;
    }
    case "SET":
      return expressions.assign(command.target, expressions.value(command.value));
    case "UNSET":
      return command.names.map((name) => `$${name}.unset();`).join(" ");
    case "IF": {
      const test = expressions.code(command.test, "a test");
      return `if (${test}) {\n${block(command.body, expressions)}\n} else {\n${block(command.otherwise, expressions)}\n}`;
    }
    case "REP":
    case "WHILE":
      return loop(command, following, expressions);
    default: {
      const code = read(command, following, expressions);
      return command.target ? expressions.assign(command.target, [code, READ_TYPES[command.kind]]) : `${code};`;
    }
  }
}

/** After a loop, its counter holds the number of rounds. */
function loop(command: Loop, following: CtdCommand[], expressions: Expressions): string {
  const { counter } = command;
  const counted = (code: string): string => (counter ? expressions.assign(counter, [code, "an integer"]) : "");
  const count = command.kind === "REP" && expressions.code(command.count, "an integer");
  const start = counted("BigInt(round)");
  const test = command.kind === "WHILE" && !runsToEnd(command) && expressions.code(command.test, "a test");
  const body = block(command.body, expressions);
  const separator = block(command.separator, expressions);
  const round = `${separator && `if (round > 0) {\n${separator}\n}\n`}${body}`;
  if (test) return `for (let round = 0; ; round++) {\n${start}\nif (!${test}) break;\n${round}\n}`;
  const toEnd = (): string => {
    const { lows, highs } = boundsOfRounds(command, following);
    return `repeatToEnd(${nameOf(command)}, ${list([], lows, expressions)}, ${list([], highs, expressions)}`;
  };
  const head = count ? `repeat(${count}` : toEnd();
  const call = `ctd.${head}, (round) => {\n${start}\n${round}\n})`;
  return counted(call) || `${call};`;
}

function read(command: Read, following: CtdCommand[], expressions: Expressions): string {
  const name = command.target ? `"${command.target.name}"` : nameOf(command);
  const integer = (expression: Expression): string => expressions.code(expression, "an integer");
  const { lows, highs } = boundsOfRead(command, following);
  switch (command.kind) {
    case "INT":
      return `ctd.int(${name}, ${list([integer(command.low)], lows, expressions)}, ${list([integer(command.high)], highs, expressions)})`;
    case "FLOATP": {
      const [low, high, fewest, most] = [command.low, command.high, command.fewest, command.most].map(plainNumber);
      const arePlaces = [command.fewest, command.most].every(({ kind }) => kind === "integer") && Number(most) <= 100;
      if (!arePlaces) unsupported("FLOATP with places other than 0 to 100", command);
      return `input.decimal(${name}, ${low}, ${high}, [${fewest}, ${most}])`;
    }
    case "STRING":
      return `input.oneOf(${name}, ${JSON.stringify([command.word])})`;
    case "REGEX": {
      const pattern = parsePattern(command.pattern, command);
      if (pattern.words && !command.times)
        return `input.oneOf(${name}, ${JSON.stringify([...new Set(pattern.words)])})`;
      const length = (end: number): string[] => {
        if (command.times) return [`ctd.count(${integer(command.times)})`];
        return Number.isFinite(end) ? [`${BigInt(end)}n`] : [];
      };
      const lengths = `${list(length(pattern.shortest), lows, expressions)}, ${list(length(pattern.longest), highs, expressions)}`;
      const check = pattern.isFree ? "" : `, /^${pattern.source}$/`;
      return `ctd.string(${name}, ${lengths}, ${JSON.stringify(alphabetOf(pattern))}${check})`;
    }
  }
}

function list(own: string[], asserted: Bound[], expressions: Expressions): string {
  const others = asserted.map(({ value, offset }) => `${expressions.code(value, "an integer")} + ${offset}n`);
  return `[${[...own, ...others].join(", ")}]`;
}

/** A value with no variable is named by its place in the validator: "INT@3:14". */
function nameOf({ kind, line, column }: CtdCommand): string {
  return `"${kind}@${line}:${column}"`;
}

/** A constant that a double can hold without losing a digit. */
function plainNumber(expression: Expression): number {
  if (expression.kind === "call" && ["negate", "^", "*"].includes(expression.name)) {
    const [a = 0, b = 0] = expression.args.map(plainNumber);
    if (expression.name === "negate") return -a;
    const value = expression.name === "^" ? a ** b : a * b;
    if ([a, b, value].every(Number.isSafeInteger) && b >= 0) return value;
  }
  const isNumber = expression.kind === "integer" || expression.kind === "float";
  if (isNumber && /^(?=.{1,16}(e|$))[\d.]{1,15}(e[-+]?\d\d?)?$/i.test(expression.text)) return Number(expression.text);
  return unsupported("FLOATP with arguments other than constants of up to 15 digits", expression);
}
