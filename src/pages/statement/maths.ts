import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import katex from "katex";
import type { Token } from "markdown-it";

type Formula = Pick<Token, "content" | "markup">;

/** Throws on a bad formula. "mathml" needs no style sheet; "htmlAndMathml" needs `mathsCss`. */
export function renderFormula(token: Formula, output: "mathml" | "htmlAndMathml"): string {
  return katex.renderToString(token.content, {
    displayMode: token.markup === "$$",
    output,
    strict: "ignore",
    maxSize: 100,
    // KaTeX's own versions of these write to the console.
    macros: { "\\message": "", "\\errmessage": "", "\\show": "" },
  });
}

export function formulaFault(token: Formula): string | undefined {
  try {
    renderFormula(token, "mathml");
    return undefined;
  } catch (cause) {
    // A formula nested too deeply overflows the stack, so not every failure is a ParseError.
    const { rawMessage, message } = cause as Error & { rawMessage?: string };
    return `${rawMessage ?? message}, in ${token.markup}${token.content.trim().slice(0, 80)}${token.markup}`;
  }
}

/** KaTeX's style sheet with the fonts that `markup` uses inlined, and the others dropped. Empty without maths. */
export function mathsCss(markup: string): string {
  const used = new Set([...markup.matchAll(/ class="([^"]*)"/g)].flatMap(([, names = ""]) => names.split(" ")));
  if (!used.has("katex")) return "";
  const read = (path: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(`katex/dist/${path}`));
  const css = read("katex.min.css").toString();

  const families = new Set<string>();
  for (const [, selectors = "", family = ""] of css.matchAll(/\}([^{}@]+)\{font[^}]*?(KaTeX_\w+)/g)) {
    const classLists = selectors.split(",").map((selector) => selector.match(/(?<=\.)[\w-]+/g) ?? []);
    if (classLists.some((names) => names.every((name) => used.has(name)))) families.add(family);
  }
  const classes = [...used].join(" ");
  const isNeeded = (family: string, face: string): boolean =>
    families.has(family) &&
    (!face.includes("Bold") || /bold|bf\b/.test(classes)) &&
    (!face.includes("Italic") || family === "KaTeX_Math" || /(math|text|sf)it/.test(classes));

  return css.replace(
    /(@font-face\{[^}]*?src:)url\((fonts\/(\w+)-(\w+)\.woff2)\)[^}]*\}/g,
    (_, rule, path, family, face) =>
      isNeeded(family, face) ? `${rule}url(data:font/woff2;base64,${read(path).toString("base64")})}` : "",
  );
}
