import { DEEPEST, inBrackets, parseExpression, parseList, parseName, parseVariable } from "./parse-expression.ts";
import {
  type CtdCommand,
  type Expression,
  mistake,
  type TextPosition,
  unsupported,
  type VariableUse,
} from "./syntax.ts";
import { Tokens } from "./tokens.ts";

const LONGEST = 100_000;

export function parse(source: string): CtdCommand[] {
  if (source.length > LONGEST) unsupported(`a program of more than ${LONGEST} characters`, { line: 1, column: 1 });
  const tokens = new Tokens(source);
  const commands = parseBlock(tokens, 0);
  if (tokens.next.kind !== "end") mistake(`this ${tokens.next.text} belongs to nothing`, tokens.next);
  return commands;
}

function parseBlock(tokens: Tokens, depth: number): CtdCommand[] {
  if (depth > DEEPEST) unsupported(`commands that are nested more than ${DEEPEST} deep`, tokens.next);
  const commands: CtdCommand[] = [];
  while (!["", "END", "ELSE"].includes(tokens.next.text)) {
    const isBlock = /^(IF|REPI?|WHILEI?)$/.test(tokens.next.text);
    commands.push(...(isBlock ? [parseControl(tokens, depth + 1)] : parseSimple(tokens)));
  }
  return commands;
}

function parseControl(tokens: Tokens, depth: number): CtdCommand {
  const { text, line, column } = tokens.take();
  const place = { line, column };
  tokens.expect("(");
  const counter = text.endsWith("I") ? parseVariable(tokens) : undefined;
  const head = counter ? nextArgument(tokens) : parseExpression(tokens);
  const separator = text !== "IF" && tokens.accept(",") ? parseSimple(tokens) : [];
  tokens.expect(")");
  const body = parseBlock(tokens, depth);
  const otherwise = text === "IF" && tokens.accept("ELSE") ? parseBlock(tokens, depth) : [];
  if (tokens.next.kind === "end") mistake(`this ${text} has no END`, place);
  tokens.expect("END");
  if (text === "IF") return { kind: "IF", test: head, body, otherwise, ...place };
  const loop = { counter, separator, body, ...place };
  return text.startsWith("REP") ? { kind: "REP", count: head, ...loop } : { kind: "WHILE", test: head, ...loop };
}

/** One command may stand for several: `SET(a = 1, b = 2)`, or a STRING that holds spaces. */
function parseSimple(tokens: Tokens): CtdCommand[] {
  const token = tokens.take();
  const { text: kind, line, column } = token;
  const place = { line, column };
  if (kind === "SPACE" || kind === "NEWLINE" || kind === "EOF") return [{ kind, ...place }];
  if (!/^(INT|FLOATP?|STRING|REGEX|ASSERT|SET|UNSET)$/.test(kind)) tokens.unexpected("a command", token);
  return inBrackets(tokens, () => parseArguments(tokens, kind, place));
}

function parseArguments(tokens: Tokens, kind: string, place: TextPosition): CtdCommand[] {
  const target = (): VariableUse | undefined => (tokens.accept(",") ? parseVariable(tokens) : undefined);
  switch (kind) {
    case "INT":
      return [{ kind, low: parseExpression(tokens), high: nextArgument(tokens), target: target(), ...place }];
    case "FLOATP": {
      const bounds = { low: parseExpression(tokens), high: nextArgument(tokens) };
      const read = { ...bounds, fewest: nextArgument(tokens), most: nextArgument(tokens), target: target() };
      if (tokens.accept(",") && tokens.accept("FIXED")) return [{ kind, ...read, ...place }];
      return unsupported("FLOATP without FIXED, since it allows an exponent", place);
    }
    case "STRING":
      return [...literal(tokens, kind).matchAll(/\S+|\s/g)].map(([word]) =>
        word.trim() ? { kind, word, ...place } : { kind: word === " " ? "SPACE" : "NEWLINE", ...place },
      );
    case "REGEX":
      return [{ kind, pattern: literal(tokens, kind), target: target(), ...place }];
    case "ASSERT": {
      const start = tokens.next.offset;
      const test = parseExpression(tokens);
      return [
        { kind, test, source: tokens.source.slice(start, tokens.next.offset).replace(/\s+/g, " ").trim(), ...place },
      ];
    }
    case "SET":
      return parseList(tokens, () => {
        const variable = parseVariable(tokens);
        tokens.expect("=");
        return { kind, target: variable, value: parseExpression(tokens), ...place };
      });
    case "UNSET":
      return [{ kind, names: parseList(tokens, () => parseName(tokens).name), ...place }];
    default:
      return unsupported("FLOAT, which allows any number of digits; FLOATP with FIXED can be read", place);
  }
}

function nextArgument(tokens: Tokens): Expression {
  tokens.expect(",");
  return parseExpression(tokens);
}

function literal(tokens: Tokens, command: string): string {
  const value = parseExpression(tokens);
  return value.kind === "string" ? value.text : unsupported(`${command} with anything but a string in quotes`, value);
}
