export interface Token {
  kind: "word" | "literal" | "sign" | "directive";
  text: string;
  line: number;
}

export type Syntax = "c" | "python" | "pascal";

/** C's comments and literals serve for Java, Go, Rust, JavaScript and the like. */
export function syntaxOf(language: string): Syntax {
  if (/^py/.test(language)) return "python";
  return language === "pascal" ? "pascal" : "c";
}

// An unclosed comment or string runs to the end, so that no text is scanned twice.
const PATTERNS = {
  c: {
    comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
    directive: /#(?:\\\r?\n|\/\*[\s\S]*?(?:\*\/|$)|.)*/,
    string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){0,80}'|`[^`]*`?/,
  },
  python: {
    comment: /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)/,
    directive: /(?!)/,
    string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  },
  pascal: {
    comment: /\/\/.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|$)/,
    directive: /(?!)/,
    string: /'[^'\n]*'?/,
  },
};
const NUMBER = /\.?\d(?:[eE][+-]\d|\.(?!\.)|'\d|\w)*/;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/u;
const SIGN = /\+\+|--|&&|\|\||<<|>>|->|::|<>|[-+*/%&|^<>=!:]=|[^\s\\]/;

/** The tokens of a source, without comments. Any text is accepted. */
export function tokenize(text: string, syntax: Syntax): Token[] {
  const { comment, directive, string } = PATTERNS[syntax];
  const groups = [/\n/, comment, directive, string, NUMBER, WORD, SIGN];
  const pattern = groups.map((group) => `(${group.source})`).join("|");
  const source = syntax === "pascal" ? text.toLowerCase() : text;
  const tokens: Token[] = [];
  let line = 1;
  const add = (kind: Token["kind"], text: string) => tokens.push({ kind, text, line });
  for (const match of source.matchAll(new RegExp(pattern, "gu"))) {
    const [whole, newline, comment, directive, string, number, word, sign] = match;
    if (newline && syntax === "python") add("sign", ";");
    else if (directive) add("directive", directive);
    else if (string) add("literal", `"${string.slice(1, -1)}"`);
    else if (number) add("literal", numberValue(number));
    else if (word) add("word", word);
    else if (sign) add("sign", sign);
    if (newline || comment || directive || string) line += whole.split("\n").length - 1;
  }
  return tokens;
}

/** One spelling for `1000`, `1e3`, `0x3E8` and `1'000LL`. */
function numberValue(text: string): string {
  const digits = text.replace(/['_]/g, "").replace(/[uUlLn]{1,3}$/, "");
  const value = Number(digits.replace(/^0(?=[0-7]+$)/, "0o"));
  return String(Number.isNaN(value) ? Number.parseFloat(digits) : value);
}

/** For each opening bracket, the index of the one that closes it. */
export function closingBrackets(tokens: Token[]): Map<number, number> {
  const closing = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ text }, index) => {
    if ("([{".includes(text)) open.push(index);
    else if (")]}".includes(text)) closing.set(open.pop() ?? -1, index);
  });
  return closing;
}
