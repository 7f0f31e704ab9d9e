import type { Content } from "../../../model/judgement.ts";
import { bytesOf } from "../held-content.ts";

const BYTES_READ = 2 ** 14;
/** An answer of more words than this is a text, and not a choice among a few. */
const MOST_WORDS = 3;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** Sorts answers into a few kinds. `traits` tell those of one kind apart. `words` are those that the program may print as they are. */
export function describeAnswer(answer: Content, words: ReadonlySet<string>): { kind: string; traits: string[] } {
  const tokens = firstTokens(answer);
  const numbers = tokens.filter((token) => NUMBER.test(token)).map(Number);
  const others = [...new Set(tokens.filter((token) => !NUMBER.test(token)))];
  const isKnown = (token: string): boolean => words.has(token.replace(/\W+$/, ""));
  const known = others.filter(isKnown).sort();
  const parts = known.length > MOST_WORDS ? ["text"] : [...known, ...(known.length < others.length ? ["text"] : [])];
  const [first] = numbers;
  if (first !== undefined) {
    const isSpecial = (first === 0 || first === -1) && numbers.every((number) => number === first);
    parts.push(isSpecial ? String(first) : "numbers");
  }
  const traits = new Set(numbers.slice(0, 100).map(describeNumber));
  if (numbers.length === 1) traits.add(`of ${Math.min(12, Math.round(Math.abs(first ?? 0)))}`);
  return { kind: parts.join(" + ") || "nothing", traits: [...traits].map((trait) => `answer ${trait}`) };
}

/** Equal for equal answers, and for answers that only repeat the same token. */
export function essenceOf(answer: Content): string {
  const [token = "", other] = new Set(firstTokens(answer));
  return other === undefined ? token : answer.hash;
}

function firstTokens(answer: Content): string[] {
  const tokens = bytesOf(answer).toString("latin1", 0, BYTES_READ).match(/\S+/g) ?? [];
  // The last token may be cut, and a lone minus sign would count as text.
  return answer.size > BYTES_READ && tokens.length > 1 ? tokens.slice(0, -1) : tokens;
}

/** Of the whole numbers in an answer, without their signs. Longer runs of digits are texts. */
export function highestNumber(answer: Content): number {
  const numbers =
    bytesOf(answer)
      .toString("latin1", 0, BYTES_READ)
      .match(/(?<![\d.])\d{1,20}(?!\d)/g) ?? [];
  return Math.max(0, ...numbers.map(Number));
}

/** Classifies a number by its sign, by whether it is whole, and by how many bits it needs. */
function describeNumber(number: number): string {
  const bits = [0, 1, 4, 8, 15, 24, 31, 32, 40, 53, 63].findLast((bits) => Math.abs(number) >= 2 ** bits);
  return `${number < 0 ? "negative " : ""}${Number.isInteger(number) ? "whole" : "fraction"} ${bits}`;
}
