import { XMLParser, XMLValidator } from "fast-xml-parser";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Element } from "./element.ts";

/** The parser's ordered form: `{ TAG: children, ":@": attributes }` or `{ "#text": text }`. */
type XmlNode = Record<string, unknown>;

export function parseXml(text: string, file: string): { root?: Element; diagnostics: Diagnostic[] } {
  const refuse = (message: string, line?: number): { diagnostics: Diagnostic[] } => ({
    diagnostics: [error("xml-syntax", `not valid XML: ${message}`, { file, line })],
  });
  if (text.includes("<!DOCTYPE")) return refuse("a DOCTYPE is not allowed");
  const validity = XMLValidator.validate(text);
  if (validity !== true) return refuse(validity.err.msg.slice(0, 200), validity.err.line);
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    htmlEntities: true,
  });
  try {
    return { root: toElement("", { "": parser.parse(text) }), diagnostics: [] };
  } catch (cause) {
    return refuse((cause as Error).message);
  }
}

function toElement(tag: string, parsed: XmlNode): Element {
  const content = parsed[tag] as XmlNode[];
  const children = content.flatMap((child) =>
    Object.keys(child).flatMap((key) => (key === ":@" || key === "#text" ? [] : toElement(key, child))),
  );
  const text = content.map((child) => child["#text"] ?? "").join("");
  return { tag, attributes: (parsed[":@"] ?? {}) as Element["attributes"], text, children };
}
