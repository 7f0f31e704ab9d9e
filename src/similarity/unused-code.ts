import { closingBrackets, type Token } from "./tokens.ts";
import { ENTRY_POINTS, FAST_IO, isName } from "./vocabulary.ts";

const MAX_FAST_IO_TOKENS = 160;

function countWords(tokens: Token[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text } of tokens) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** Drops blocks in braces that cannot run, and functions for fast input. */
export function withoutUnusedBlocks(tokens: Token[]): Token[] {
  const closing = closingBrackets(tokens);
  const counts = countWords(tokens);

  function unusedUntil(index: number, token: Token): number | undefined {
    if (tokens[index + 1]?.text !== "(") return undefined;
    const brace = (closing.get(index + 1) ?? tokens.length) + 1;
    const end = tokens[brace]?.text === "{" ? closing.get(brace) : undefined;
    if (end === undefined) return undefined;
    if (token.text === "if" || token.text === "while") {
      const condition = tokens[index + 2]?.text;
      const never = brace === index + 4 && (condition === "0" || condition === "false");
      return never ? end : undefined;
    }
    if (!isName(token) || ENTRY_POINTS.has(token.text)) return undefined;
    if (counts.get(token.text) === 1) return end;
    if (end - brace > MAX_FAST_IO_TOKENS) return undefined;
    const body = tokens.slice(brace, end);
    return body.some(({ text }) => FAST_IO.has(text)) ? end : undefined;
  }

  let droppedUntil = -1;
  return tokens.filter((token, index) => {
    if (index > droppedUntil) droppedUntil = unusedUntil(index, token) ?? -1;
    return index > droppedUntil;
  });
}

/** Drops normalized statements that cannot run, or only set a name that nothing reads. */
export function withoutUnusedValues(statements: Token[][]): Token[][] {
  const read = new Set<string>();
  for (const statement of statements) {
    const target = targetOf(statement);
    for (const { text } of statement) if (text !== target) read.add(text);
  }
  return statements.filter((statement) => {
    const [first, second, third] = statement;
    if (first?.text === "if" && second?.text === "0" && third?.kind !== "sign") return false;
    const target = targetOf(statement);
    return target === undefined || read.has(target);
  });
}

function targetOf([first, second]: Token[]): string | undefined {
  const assigns = second === undefined || /^[-+*/%&|^]?=$/.test(second.text);
  return first && isName(first) && assigns ? first.text : undefined;
}
