export type ScriptSyntax = "python" | "javascript";

const LINE_COMMENT = /\/\/.*/;
const BLOCK_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/;
const DOUBLE_QUOTED = /"(?:\\[\s\S]|[^"\\\n]){0,65535}"?/;
const SINGLE_QUOTED = /'(?:\\[\s\S]|[^'\\\n]){0,65535}'?/;
const TRIPLE_QUOTED = /(?<quotes>"""|''')[\s\S]*?(?:(?<!\\)(?:\\\\)*\k<quotes>|$)/;

const SYNTAXES: Record<ScriptSyntax, { endings: RegExp; literals: RegExp[] }> = {
  python: { endings: /\.py[23]?$/i, literals: [/#.*/, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED] },
  javascript: {
    endings: /\.[cm]?[jt]s$/i,
    // A template string, and a regular expression. The latter is recognised only where a division is not possible.
    literals: [
      LINE_COMMENT,
      BLOCK_COMMENT,
      DOUBLE_QUOTED,
      SINGLE_QUOTED,
      /`[\s\S]*?(?:(?<!\\)(?:\\\\)*`|$)/,
      /(?<=[=(,:;!&|?[{>] ?|return )\/(?:\\.|\[[^\]\n]{0,200}\]|[^/\\[\n]){1,200}\//,
    ],
  },
};

/** By the file's ending. Undefined for notes, data and other languages. */
export function syntaxOf(name: string): ScriptSyntax | undefined {
  return (Object.keys(SYNTAXES) as ScriptSyntax[]).find((syntax) => SYNTAXES[syntax].endings.test(name));
}

/** The code alone: a comment becomes a space, a string becomes `""`, and several spaces become one. */
export function codeOf(source: string, syntax: ScriptSyntax): string {
  const literal = new RegExp(SYNTAXES[syntax].literals.map((pattern) => pattern.source).join("|"), "g");
  return source.replace(literal, (text) => (/^(#|\/[/*])/.test(text) ? " " : '""')).replace(/[^\S\n]+/g, " ");
}
