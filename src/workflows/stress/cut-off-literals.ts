/** A whole number that stands alone: 500, 1e3, 1'000, 1_000 or 500LL. One in square brackets is an array's size. */
const LITERAL = /(?<![\w.'[])([1-9](?:['_]?\d){0,8}|[1-9]e[1-8])(?=[uUlL]{0,3}(?![\w.'\]]))/g;
/** Small inputs reach a lower limit by themselves. */
const LEAST = 16;
const LOWERED = "2";
/** Each takes a compile. */
const MOST_LITERALS = 4;

/** A number at which a solution may give up, and the source with that number lowered. */
export interface LoweredLiteral {
  value: number;
  source: string;
}

/** For the numbers of a source that an input of `widest` elements can pass. Round ones come first. */
export function lowerLiterals(source: string, widest: number): LoweredLiteral[] {
  const numberOf = (literal: string): number => Number(literal.replace(/['_]/g, ""));
  const values = new Set([...source.matchAll(LITERAL)].map(([literal]) => numberOf(literal)));
  return [...values]
    .filter((value) => value >= LEAST && value < widest)
    .sort((a, b) => Math.sign(a % 10) - Math.sign(b % 10))
    .slice(0, MOST_LITERALS)
    .map((value) => ({
      value,
      source: source.replace(LITERAL, (literal) => (numberOf(literal) === value ? LOWERED : literal)),
    }));
}
