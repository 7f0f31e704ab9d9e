import { extname } from "node:path";

/** In each pattern, the first group is what stays. A note that never ends runs to the end of the file. */
const XML_NOTES = /(<!\[CDATA\[.*?(?:\]\]>|$))|<!--.*?(?:-->|$)|<metadata\b[^<>]*(?<!\/)>.*?(?:<\/metadata>|$)/gs;
const TEX_NOTES = new RegExp(
  [
    /(\\begin\{(verbatim|Verbatim|lstlisting|minted|alltt)\*?\}.*?(?:\\end\{\2|$)|\\(?:verb\*?|lstinline)([^\w\s[{])[^\n]*?\3|\\(?:url|href)\{[^{}\n]*\}|%% *plainproblemname:[^\n]*|\\[\\%])/,
    /\\begin\{comment\}.*?(?:\\end\{comment\}|$)/,
    // Only where no other condition or \else comes before its end.
    /\\iffalse\b(?:(?!\\if|\\else\b).)*?\\fi\b/,
    /(%)[^\r\n]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gs",
);

/** An SVG, HTML or LaTeX file without its comments. Any other file is given back as it is. */
export function withoutFileNotes(name: string, bytes: Buffer): Buffer {
  const ending = extname(name).toLowerCase();
  if (![".svg", ".html", ".tex"].includes(ending)) return bytes;
  // Latin-1 keeps every byte of any encoding that extends ASCII.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "latin1";
  const text = bytes.toString(encoding);
  // TeX's % itself stays, since it swallows the line's end.
  return Buffer.from(ending === ".tex" ? text.replace(TEX_NOTES, "$1$4") : text.replace(XML_NOTES, "$1"), encoding);
}
