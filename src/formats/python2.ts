import { codeOf } from "./source-code.ts";

const OLD_SYNTAX =
  /(?:^|[:;])[ \t]{0,200}(?:print[ \t]+(?!(?:if|else|for|and|or|is|in)\b)[\w"'`[>-]|print["']|except[ \t]+[\w.]+[ \t]*,[ \t]*\w+[ \t]*:)|\b\d+L\b/m;
const OLD_NAMES = ["raw_input", "xrange"];
/** A program written for both versions checks which version runs it, or tries the old name first. */
const PORTABLE = /\b(?:version_info|NameError|six)\b|\btry:\s{0,200}\w+ ?= ?(?:raw_input|xrange)\b/;

/** Old packages hold Python 2 under the ending .py. The `#!` line may state the version; otherwise the code shows it. */
export function python2Sign(source: string): "stated" | "code" | undefined {
  const version = /^\uFEFF?#!.{0,200}?(?:python|pypy)([23])/.exec(source)?.[1];
  if (version) return version === "2" ? "stated" : undefined;
  const code = codeOf(source, "python");
  const uses = (name: string): boolean =>
    new RegExp(`(?<![\\w.])${name}\\b`).test(code) &&
    !new RegExp(`\\b${name} ?(?:=|in\\b)|\\b(?:def|import|as) [^:\\n]{0,200}\\b${name}\\b`).test(code);
  return OLD_SYNTAX.test(code) || (!PORTABLE.test(code) && OLD_NAMES.some(uses)) ? "code" : undefined;
}
