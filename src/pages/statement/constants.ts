import { closest } from "fastest-levenshtein";
import type { ConstantValues } from "../../model/problem.ts";
import { DIRECTIVE, parse } from "./syntax.ts";

const PLACEHOLDER = /(?<!\\)\{\{ *([A-Za-z_]\w*(?:\.\w+)?|[\p{L}\p{N}_-]{1,100}\.[A-Za-z_]\w*(?:\.value)?) *\}\}/gu;
/** How many characters on each side of a placeholder decide its form. */
const CONTEXT = 24;

/** Fills in every `{{name}}`, in the form that suits its place. Line numbers stay as they are. */
export function fillConstants(
  source: string,
  constants: ConstantValues,
  onUnknown: (message: string, line: number) => void,
): string {
  const places = findPlaces(source);
  let line = 1;
  let counted = 0;
  return source.replace(PLACEHOLDER, (placeholder, name: string, offset: number) => {
    line += source.slice(counted, offset).split("\n").length - 1;
    counted = offset;
    const place = places.get(offset);
    const key = [name, name.replace(/\.value$/, "")].find((candidate) => Object.hasOwn(constants, candidate));
    if (key === undefined) {
      // Code has double braces of its own: int a[1][1] = {{x}};
      if (place !== "code" && !DIRECTIVE.test(placeholder)) onUnknown(describeUnknown(name, constants), line);
      return placeholder;
    }
    const value = String(constants[key]).replaceAll("\n", " ");
    if (place !== "maths" || /^\d$/.test(value)) return value;
    const before = source.slice(Math.max(0, offset - CONTEXT), offset);
    const after = source.slice(offset + placeholder.length, offset + placeholder.length + CONTEXT);
    // Without braces, only the first digit of 2^{{k}} would be raised.
    return `{${!name.endsWith(".value") && standsAlone(before, value, after) ? readable(value) : value}}`;
  });
}

/** A large integer as setters write it in TeX: 10^{9}, 2 \times 10^{5}, 10^{9} + 7, 998\,244\,353. */
export function readable(value: string): string {
  if (!/^-?[1-9]\d{4,}$/.test(value)) return value;
  const [, sign, lead, zeros = ""] = /^(-?)([1-9])(0{5,})$/.exec(value) ?? [];
  if (lead) return `${sign}${lead === "1" ? "" : `${lead} \\times `}10^{${zeros.length}}`;
  if (/^10{5,}[1-9]$/.test(value)) return `10^{${value.length - 1}} + ${value.at(-1)}`;
  return value.replace(/\B(?=(\d{3})+$)/g, "\\,");
}

/** Whether the readable form keeps its value between these neighbours. After `3 \cdot`, 10^9 + 7 would not. */
function standsAlone(before: string, value: string, after: string): boolean {
  const opening = /(?:[$=<>([{,^]|\\(?:[lgn]e[a-z]*|[lg]t|[bp]?mod))\s*(-?)\s*$/.exec(before);
  const closing = /^\s*(?:[$=<>)\]},.+-]|\\(?:[lgn]e(?!ft)|[lg]t|right|quad|\}))/.test(after);
  return opening !== null && closing && (opening[1] === "" || value.endsWith("0"));
}

/** Finds out whether each placeholder is in text, code or maths, by parsing a copy that has offsets in their place. */
function findPlaces(source: string): Map<number, "code" | "maths"> {
  const marked = source.replace(PLACEHOLDER, (_placeholder, _name, offset) => `\ue000${offset}\ue001`);
  const places = new Map<number, "code" | "maths">();
  for (const { type, content } of parse(marked).all) {
    if (!["maths", "fence", "code_block", "code_inline"].includes(type)) continue;
    for (const [, offset] of content.matchAll(/\ue000(\d+)\ue001/g)) {
      places.set(Number(offset), type === "maths" ? "maths" : "code");
    }
  }
  return places;
}

function describeUnknown(name: string, constants: ConstantValues): string {
  const known = Object.keys(constants).filter((key) => name.includes(".") || !key.includes("."));
  const hint = known.length > 0 ? `the nearest is {{${closest(name, known)}}}` : "problem.yaml has no constants";
  return `unknown constant {{${name}}}: ${hint}`;
}
