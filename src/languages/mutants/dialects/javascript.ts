import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "../dialect.ts";
import { type Mutant, replace, rewrite } from "../mutant.ts";
import { operand, partsOf } from "../tree.ts";

const NARROWER: Record<string, string> = {
  Float64Array: "Int32Array",
  Int32Array: "Int16Array",
  Uint32Array: "Uint16Array",
};

/** TypeScript and JavaScript. */
export const javascriptFamily: Dialect = {
  grammar: "typescript",
  isInert: ({ type }) => /_type$|^type_|^(import_statement|interface_declaration|enum_declaration)$/.test(type),
  functionName: (node) => (node.type === "function_declaration" ? node.childForFieldName("name")?.text : undefined),
  emptyStatement: "{}",
  siblings,
  operators: () => [changeArray, overflow],
};

function siblings(node: Node): Node[] {
  if (!/^(array_pattern|formal_parameters|lexical_declaration|variable_declaration)$/.test(node.type)) return [];
  const parts = partsOf(node);
  const typeOf = (part: Node | undefined): string | undefined => part?.childForFieldName("type")?.text;
  return parts
    .filter((part) => typeOf(part) === typeOf(parts[0]))
    .map((part) => part.childForFieldName("pattern") ?? part.childForFieldName("name") ?? part)
    .filter(({ type }) => type === "identifier");
}

function changeArray(node: Node): Mutant[] {
  const type = node.childForFieldName("constructor") ?? node.childForFieldName("function");
  const [size, ...others] = partsOf(node.childForFieldName("arguments"));
  if (!type || !/^\w*Array$/.test(type.text) || !size || others.length > 0) return [];
  const narrower = NARROWER[type.text];
  return [
    rewrite("smaller array", node, [size, `${operand(size)} >> 1`]),
    ...(narrower ? [rewrite("narrower type", node, [type, narrower])] : []),
  ];
}

/** A sum that wraps at 32 bits, as it would in most other languages. */
function overflow(node: Node): Mutant[] {
  const [total, addend] = partsOf(node);
  if (node.type !== "augmented_assignment_expression" || node.child(1)?.type !== "+=" || !total || !addend) return [];
  return [replace("narrower type", node, `${total.text} = (${total.text} + ${operand(addend)}) | 0`)];
}
