import { createRequire } from "node:module";
import type { Node as ParsedNode } from "@unified-latex/unified-latex-types";

export interface LatexOrigin {
  file: string;
  line: number;
}

/** LaTeX without its comments. `text` is a word or sign, the name of a command or environment, or code. */
export interface TexNode extends LatexOrigin {
  type: "text" | "space" | "paragraph" | "command" | "group" | "environment" | "maths" | "display" | "code" | "listing";
  text: string;
  children: TexNode[];
}

/** The statement is broken or passes a limit, so none of it is converted. */
export class UnreadableLatex extends Error {
  constructor(
    message: string,
    readonly place: Partial<LatexOrigin>,
  ) {
    super(message);
  }
}

export const MOST_NESTED = 64;

export function parseLatex(source: string, file: string): TexNode[] {
  checkNesting(source, file);
  // Loaded here, since most packages have no LaTeX.
  const { LatexPegParser } = createRequire(import.meta.url)("@unified-latex/unified-latex-util-pegjs");
  // The parser would take the % of an address for a comment.
  const escaped = source.replace(/\\(?:url|href)\{[^{}\s]*\}/g, (link) => link.replace(/(?<!\\)%/g, "\\%"));
  try {
    return simplify(LatexPegParser.parse(escaped).content, { file, line: 1 });
  } catch (cause) {
    if (cause instanceof RangeError) throw new UnreadableLatex("nests too deeply", { file });
    const { location } = cause as { location?: { start: { line: number } } };
    if (!location) throw cause;
    throw new UnreadableLatex("cannot be read as LaTeX; look for a } with no {", { file, line: location.start.line });
  }
}

/** The parser reads all the rest of the text again for each thing that is left open. */
function checkNesting(source: string, file: string): void {
  let depth = 0;
  for (const { 1: opening, 2: closing, index } of source.matchAll(/(\{|\\begin\b|\\[[(])|(\}|\\end\b|\\[\])])|\\./g)) {
    if (opening) depth++;
    if (closing && depth > 0) depth--;
    if (depth <= MOST_NESTED) continue;
    const line = source.slice(0, index).split("\n").length;
    throw new UnreadableLatex(`nests more than ${MOST_NESTED} deep`, { file, line });
  }
}

function simplify(content: ParsedNode[] | ParsedNode, outer: LatexOrigin): TexNode[] {
  return [content].flat().flatMap((node) => {
    const place = { file: outer.file, line: node.position?.start.line ?? outer.line };
    const make = (type: TexNode["type"], text = "", children: ParsedNode[] = []): TexNode[] => [
      { ...place, type, text, children: simplify(children, place) },
    ];
    switch (node.type) {
      case "string":
        return make("text", node.content);
      case "whitespace":
        return make("space");
      case "parbreak":
        return make("paragraph");
      case "comment":
        return node.leadingWhitespace && node.sameline ? make("space") : [];
      case "macro":
        return make(node.escapeToken === "" ? "text" : "command", node.content);
      case "group":
        return make("group", "", node.content);
      case "inlinemath":
        return make("maths", "", node.content);
      case "displaymath":
        return make("display", "", node.content);
      case "environment":
      case "mathenv":
        return make("environment", typeof node.env === "string" ? node.env : nameOf(node.env), node.content);
      case "verb":
        return make("code", node.content);
      case "verbatim":
        if (node.env === "comment" || node.env.startsWith("filecontents")) return [];
        return make("listing", node.content);
      default:
        return [];
    }
  });
}

/** The parser gives the name of a maths environment as a node. */
function nameOf(node: { content: string }): string {
  return node.content;
}

export function isText(node: TexNode | undefined, text: string): boolean {
  return node?.type === "text" && node.text === text;
}

export function isCommand(node: TexNode | undefined, ...names: string[]): boolean {
  return node?.type === "command" && names.includes(node.text);
}

/** An argument that is a name, a path or a number. */
export function plainText(nodes: TexNode[] = []): string {
  return nodes.map((node) => (node.type === "space" ? " " : node.text + plainText(node.children))).join("");
}

/** The parts between the nodes that `isSeparator` picks. */
export function splitAt(nodes: TexNode[], isSeparator: (node: TexNode) => boolean): TexNode[][] {
  const parts: TexNode[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}
