import { type Token, tokenize } from "./tokens.ts";

interface Macro {
  parameters: string[] | undefined;
  body: Token[];
}

const MAX_DEPTH = 12;
/** Expansion stops at this many steps for each token of the source. */
const MAX_GROWTH = 20;

/** Expands `#define`, and drops all directives and the code under `#if 0`. */
export function expandMacros(source: Token[]): Token[] {
  const macros = new Map<string, Macro>();
  let steps = source.length * MAX_GROWTH;

  function expand(tokens: Token[], active: string[], output: Token[]): void {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as Token;
      if (token.kind === "directive") {
        define(token.text, macros);
        continue;
      }
      const macro = macros.get(token.text);
      const uncalled = macro?.parameters && tokens[index + 1]?.text !== "(";
      const stopped = steps < 0 || active.length > MAX_DEPTH || active.includes(token.text);
      if (!macro || uncalled || stopped) {
        output.push(token);
        continue;
      }
      const call = macro.parameters ? readArguments(tokens, index + 2) : { values: [], end: index };
      const body = macro.body.flatMap((part) => {
        if (steps < 0) return [];
        const position = macro.parameters?.indexOf(part.text) ?? -1;
        const value = call.values[position] ?? [{ ...part, line: token.line }];
        steps -= value.length + 1;
        return value;
      });
      expand(body, [...active, token.text], output);
      index = call.end;
    }
  }

  const output: Token[] = [];
  expand(withoutDisabled(source), [], output);
  return output;
}

function define(directive: string, macros: Map<string, Macro>): void {
  const match = /^#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)/s.exec(directive);
  if (!match) return;
  const [, name = "", parameters, body = ""] = match;
  macros.set(name, {
    parameters: parameters?.split(",").map((parameter) => parameter.trim()),
    body: tokenize(body.replaceAll("#", " "), "c"),
  });
}

function readArguments(tokens: Token[], start: number): { values: Token[][]; end: number } {
  const values: Token[][] = [[]];
  let depth = 0;
  let end = start;
  for (; end < tokens.length; end++) {
    const token = tokens[end] as Token;
    if (token.text === "(") depth++;
    if (token.text === ")") depth--;
    if (depth < 0) break;
    if (token.text === "," && depth === 0) values.push([]);
    else values.at(-1)?.push(token);
  }
  return { values, end };
}

function withoutDisabled(tokens: Token[]): Token[] {
  let depth = 0;
  return tokens.filter(({ kind, text }) => {
    if (kind !== "directive") return depth === 0;
    if (/^#\s*if/.test(text) && (depth > 0 || /^#\s*if\s+0/.test(text))) depth++;
    else if (depth > 0 && /^#\s*endif/.test(text)) depth--;
    else if (depth === 1 && /^#\s*el/.test(text)) depth = 0;
    return depth === 0;
  });
}
