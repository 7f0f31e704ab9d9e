/** A whole number that stands alone: 500, 1e3, 1'000, 1_000, 500LL, 1 << 10 or 10 ** 3. One in square brackets is an array's size. */
const LITERAL =
  /(?<![\w.'[]|\de[-+])((?:1 ?<<|(?:2|10) ?\*\*) ?\d\d?|[1-9](?:['_]?\d){0,8}|[1-9]e[1-8])(?=[uUlL]{0,3}(?![\w.'\]]))/g;
const COMMENT = { python: /#.*/g, other: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g };
/** Small inputs reach a lower limit by themselves. */
const LEAST = 16;
/** Each takes a compile. */
const MOST_LITERALS = 4;

/** The numbers at which a solution may give up, as far as an input of `widest` elements can pass them. Round ones come first. */
export function findLiterals(source: string, language: string, widest: number): number[] {
  const code = source.replace(language.startsWith("py") ? COMMENT.python : COMMENT.other, " ");
  const values = new Set([...code.matchAll(LITERAL)].map(([literal]) => numberOf(literal)));
  return [...values]
    .filter((value) => value >= LEAST && value < widest)
    .sort((a, b) => Math.sign(a % 10) - Math.sign(b % 10))
    .slice(0, MOST_LITERALS);
}

export function replaceLiteral(source: string, value: number, by: number): string {
  return source.replace(LITERAL, (literal) => (numberOf(literal) === value ? String(by) : literal));
}

function numberOf(literal: string): number {
  const [base, power = 1] = literal.replace(/['_]/g, "").replace(/1 ?<</, "2**").split("**");
  return Number(base) ** Number(power);
}
