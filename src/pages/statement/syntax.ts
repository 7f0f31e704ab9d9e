import markdownIt, { type MarkdownIt, type StateBlock, type StateInline, type Token } from "markdown-it";

export interface Parsed {
  tokens: Token[];
  /** Of links: `[label]: address`. They are not among `tokens`. */
  definitions: Token[];
  /** Every token, those inside paragraphs included, in reading order. */
  all: Token[];
  /** The line of the source on which a token starts, from 1. */
  lineOf(token: Token): number;
}

/** What a directive looks like: its name, and for `include` a path. */
export const DIRECTIVE = /\{\{ *(?:(samples|nextsample|remainingsamples|subtasks) *|(include) +([^{}\s][^{}\n]*))\}\}/;

/** CommonMark with tables, plus tokens of the types "maths" and "directive". Raw HTML stays text. */
export function parse(source: string): Parsed {
  const markdown = markdownIt({ html: false });
  markdown.inline.ruler.before("escape", "maths", inlineMaths);
  const interrupting = { alt: ["paragraph", "reference", "blockquote", "list"] };
  markdown.block.ruler.before("fence", "maths", displayMaths, interrupting);
  markdown.block.ruler.before("fence", "directive", directive, interrupting);
  markdown.core.ruler.disable("strip_references");
  const offsets = extendInlineState(markdown);

  const blocks = markdown.parse(source, {});
  const tokens = blocks.filter(({ type }) => type !== "reference_definition");
  const starts = new Map<Token, { line: number; text: string }>();
  let line = 1;
  for (const token of tokens) {
    if (token.map) line = token.map[0] + 1;
    for (const part of [token, ...(token.children ?? [])]) starts.set(part, { line, text: token.content });
  }
  return {
    tokens,
    definitions: blocks.filter(({ type }) => type === "reference_definition"),
    all: [...starts.keys()],
    lineOf(token) {
      const { line = 1, text = "" } = starts.get(token) ?? {};
      return line + text.slice(0, offsets.get(token) ?? 0).split("\n").length - 1;
    },
  };
}

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3001-\u303f\uff01-\uff60]/u;

/** Returns where in its paragraph each token starts, which markdown-it does not record. */
function extendInlineState(markdown: MarkdownIt): Map<Token, number> {
  const offsets = new Map<Token, number>();
  markdown.inline.State = class extends markdown.inline.State {
    override push(...args: Parameters<StateInline["push"]>): Token {
      const token = super.push(...args);
      offsets.set(token, this.pos);
      return token;
    }

    // CommonMark needs a space after emphasis that ends in punctuation, but Chinese uses no spaces: **注意：**本题.
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      const [before = " ", after = " "] = [this.src[start - 1], this.src[start + run.length]];
      if (!canSplitWord || !CJK.test(before + after)) return run;
      return { length: run.length, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    }
  };
  return offsets;
}

const FORMULA = /(\$\$?)((?:\\.|[^\\$])+)\1/sy;

function inlineMaths(state: StateInline, silent: boolean): boolean {
  FORMULA.lastIndex = state.pos;
  const [whole, dollars = "", formula = ""] = FORMULA.exec(state.src) ?? [];
  if (!whole || state.pos + whole.length > state.posMax) return false;
  if (dollars === "$" && isPrice(formula, state.src.charAt(state.pos + whole.length))) return false;
  if (!silent) {
    const token = state.push("maths", "", 0);
    token.content = formula;
    token.markup = dollars;
  }
  state.pos += whole.length;
  return true;
}

/**
 * Whether the first "$" is a price, because the second opens another price or a formula: "$5 and $6", "$5 for each of
 * $n$".
 */
function isPrice(between: string, after: string): boolean {
  return /^\d/.test(between) && (/\d/.test(after) || (/^[^\\]*\s$/.test(between) && /[a-z\\]/i.test(after)));
}

/** A formula over several lines is a block, so that a line in it that starts with "-" opens no list. */
function displayMaths(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const opening = lineText(state, start);
  if (!opening.startsWith("$$") || opening.includes("$$", 2)) return false;
  let last = start + 1;
  while (last < end && !lineText(state, last).includes("$$")) last++;
  if (last === end || !lineText(state, last).endsWith("$$")) return false;
  if (silent) return true;
  const token = pushBlock(state, "maths", start, last + 1);
  token.content = state
    .getLines(start, last + 1, state.blkIndent, false)
    .trim()
    .slice(2, -2);
  token.markup = "$$";
  return true;
}

function directive(state: StateBlock, start: number, _end: number, silent: boolean): boolean {
  const line = lineText(state, start);
  const match = DIRECTIVE.exec(line);
  if (match?.[0] !== line) return false;
  if (silent) return true;
  const token = pushBlock(state, "directive", start, start + 1);
  token.markup = line;
  token.info = match[1] ?? "include";
  token.content = match[3]?.trim() ?? "";
  return true;
}

function pushBlock(state: StateBlock, type: string, start: number, end: number): Token {
  const token = state.push(type, "", 0);
  token.map = [start, end];
  state.line = end;
  return token;
}

function lineText(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
}
