// Reads the regular expression of a REGEX.
import { DEEPEST } from "./parse-expression.ts";
import { mistake, type TextPosition, unsupported } from "./syntax.ts";

export interface Pattern {
  /** Every character that a match may hold, in order. */
  characters: string;
  shortest: number;
  longest: number;
  /** As JavaScript writes it. */
  source: string;
  /** Every string of those characters and lengths matches. */
  isFree: boolean;
  /** All that matches, where it is a plain list such as `add|remove`. */
  words?: string[];
}

const PIECE = /\[\^?\]?[^\]]*\]|\{\d+(?:,\d*)?\}|\\?[\s\S]/g;

export function parsePattern(text: string, place: TextPosition): Pattern {
  const pieces = (text.match(PIECE) ?? []).reverse();
  const refuse = (what: string): never => unsupported(`a REGEX with ${what}`, place);

  function choice(depth: number): Pattern {
    if (depth > DEEPEST) refuse(`brackets nested more than ${DEEPEST} deep`);
    const branches = [sequence(depth)];
    while (pieces.at(-1) === "|" && pieces.pop()) branches.push(sequence(depth));
    const lengths = {
      shortest: Math.min(...branches.map(({ shortest }) => shortest)),
      longest: Math.max(...branches.map(({ longest }) => longest)),
    };
    return joined(branches, "|", lengths);
  }

  function sequence(depth: number): Pattern {
    const parts: Pattern[] = [];
    while (!["|", ")", undefined].includes(pieces.at(-1))) parts.push(repeated(atom(depth)));
    const total = (end: "shortest" | "longest"): number => parts.reduce((sum, part) => sum + part[end], 0);
    return joined(parts, "", { shortest: total("shortest"), longest: total("longest") });
  }

  function atom(depth: number): Pattern {
    const piece = pieces.pop() as string;
    if (piece === "(") {
      const inner = choice(depth + 1);
      return pieces.pop() ? inner : mistake('the REGEX lacks a ")"', place);
    }
    if (piece === "." || piece.startsWith("[^"))
      refuse(`"${piece.slice(0, 2)}", which allows bytes that are not ASCII`);
    if (/^\[.+\]$/s.test(piece)) return oneOf(members(piece.slice(1, -1)));
    if (/^([^[{*+?^$\\]|\\[(){}[\]*+?|\\^.-])$/.test(piece)) return oneOf(piece.slice(-1));
    return refuse(`${JSON.stringify(piece)} at that place`);
  }

  function members(list: string): string {
    if (/[[\]\\]/.test(list)) refuse("a bracket or a backslash inside [ ]");
    return list.replace(/(.)-(.)/gs, (range, from: string, to: string) => {
      const [first, last] = [from.charCodeAt(0), to.charCodeAt(0)];
      if (first > last) mistake(`the range ${range} of the REGEX runs backwards`, place);
      return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
    });
  }

  function repeated(part: Pattern): Pattern {
    const sign = pieces.at(-1) ?? "";
    const [, least, most = least] =
      /^\{(\d+)(?:,(\d*))?\}$/.exec({ "*": "{0,}", "+": "{1,}", "?": "{0,1}" }[sign] ?? sign) ?? [];
    if (least === undefined) return part;
    const [low, high] = [Number(least), most ? Number(most) : Infinity];
    if (low > high) mistake(`the range ${sign} of the REGEX runs backwards`, place);
    return {
      characters: part.characters,
      shortest: part.shortest * low,
      longest: part.longest * high || 0,
      source: `(?:${part.source})${pieces.pop()}`,
      isFree: part.isFree && part.longest === 1,
    };
  }

  const pattern = choice(0);
  if (pieces.length > 0) mistake('the REGEX has a ")" too many', place);
  if (pattern.characters.includes("\n")) refuse("a line break");
  if (pattern.longest === 0) refuse("nothing to match");
  const [, bare, bracketed] = /^(?:(\w+(?:\|\w+)*)|\((\w+(?:\|\w+)*)\))$/.exec(text) ?? [];
  return { ...pattern, words: (bare ?? bracketed)?.split("|") };
}

function oneOf(list: string): Pattern {
  const characters = distinct(list);
  const source = `[${characters.replace(/\W/g, "\\$&")}]`;
  return { characters, shortest: 1, longest: 1, source, isFree: true };
}

function joined(parts: Pattern[], sign: string, lengths: Pick<Pattern, "shortest" | "longest">): Pattern {
  if (parts.length === 1) return parts[0] as Pattern;
  const characters = distinct(parts.map((part) => part.characters).join(""));
  return { characters, ...lengths, source: `(?:${parts.map(({ source }) => source).join(sign)})`, isFree: false };
}

function distinct(characters: string): string {
  return [...new Set(characters)].sort().join("");
}

/** As the input grammar writes it. The dash goes first, where it can make no range. */
export function alphabetOf({ characters }: Pattern): string {
  const others = characters.replace("-", "").replace("0123456789", "0-9");
  const ranges = others.replace("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "A-Z").replace("abcdefghijklmnopqrstuvwxyz", "a-z");
  return (characters.includes("-") ? "-" : "") + ranges;
}
