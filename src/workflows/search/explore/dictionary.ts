import { readFileSync } from "node:fs";
import type { Dictionary } from "../../../authoring/explore/edits.ts";
import type { Problem } from "../../../model/problem.ts";
import type { KnownInputs } from "../candidate.ts";
import { SMALL_BYTES } from "../input-maker.ts";

const MOST_WORDS = 300;
const MOST_NUMBERS = 60;
const LONGEST_TEXT = 2 ** 16;
const WORD = /(?<![%\\\w])[A-Za-z]\w{0,39}\b/g;
const QUOTED = /"([^"\n]{1,80})"|'([^'\n]{1,80})'|`([^`\n]{1,80})`|\\text(?:tt|it|bf)\{([^}\n]{1,80})\}/g;

export interface ProblemWords extends Dictionary {
  /** Those that the program may print as a fixed answer. */
  printed: string[];
}

/** From a program's literals, what the statement quotes, and the samples, in that order. It only steers a search. */
export function gatherDictionary({ statements }: Problem, { stored }: KnownInputs, source: string): ProblemWords {
  const statement = statements
    .filter(({ kind, format }) => kind === "statement" && format !== "pdf")
    .map(({ location }) => readFileSync(location, "utf8"));
  const texts = [source.replace(/^\s*#.*/gm, ""), ...statement].map((text) => text.slice(0, LONGEST_TEXT));
  const samples = stored
    .filter(({ test }) => test.group === "sample")
    .flatMap(({ test }) => [test.answer, test.input])
    .filter(({ size }) => size <= SMALL_BYTES)
    .map(({ location }) => readFileSync(location, "latin1"));
  const quoted = texts.map((text) => [...text.matchAll(QUOTED)].map((match) => match.slice(1).join("")).join("\n"));
  const all = (sources: string[], pattern: RegExp): string[] => [...new Set(sources.join("\n").match(pattern))];
  const numbers = all(texts, /(?<![\w.])\d{1,18}(?:e1?\d)?(?![\d.])/g).map((literal) => {
    const [digits = "", exponent = 0] = literal.split("e");
    return BigInt(digits) * 10n ** BigInt(exponent);
  });
  return {
    words: all([...quoted, ...samples], WORD).slice(0, MOST_WORDS),
    printed: all(source ? quoted.slice(0, 1) : samples, WORD),
    numbers: numbers.filter((number) => number > 2n).slice(0, MOST_NUMBERS),
  };
}
