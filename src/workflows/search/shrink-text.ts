import { digest } from "../../cache/digest.ts";
import { findCases } from "./text-cases.ts";
import {
  compactLabels,
  lowerAll,
  lowerOne,
  type TokenLines,
  withoutCase,
  withoutLines,
  withoutTokens,
} from "./text-edits.ts";

/** If none of this many pieces can be removed, the split into test cases was probably guessed wrong. */
const MOST_PIECES = 16;

/** Yields candidates, and is told of each whether it is valid and still fails. */
type TextAttempts<Result = void> = Generator<string, Result, boolean>;

/** Shrinks an input whose format is unknown, by guessing which numbers count lines, tokens and nodes. */
export function* shrinkText(text: string): TextAttempts {
  const draft = new ShrinkingText(text);
  yield* removeCases(draft);
  // Effort grows only when a round gains nothing, so that one hard part cannot take all the time.
  for (let effort = 8; ; ) {
    const before = draft.lines;
    yield* removeRanges(draft, effort, () => draft.lines.length, withoutLines);
    for (let row = Math.min(draft.lines.length, effort); row > 0; row--)
      yield* draft.offer(withoutCase(draft.lines, row));
    for (let row = 0; row < Math.min(draft.lines.length, effort); row++) {
      const length = (): number => widthOf(draft.lines[row]);
      yield* removeRanges(draft, effort, length, (lines, from, to) => withoutTokens(lines, row, from, to));
    }
    yield* draft.offer(compactLabels(draft.lines));
    if (draft.lines !== before) continue;
    yield* lowerNumbers(draft, effort);
    if (draft.lines !== before) continue;
    if (effort >= draft.text.length) return;
    effort *= 4;
  }
}

class ShrinkingText {
  text: string;
  lines: TokenLines;
  readonly #ending: string;
  readonly #offered = new Set<string>();

  constructor(text: string) {
    this.text = text;
    this.#ending = text.endsWith("\n") ? "\n" : "";
    this.lines = text
      .slice(0, text.length - this.#ending.length)
      .split("\n")
      .map((line) => line.split(" "));
  }

  /** Takes the first of the edits that is simpler and still fails. */
  *offer(edits: Iterable<TokenLines>): TextAttempts<boolean> {
    for (const lines of edits) {
      const text = lines.map((tokens) => tokens.join(" ")).join("\n") + this.#ending;
      const isSimpler = text.length === this.text.length ? text < this.text : text.length < this.text.length;
      if (!isSimpler || this.#offered.size === this.#offered.add(digest(text)).size || !(yield text)) continue;
      this.text = text;
      this.lines = lines;
      return true;
    }
    return false;
  }
}

/** Keeps one half of the test cases for as long as that fails, and else drops smaller and smaller runs of them. */
function* removeCases(draft: ShrinkingText): TextAttempts {
  const before = draft.lines;
  for (let { cases, join } of findCases(before)) {
    for (let pieces = 2; cases.length > 1 && pieces <= Math.min(2 * cases.length, MOST_PIECES); ) {
      const size = Math.ceil(cases.length / pieces);
      const count = cases.length;
      for (let to = count; to > 0 && cases.length > size; to -= size) {
        const rest = cases.toSpliced(Math.max(to - size, 0), Math.min(size, to));
        if (yield* draft.offer([join(rest)])) cases = rest;
      }
      if (cases.length === count) pieces *= 2;
    }
    if (draft.lines !== before) return;
  }
}

/** Halves, then quarters, and so on to `finest` pieces, from the end. */
function* removeRanges(
  draft: ShrinkingText,
  finest: number,
  length: () => number,
  edits: (lines: TokenLines, from: number, to: number) => Iterable<TokenLines>,
): TextAttempts {
  for (let size = length() >> 1; size > 0 && length() <= size * finest; size >>= 1) {
    for (let to = length(); to > 0; to = Math.min(to - size, length())) {
      yield* draft.offer(edits(draft.lines, Math.max(to - size, 0), to));
    }
  }
}

/** A line of one word is a row of characters. */
function widthOf(tokens: string[] = []): number {
  return tokens.length === 1 ? (tokens[0] as string).length : tokens.length;
}

function* lowerNumbers(draft: ShrinkingText, most: number): TextAttempts {
  let lowered = 0;
  for (let row = 0; row < Math.min(draft.lines.length, most); row++) {
    yield* draft.offer(lowerAll(draft.lines, row));
    for (let column = 0; column < (draft.lines[row]?.length ?? 0) && lowered++ < 4 * most; column++) {
      while (yield* draft.offer(lowerOne(draft.lines, row, column)));
    }
  }
}
