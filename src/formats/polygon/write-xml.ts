import { escapeText } from "../fps/xml.ts";

/** Attributes without a value are left out. `content` is a text, or elements. */
export function tag(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content: string | number | string[] = [],
): string {
  // XML cannot hold most control characters at all.
  const text = (value: string | number): string => escapeText(String(value).replace(/[\p{Cc}\ufffe\uffff]/gu, " "));
  const start =
    name +
    Object.entries(attributes)
      .map(([key, value]) => (value === undefined ? "" : ` ${key}="${text(value)}"`))
      .join("");
  if (!Array.isArray(content)) return `<${start}>${text(content)}</${name}>`;
  return content.length === 0 ? `<${start}/>` : `<${start}>\n${content.join("\n").replace(/^/gm, "  ")}\n</${name}>`;
}
