import { readFileSync } from "node:fs";
import { join } from "node:path";
import TurndownService from "turndown";
import { languageOfText } from "../judges/statement-language.ts";
import type { Item } from "./read.ts";

const SECTIONS: [tag: string, headings: Record<string, string>][] = [
  ["description", {}],
  ["input", { zh: "输入格式", en: "Input" }],
  ["output", { zh: "输出格式", en: "Output" }],
  ["hint", { zh: "提示", en: "Notes" }],
];
/** How HUSTOJ marks a part that is Markdown already. */
const MARKDOWN = /^(?:\[md\]|<(?:span|div) class=["']md["']>)(.*)(?:\[\/md\]|<\/(?:span|div)>)$/s;
const FORMULA = /(\$\$?[^$]+\$\$?)/;

type Picture = { name: string; content: Buffer };

/** The item's HTML as a Markdown statement, with its pictures. */
export function fpsStatement(item: Item): { language: string; text: string; pictures: Picture[] } | undefined {
  const pictures = readPictures(item);
  const converter = markdownConverter();
  const language = languageOfText(item.text("description"));
  const sections = SECTIONS.flatMap(([tag, headings]) => {
    let html = item.text(tag);
    for (const [address, { name }] of pictures) html = html.replaceAll(address, name);
    const text = MARKDOWN.exec(html)?.[1]?.trim() ?? converter.turndown(html);
    return text ? [headings[language] ? `## ${headings[language]}\n\n${text}\n` : `${text}\n`] : [];
  });
  return sections.length > 0 ? { language, text: sections.join("\n"), pictures: [...pictures.values()] } : undefined;
}

/** By the address that the text uses. */
function readPictures({ folder, elements }: Item): Map<string, Picture> {
  const pictures = new Map<string, Picture>();
  for (const [index, { tag, file }] of elements.entries()) {
    const next = elements[index + 1];
    const address = tag === "src" ? folder.peek(file).trim() : "";
    if (!address || next?.tag !== "base64" || pictures.has(address)) continue;
    const ending = /\.(png|jpe?g|gif|svg|webp|bmp)$/i.exec(address)?.[0].toLowerCase() ?? ".png";
    pictures.set(address, {
      name: `picture-${pictures.size + 1}${ending}`,
      content: Buffer.from(readFileSync(join(folder.root, next.file), "latin1"), "base64"),
    });
  }
  return pictures;
}

function markdownConverter(): TurndownService {
  const converter = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", emDelimiter: "*" });
  const escapeText = converter.escape.bind(converter);
  converter.escape = (text) =>
    text
      .split(FORMULA)
      .map((part, index) => (index % 2 === 1 ? part : escapeText(part).replace(/[<$]|\{(?=\{)/g, "\\$&")))
      .join("");
  const rule = (filter: TurndownService.Filter, replacement: TurndownService.ReplacementFunction): unknown =>
    converter.addRule(String(filter), { filter, replacement });
  converter.remove(["script", "style"]);
  // A formula that KaTeX has rendered holds its own source.
  converter.addRule("katex", {
    filter: (node) => node.className === "katex" && Boolean(node.querySelector("annotation")),
    replacement: (_, node) => `$${node.querySelector("annotation")?.textContent?.trim()}$`,
  });
  rule("pre", (_, node) => `\n\n~~~~\n${node.textContent?.trimEnd()}\n~~~~\n\n`);
  // Without these, 10<sup>9</sup> would read as 109.
  rule("sup", (_, node) => script("^", node.textContent));
  rule("sub", (_, node) => script("_", node.textContent));
  rule(["td", "th"], (content) => ` ${content.trim().replace(/\s+/g, " ").replaceAll("|", "\\|")} |`);
  rule("tr", (content) => `|${content}\n`);
  rule("table", (content) => {
    const [head = "", ...rows] = content.split("\n").filter((row) => row.startsWith("|"));
    return `\n\n${[head, head.replace(/(?:\\\||[^|])+/g, "---"), ...rows].join("\n")}\n\n`;
  });
  return converter;
}

function script(sign: string, text: string | null): string {
  return text?.trim() ? `\${}${sign}{${text.trim().replace(/[\\{}$%#&_^]/g, "")}}$` : "";
}
