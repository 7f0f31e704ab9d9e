import { type Alias, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, type YAMLError } from "yaml";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import { MAX_CONFIG_BYTES, MAX_YAML_DEPTH, MAX_YAML_VALUES } from "../limits.ts";
import { composeWithinLimits, TOO_DEEP, TOO_MANY } from "./compose.ts";
import { type KeyPath, type Lines, placeOf } from "./places.ts";

export interface ParsedYaml {
  /** Every scalar is the text that was typed, so `007` and `1.50` survive. A key with no value is left out. */
  data: unknown;
  /** In the order of the file, which an object does not keep for keys such as `1`. */
  lines: Lines;
  /** The places of the scalars that stand in quotes. */
  quoted: Set<string>;
  diagnostics: Diagnostic[];
}

/** A limit is needed, because every value's place is stored, and a place holds all the keys above the value. */
const LONGEST_PLACE = 1000;
const QUOTE_HINT = "put quotes around text that holds {{…}}";

export function parseYaml(text: string, file: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const parsed: ParsedYaml = { data: undefined, lines: {}, quoted: new Set(), diagnostics: [] };
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const fail = (code: string, message: string, line: number): undefined => {
    if (parsed.diagnostics.length === 0) parsed.diagnostics.push(error(code, message, { file, line }));
  };
  const anchors = new Map<string, Node>();
  const aliased = new Map<Alias, Node | undefined>();
  let [values, characters] = [0, 0];

  function convert(node: Node | null, path: KeyPath): unknown {
    if (!node || parsed.diagnostics.length > 0) return undefined;
    const line = lineAt(node.range?.[0]);
    if (path.length > MAX_YAML_DEPTH) return fail("too-large", TOO_DEEP, line);
    values++;
    if (values > MAX_YAML_VALUES || characters > 4 * MAX_CONFIG_BYTES) return fail("too-large", TOO_MANY, line);
    if (isAlias(node)) {
      if (!aliased.has(node)) aliased.set(node, anchors.get(node.source));
      const target = aliased.get(node);
      if (target) return convert(target, path);
      return fail(
        "yaml-syntax",
        `*${node.source.slice(0, 80)} names no anchor; put quotes around text that starts with *`,
        line,
      );
    }
    if (node.anchor) anchors.set(node.anchor, node);
    if (isSeq<Node>(node)) return node.items.map((item, index) => convertAt(item, item, [...path, index]));
    if (isMap<Node, Node | null>(node)) {
      const own = new Map<string, unknown>();
      const merged: unknown[] = [];
      for (const { key, value } of node.items) {
        if (!isScalar(key)) return fail("yaml-syntax", `a key must be plain text; ${QUOTE_HINT}`, line);
        const name = String(key.value);
        if (own.has(name)) return fail("duplicate-key", `the key ${name} stands twice`, lineAt(key.range?.[0]));
        if (name === "<<") merged.push(convert(value, [...path, name]));
        else own.set(name, convertAt(key, value, [...path, name]));
      }
      const bases = merged.flat().filter((base) => base !== undefined);
      if (!bases.every(isMapping)) return fail("yaml-syntax", "<< takes keys and values, or a list of such", line);
      const given = [...own].filter(([, value]) => value !== undefined);
      return Object.fromEntries([...bases.reverse().flatMap(Object.entries), ...given]);
    }
    if (!isScalar(node)) return undefined;
    const scalar = String(node.value ?? "");
    characters += scalar.length;
    if (node.type !== "PLAIN") parsed.quoted.add(placeOf(path));
    return node.type === "PLAIN" && ["", "~", "null"].includes(scalar) ? undefined : scalar;
  }

  function convertAt(start: Node, node: Node | null, path: KeyPath): unknown {
    if (parsed.diagnostics.length > 0) return undefined;
    const [place, line] = [placeOf(path), lineAt(start.range?.[0])];
    if (place.length > LONGEST_PLACE) {
      return fail("too-large", `a key, with those above it, is longer than ${LONGEST_PLACE} characters`, line);
    }
    parsed.lines[place] = line;
    return convert(node, path);
  }

  const documents = composeWithinLimits(text, lineCounter);
  const [document, second] = Array.isArray(documents) ? documents : [];
  const [fault] = document?.errors ?? [];
  if (!Array.isArray(documents)) fail("too-large", documents.excess, lineAt(documents.offset));
  else if (fault) fail("yaml-syntax", explain(fault, text), lineAt(fault.pos[0]));
  else if (second) fail("yaml-syntax", "a second document starts here; remove the ---", lineAt(second.range[0]));
  else parsed.data = convert(document?.contents ?? null, []) ?? {};
  return parsed;
}

function isMapping(value: unknown): value is object {
  return typeof value === "object" && !Array.isArray(value);
}

function explain(fault: YAMLError, text: string): string {
  if (fault.code === "TAB_AS_INDENT") return "the line is indented with a tab; YAML needs spaces";
  const around = text.slice(Math.max(0, fault.pos[0] - 2), fault.pos[0] + 2);
  return `not valid YAML: ${fault.message.slice(0, 200)}${around.includes("{{") ? `; ${QUOTE_HINT}` : ""}`;
}
