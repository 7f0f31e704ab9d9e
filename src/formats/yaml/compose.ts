import { Composer, type CST, type Document, Lexer, type LineCounter, Parser } from "yaml";
import { MAX_YAML_DEPTH, MAX_YAML_VALUES } from "../limits.ts";

export const TOO_DEEP = `values nest more than ${MAX_YAML_DEPTH} deep`;
export const TOO_MANY = `with its aliases written out, the file has more than ${MAX_YAML_VALUES} values`;

/** One value takes about five lexemes, counting its key, spaces and punctuation. */
const MAX_LEXEMES = 5 * MAX_YAML_VALUES;
const TOO_LONG = `the file has more than ${MAX_LEXEMES} keys, values, marks and gaps`;
/** The parser's stack also holds the document and the scalar being read. */
const STACK_OVERHEAD = 2;

/** Parses step by step, so that an oversized file is refused before it fills the memory. */
export function composeWithinLimits(
  text: string,
  lineCounter: LineCounter,
): Document.Parsed[] | { excess: string; offset: number } {
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  let [lexemes, documents, hasError] = [0, 0, false];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === "document") documents++;
      if (token.type === "error") hasError = true;
    }
    // What follows a fault changes nothing.
    if (documents > 1 || hasError) break;
    if (parser.stack.length > MAX_YAML_DEPTH + STACK_OVERHEAD) return { excess: TOO_DEEP, offset: parser.offset };
    lexemes++;
    if (lexemes > MAX_LEXEMES) return { excess: TOO_LONG, offset: parser.offset };
  }
  tokens.push(...parser.end());
  return [...firstFaultComposer().compose(tokens, true, text.length)];
}

/**
 * Reports only the first error. The library has no option for this, so its private `onError` is replaced.
 * On 900,000 stray commas, parsing takes 0.7 s and 154 MB with this, and 5.9 s and 888 MB without.
 */
function firstFaultComposer(): Composer {
  // Its own search for repeated keys is quadratic.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const report = Reflect.get(composer, "onError");
  let hasReported = false;
  Reflect.set(composer, "onError", (source: unknown, code: string, message: string, isWarning?: boolean) => {
    if (isWarning || hasReported) return;
    hasReported = true;
    report(source, code, message);
  });
  return composer;
}
