import { parse } from "./syntax.ts";

/** A statement as contestants may see it. */
export interface PublicText {
  text: string;
  /** The line of the file that a line of `text` comes from. Both count from 1. */
  sourceLine(line: number): number;
  /** Where a note's end is in doubt, all that may belong to it is left out. */
  faults: { message: string; line: number }[];
}

type NoteRange = [start: number, end: number];

/** `<!--`, also as an editor's autocorrection or a Chinese keyboard makes it; `[//]: #`; and `-->`. */
const SIGN = /(?<!(?<!\\)\\)[<＜][!！](?:--|[—–])|^[ >]*\[(?:\/\/|comment)\]: *(?:#|<>)|-->/gm;
/** The most characters to parse in total. A note that holds code causes the text to be parsed again. */
const MOST_PARSED = 2 ** 22;
const MOST_FAULTS = 100;
/** How many characters from a note marker are searched for the start or end of its line. */
const MARGIN = 80;

/** Removes the setters' notes from Markdown, before anything else reads it. Code stays as it is. */
export function withoutNotes(source: string): PublicText {
  let text = source;
  let lines = source.split("\n").map((_, index) => index + 1);
  const faults: PublicText["faults"] = [];
  const fault = (message: string, offset: number): void => {
    if (faults.length >= MOST_FAULTS) return;
    faults.push({ message, line: lines[text.slice(0, offset).split("\n").length - 1] ?? 1 });
  };
  const remove = (ranges: NoteRange[]): void => {
    const kept = [...ranges, [text.length]].map(([start], index) => text.slice(ranges[index - 1]?.[1] ?? 0, start));
    const gone = new Set<number>();
    let line = 0;
    for (const [index, range] of ranges.entries()) {
      line += countBreaks(kept[index] ?? "");
      for (let left = countBreaks(text.slice(...range)); left > 0; left--) gone.add(++line);
    }
    lines = lines.filter((_, index) => !gone.has(index));
    text = kept.join("");
  };

  let parsed = 0;
  for (let notes = findNotes(text, fault); notes.length > 0; notes = findNotes(text, fault)) {
    parsed += text.length;
    const [[start]] = notes as [NoteRange];
    if (parsed > MOST_PARSED) fault("too many notes hold code or maths; remove some", start);
    remove(parsed > MOST_PARSED ? [[start, text.length]] : notes);
  }
  remove(findTexComments(text));
  remove(findUnusedDefinitions(text));
  return { text, sourceLine: (line) => lines[line - 1] ?? lines.at(-1) ?? 1, faults };
}

/** Finds notes in order. It stops after one that may hold code marks, since the text after it must be parsed again. */
function findNotes(text: string, fault: (message: string, offset: number) => void): NoteRange[] {
  const signs = signsOutsideCode(text);
  const lastCode = Math.max(text.lastIndexOf("`"), text.lastIndexOf("~~~"));
  const notes: NoteRange[] = [];
  for (const [index, { 0: sign, index: start }] of signs.entries()) {
    const previous = notes.at(-1);
    if (start < (previous?.[1] ?? 0)) continue;
    if (sign === "-->") {
      const endsLine = /^ *(\n|$)/.test(text.slice(start + 3, start + MARGIN));
      if (!previous || !endsLine || signs[index - 1]?.[0] !== "-->") continue;
      fault("this --> closes no note: an earlier --> has ended it. For an arrow, write --\\>", start);
      previous[1] = start + 3;
      continue;
    }
    const end = sign.includes("[") ? definitionEnd(text, start) : commentEnd(text, start, sign);
    if (end === undefined) fault("this note never ends: close each <!-- with -->, or write \\<!-- to show it", start);
    notes.push([start + Math.max(0, sign.indexOf("[")), end ?? text.length]);
    if (lastCode > (end ?? text.length) && /[`~$]/.test(text.slice(start, end))) break;
  }
  return notes;
}

/** Finds out whether each note marker is in text or in code, by parsing a copy in which its offset follows it. */
function signsOutsideCode(text: string): RegExpExecArray[] {
  const signs = [...text.matchAll(SIGN)];
  if (signs.length === 0) return [];
  const inCode = new Set<number>();
  for (const { type, content } of parse(text.replace(SIGN, mark)).all) {
    // Markdown takes an indented line for code, but a note there is still a note.
    const isCode = type === "code_block" ? content.trimStart().search(SIGN) !== 0 : /^(fence|code_inline)$/.test(type);
    if (isCode) for (const [, offset] of content.matchAll(MARK)) inCode.add(Number(offset));
  }
  return signs.filter(({ index }) => !inCode.has(index));
}

/** Notes nest, so that a setter can hide a passage that already holds a note. */
function commentEnd(text: string, start: number, opening: string): number | undefined {
  const edges = opening === "<!--" ? /<!--|(--!?>)/g : /[<＜][!！](?:--|[—–])|((?:--|[—–])[>＞])/g;
  edges.lastIndex = start;
  let depth = 0;
  for (let edge = edges.exec(text); edge; edge = edges.exec(text)) {
    depth += edge[1] ? -1 : 1;
    if (depth <= 0) return edges.lastIndex;
  }
  return undefined;
}

/** The rest of the line, or up to the bracket or quotation mark that closes it on a later one. */
function definitionEnd(text: string, start: number): number {
  const note = /.*?\]: *(?:#|<>) *(?:\((?:.|\n(?![\n[]))*?\) *$|"(?:.|\n(?![\n[]))*?" *$|.*)/my;
  note.lastIndex = start;
  return start + (note.exec(text)?.[0].length ?? 0);
}

/** A page does not show what follows % in a formula, but its MathML and the exported source would hold it. */
function findTexComments(text: string): NoteRange[] {
  if (!text.includes("%")) return [];
  const formulas = parse(text.replace(/%/g, mark)).all.filter(({ type }) => type === "maths");
  return formulas.flatMap(({ content }) =>
    [...content.matchAll(/\\verb(.).*?\1|\\.|%\ue000(\d+)\ue001.*/g)].flatMap(([comment, , offset]): NoteRange[] => {
      if (offset === undefined) return [];
      const start = Number(offset);
      // A blank line would end the paragraph, and with it the formula.
      const [margin = ""] = /\n[ \t>]*$/.exec(text.slice(Math.max(0, start - MARGIN), start)) ?? [];
      return [[start - margin.length, start + comment.replace(MARK, "").length]];
    }),
  );
}

/** `[anything]: # (a note)` defines a link that nothing uses. */
function findUnusedDefinitions(text: string): NoteRange[] {
  if (!text.includes("]:")) return [];
  const { all, definitions } = parse(text);
  const used = new Set(all.map(({ meta }) => meta?.label));
  const lineEnds = [...text.matchAll(/$/gm)].map(({ index }) => index).filter((at) => (text[at] ?? "\n") === "\n");
  return definitions
    .filter(({ meta }) => !used.delete(meta?.label))
    .map(({ map }) => {
      const [first, after] = map as NoteRange;
      return [text.indexOf("[", lineEnds[first - 1] ?? 0), lineEnds[after - 1] as number];
    });
}

const MARK = /\ue000(\d+)\ue001/g;

function mark(sign: string, offset: number): string {
  return `${sign}\ue000${offset}\ue001`;
}

function countBreaks(text: string): number {
  return text.split("\n").length - 1;
}
