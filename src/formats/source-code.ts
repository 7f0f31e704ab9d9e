/** A family of languages that write comments and strings alike. */
export type Syntax = "c" | "java" | "python" | "javascript" | "go" | "rust";

const LINE_COMMENT = /\/\/.*/;
const BLOCK_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/;
const DOUBLE_QUOTED = /"(?:\\[\s\S]|[^"\\\n]){0,65535}"?/;
const SINGLE_QUOTED = /'(?:\\[\s\S]|[^'\\\n]){0,65535}'?/;
const TRIPLE_QUOTED = /(?<quotes>"""|''')[\s\S]*?(?:(?<!\\)(?:\\\\)*\k<quotes>|$)/;
const COMMON = [LINE_COMMENT, BLOCK_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED];

const SYNTAXES: Record<Syntax, { endings: RegExp; literals: RegExp[] }> = {
  c: {
    endings: /\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inc)$/i,
    // A raw string; a number, which may hold the separator '; a directive whose rest is plain text.
    literals: [
      /R"(?<tag>[^\s()\\"]{0,16})\([\s\S]*?(?:\)\k<tag>"|$)/,
      /\b\d[\w']*/,
      /# *(?:error|warning).*/,
      ...COMMON,
    ],
  },
  java: { endings: /\.(java|kt|scala)$/i, literals: [TRIPLE_QUOTED, ...COMMON] },
  python: { endings: /\.py[23]?$/i, literals: [/#.*/, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED] },
  javascript: {
    endings: /\.[cm]?[jt]s$/i,
    // A template; a regular expression, which stands where a division cannot.
    literals: [
      ...COMMON,
      /`[\s\S]*?(?:(?<!\\)(?:\\\\)*`|$)/,
      /(?<=[=(,:;!&|?[{>] ?|return )\/(?:\\.|\[[^\]\n]{0,200}\]|[^/\\[\n]){1,200}\//,
    ],
  },
  go: { endings: /\.go$/i, literals: [...COMMON, /`[^`]*`?/] },
  rust: {
    endings: /\.rs$/i,
    literals: [/\br(?<tag>#*)"[\s\S]*?(?:"\k<tag>|$)/, LINE_COMMENT, BLOCK_COMMENT, /'\\?.'/, DOUBLE_QUOTED],
  },
};

/** By the file's ending. Undefined for notes, data and other languages. */
export function syntaxOf(name: string): Syntax | undefined {
  return (Object.keys(SYNTAXES) as Syntax[]).find((syntax) => SYNTAXES[syntax].endings.test(name));
}

/** The code alone: a comment becomes a space, a string `""`, and a run of spaces one. C's `#if 0` blocks go too. */
export function codeOf(source: string, syntax: Syntax): string {
  const literal = new RegExp(SYNTAXES[syntax].literals.map((pattern) => pattern.source).join("|"), "g");
  const joined = syntax === "c" ? source.replace(/\\\r?\n/g, "") : source;
  const code = joined.replace(literal, (text) => (/^(#|\/[/*])/.test(text) ? " " : /^\d/.test(text) ? text : '""'));
  return (syntax === "c" ? withoutDisabledBlocks(code) : code).replace(/[^\S\n]+/g, " ");
}

function withoutDisabledBlocks(code: string): string {
  let depth = 0;
  const kept = code.split("\n").filter((line) => {
    const [, directive = "", condition] = /^\s*#\s*(\w+)\s*(.*)/.exec(line) ?? [];
    if (depth === 0) depth = Number(directive === "if" && condition?.trim() === "0");
    else if (directive.startsWith("if")) depth++;
    else if (directive === "endif" || (depth === 1 && directive.startsWith("el"))) depth--;
    return depth === 0;
  });
  return kept.join("\n");
}
