import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "../dialect.ts";
import { type Mutant, replace, rewrite } from "../mutant.ts";
import { operand, partsOf } from "../tree.ts";

export const python: Dialect = {
  grammar: "python",
  isInert: ({ type, text }) => /^(type|assert_statement|import_\w+)$/.test(type) || /^__name__\s*==\s*\S+$/.test(text),
  functionName: (node) => (node.type === "function_definition" ? node.childForFieldName("name")?.text : undefined),
  emptyStatement: "pass",
  siblings: (node) =>
    /^(pattern_list|tuple_pattern|parameters)$/.test(node.type)
      ? partsOf(node)
          .map((part) => (part.type === "typed_parameter" ? (part.firstNamedChild ?? part) : part))
          .filter(({ type, text }) => type === "identifier" && !/^(self|_)$/.test(text))
      : [],
  operators: () => [nudgeRange, changeBinary],
};

function nudgeRange(node: Node): Mutant[] {
  if (node.type !== "call" || node.childForFieldName("function")?.text !== "range") return [];
  const [first, second] = partsOf(node.childForFieldName("arguments"));
  const end = second ?? first;
  if (!end) return [];
  const ends = [`${operand(end)} - 1`, `${operand(end)} + 1`, ...(second ? [] : [`1, ${end.text}`])];
  return ends.map((text) => rewrite("off by one", node, [end, text]));
}

/** A list of half the length, or a division that passes through a float. */
function changeBinary(node: Node): Mutant[] {
  const [left, right] = partsOf(node);
  const sign = node.type === "binary_operator" ? node.childForFieldName("operator")?.type : undefined;
  if (!left || !right) return [];
  if (sign === "//") return [replace("narrower type", node, `int(${left.text} / ${right.text})`)];
  if (sign !== "*" || left.type !== "list") return [];
  return [rewrite("smaller array", node, [right, `(${operand(right)} // 2)`])];
}
