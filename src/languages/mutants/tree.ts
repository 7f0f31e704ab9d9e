import { createRequire } from "node:module";
import type { Node } from "@vscode/tree-sitter-wasm";

/** `grammar` names one of tree-sitter's: "cpp". */
export async function parse(text: string, grammar: string): Promise<Node> {
  // It is CommonJS, whose names `import` cannot see.
  const require = createRequire(import.meta.url);
  const { Language, Parser }: typeof import("@vscode/tree-sitter-wasm") = require("@vscode/tree-sitter-wasm");
  await Parser.init();
  const location = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  const tree = new Parser().setLanguage(await Language.load(location)).parse(text);
  if (!tree) throw new Error(`tree-sitter has no grammar for ${grammar}`);
  return tree.rootNode;
}

/** Its named children, without comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).flatMap((child) => (child && child.type !== "comment" ? [child] : []));
}

export function findAll(root: Node, ...types: string[]): Node[] {
  return root.descendantsOfType(types).filter((node) => node !== null);
}

/** The node itself, or the nearest above it, that passes a test. */
export function closest(node: Node | null, passes: (node: Node) => boolean): Node | undefined {
  for (let at = node; at; at = at.parent) if (passes(at)) return at;
  return undefined;
}

/** Whether a node is the named field of a parent of the given type. */
export function isField(node: Node, parentType: string, field: string): boolean {
  return node.parent?.type === parentType && node.parent.childForFieldName(field)?.id === node.id;
}

/** Its text, in brackets unless it binds tighter than any operator. */
export function operand(node: Node): string {
  return /^[\w.]+(\(\))?$/.test(node.text) || /^(parenthesized|subscript|call)/.test(node.type)
    ? node.text
    : `(${node.text})`;
}
