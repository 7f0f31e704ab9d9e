import querystring from "node:querystring";
import type { Statement } from "./read.ts";

/** The source with its constants, listings and subtasks filled in, and unless `keepsSamples`, without the directives that place samples. */
export function plainMarkdown({ source, tokens, expansions, pictures }: Statement, keepsSamples = false): string {
  let renamed = source;
  for (const [address, { name }] of pictures) {
    if (!address.includes("../")) continue;
    for (const written of [address, querystring.unescape(address)])
      renamed = renamed.replaceAll(written, () => encodeURI(name));
  }

  const lines = renamed.split("\n");
  for (const token of tokens) {
    if (token.type !== "directive" || !token.map || (keepsSamples && token.info.includes("sample"))) continue;
    const [index] = token.map;
    // Inside a list or a quotation, every line of the expansion keeps the directive's margin.
    const [opening = ""] = (lines[index] ?? "").split("{{");
    const margin = opening.replace(/[^>\s]/g, " ");
    lines[index] = opening + (expansions.get(token) ?? "").replaceAll("\n", `\n${margin}`);
  }
  return `${lines.join("\n").trimEnd()}\n`;
}
