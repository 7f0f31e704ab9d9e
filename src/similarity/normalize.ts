import { expandMacros } from "./macros.ts";
import { syntaxOf, type Token, tokenize } from "./tokens.ts";
import { withoutUnusedBlocks, withoutUnusedValues } from "./unused-code.ts";
import { IGNORED, isName, SETUP, SYNONYMS, TYPES } from "./vocabulary.ts";

/** The tokens that say what a program does, each in one spelling. */
export function normalize(text: string, language: string): Token[] {
  const tokens = withoutUnusedBlocks(expandMacros(tokenize(text, syntaxOf(language))));
  const statements = splitStatements(tokens);
  const aliases = new Set(statements.map(typeAlias));
  const isType = ({ text }: Token) => TYPES.has(text) || aliases.has(text);
  const kept = statements
    .filter((statement) => !statement.some(({ text }) => SETUP.has(text)))
    .filter((statement) => !isPlainDeclaration(statement, isType))
    .map((statement) => statement.filter((token) => !isType(token) && !IGNORED.has(token.text)))
    .map((statement) => unifySteps(statement).map(unifySpelling));
  return withoutTables(withoutUnusedValues(kept).flat());
}

function splitStatements(tokens: Token[]): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokens) {
    statements.at(-1)?.push(token);
    if (";{}".includes(token.text)) statements.push([]);
  }
  return statements;
}

function typeAlias(statement: Token[]): string | undefined {
  const [first, second, third] = statement;
  if (first?.text === "typedef") return statement.at(-2)?.text;
  return first?.text === "using" && third?.text === "=" ? second?.text : undefined;
}

/** A declaration that computes nothing can stand anywhere, so its place tells nothing. */
function isPlainDeclaration(statement: Token[], isType: (token: Token) => boolean): boolean {
  const [first, second, third] = statement;
  if (!first || statement.at(-1)?.text !== ";") return false;
  const generic = isName(first) && second?.text === "<" && third && isType(third);
  if (!isType(first) && !generic) return false;
  return statement.every(
    ({ text }, index) => text !== "(" && (text !== "=" || statement[index + 1]?.kind === "literal"),
  );
}

/** Writes `x = x + y` as `x += y`, and `++x`, `x++` and `x += 1` as `x`. */
function unifySteps(statement: Token[]): Token[] {
  const output: Token[] = [];
  for (const token of statement) {
    const repeatsTarget = output.at(-2)?.text === "=" && output.at(-1)?.text === output.at(-3)?.text;
    if (repeatsTarget && "+-*/%".includes(token.text)) {
      output.splice(-2, 2, { ...token, text: `${token.text}=` });
    } else if (token.text === "1" && /^[+-]=$/.test(output.at(-1)?.text ?? "")) {
      output.pop();
    } else if (token.text !== "++" && token.text !== "--") {
      output.push(token);
    }
  }
  return output;
}

function unifySpelling(token: Token): Token {
  const text = SYNONYMS.get(token.text);
  return text === undefined ? token : { ...token, kind: "sign", text };
}

/** Keeps only the first two literals of a series: a table of primes is the same whoever writes it. */
function withoutTables(tokens: Token[]): Token[] {
  const isLiteral = (index: number) => tokens[index]?.kind === "literal";
  return tokens.filter((_, index) => !(isLiteral(index) && isLiteral(index - 1) && isLiteral(index - 2)));
}
