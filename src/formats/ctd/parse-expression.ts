import { type Expression, mistake, type TextPosition, unsupported, type VariableUse } from "./syntax.ts";
import { stringValue, type Tokens } from "./tokens.ts";

export const DEEPEST = 100;

/** From the loosest to the tightest. Each groups from the left, `^` too. */
const LEVELS = [
  ["&&", "||"],
  ["!"],
  ["<", ">", "<=", ">=", "==", "!="],
  ["+", "-"],
  ["*", "/", "%"],
  ["negate"],
  ["^"],
];

const levelOf = (operator: string): number => LEVELS.findIndex((level) => level.includes(operator));

/** A value or a test. Types are checked later. */
export function parseExpression(tokens: Tokens, depth = 0, loosest = 0): Expression {
  // The programs that run Checktestdata disagree on `a || b && c` and on `!a && b`.
  let previous = tokens.next.text === "!" ? "!" : "";
  let left = parseOperand(tokens, depth);
  for (let length = 1; tokens.next.kind === "sign" && tokens.next.text !== "!"; length++) {
    const level = levelOf(tokens.next.text);
    if (level < loosest) break;
    const operator = tokens.take();
    const isUnclear = level === 0 && (previous === "!" || (previous === "||" && operator.text === "&&"));
    if (isUnclear) unsupported(`${operator.text} after ${previous} without brackets, whose order is unclear`, operator);
    previous = level === 0 && tokens.next.text === "!" ? "!" : operator.text;
    left = call(operator.text, [left, parseExpression(tokens, depth + length, level + 1)], operator);
  }
  return left;
}

export function parseVariable(tokens: Tokens, depth = 0): VariableUse {
  const variable = parseName(tokens);
  if (!tokens.accept("[")) return variable;
  variable.indices = parseList(tokens, () => parseExpression(tokens, depth + 1));
  tokens.expect("]");
  return variable;
}

export function parseName(tokens: Tokens): VariableUse {
  if (tokens.next.kind !== "name") tokens.unexpected("a variable");
  const { text, line, column } = tokens.take();
  return { kind: "variable", name: text, indices: [], line, column };
}

export function parseList<T>(tokens: Tokens, item: () => T): T[] {
  const items = [item()];
  while (tokens.accept(",")) items.push(item());
  return items;
}

export function inBrackets<T>(tokens: Tokens, inside: () => T): T {
  tokens.expect("(");
  const result = inside();
  tokens.expect(")");
  return result;
}

function parseOperand(tokens: Tokens, depth: number): Expression {
  const token = tokens.next;
  const { line, column, text } = token;
  if (depth > DEEPEST) unsupported(`an expression that is nested more than ${DEEPEST} deep`, token);
  const inner = (loosest = 0): Expression => parseExpression(tokens, depth + 1, loosest);
  if (token.kind === "name") return parseVariable(tokens, depth);
  if (text === "(") return inBrackets(tokens, inner);
  tokens.take();
  if (token.kind === "string") return { kind: "string", text: stringValue(token), line, column };
  if (/^0\d+$/.test(text)) mistake(`${text} has a leading zero`, token);
  if (token.kind === "number") return { kind: /^\d+$/.test(text) ? "integer" : "float", text, line, column };
  switch (text) {
    case "-":
      return call("negate", [inner(levelOf("negate"))], token);
    case "!":
      return call("!", [inner(levelOf("!"))], token);
    case "ISEOF":
      return call(text, [], token);
    case "MATCH":
    case "STRLEN":
      return call(text, [inBrackets(tokens, inner)], token);
    case "UNIQUE":
      return call(
        text,
        inBrackets(tokens, () => parseList(tokens, () => parseName(tokens))),
        token,
      );
    case "INARRAY":
      return inBrackets(tokens, () => {
        const value = inner();
        tokens.expect(",");
        return call(text, [value, parseName(tokens)], token);
      });
    default:
      return tokens.unexpected("a value", token);
  }
}

function call(name: string, args: Expression[], { line, column }: TextPosition): Expression {
  return { kind: "call", name, args, line, column };
}
