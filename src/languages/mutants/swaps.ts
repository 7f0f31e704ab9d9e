import type { Node } from "@vscode/tree-sitter-wasm";
import { type Mutant, type Operator, replace, rewrite } from "./mutant.ts";
import { closest, isField, partsOf } from "./tree.ts";

const SCOPE =
  /^(compound_statement|statement_block|for_\w+|function_\w+n|method_definition|arrow_function|lambda\w*|translation_unit|program|module)$/;
const ARGUMENTS = /^(argument_list|arguments)$/;
/** Parents in which any variable could stand. */
const USES = /^(binary_\w+|comparison_operator|subscript_argument_list|argument_list|arguments|return_statement)$/;

interface Pair {
  name: string;
  partner: string;
  /** The part of the text in which both exist. */
  from: number;
  to: number;
}

/** Mixes up variables that were declared side by side, as n and m or u and v are, and those of nested loops. */
export function swapOperator(nodes: Node[], siblings: (node: Node) => Node[]): Operator {
  const pairs = nodes.flatMap((node) => [...pairUp(node, siblings(node)), ...pairLoops(node)]);
  const partnerOf = ({ type, text, startIndex }: Node): string | undefined =>
    type === "identifier"
      ? pairs.findLast(({ name, from, to }) => name === text && from <= startIndex && startIndex < to)?.partner
      : undefined;
  return (node): Mutant[] => {
    const partner = partnerOf(node);
    if (partner) return isUse(node) ? [replace("swapped variables", node, partner)] : [];
    const list = node.childForFieldName("arguments");
    const given = list && ARGUMENTS.test(list.type) ? partsOf(list) : [];
    return given.flatMap((first, place) => {
      const second = given[place + 1];
      const swappable = second && partnerOf(first) === second.text;
      return swappable ? rewrite("swapped variables", node, [first, second.text], [second, first.text]) : [];
    });
  };
}

/** The first with the second, the third with the fourth, and one left over with the one before it. */
function pairUp(declaration: Node, names: Node[]): Pair[] {
  if (names.length < 2) return [];
  const scope = closest(declaration, ({ type }) => SCOPE.test(type));
  return names.map(({ text }, place) => ({
    name: text,
    partner: ((names[place ^ 1] ?? names[place - 1]) as Node).text,
    from: declaration.endIndex,
    to: scope?.endIndex ?? 0,
  }));
}

function pairLoops(loop: Node): Pair[] {
  const inner = counterOf(loop);
  const outer = inner && counterOf(closest(loop.parent, (node) => counterOf(node) !== undefined));
  const body = loop.childForFieldName("body");
  if (!inner || !outer || !body || inner === outer) return [];
  const range = { from: body.startIndex, to: body.endIndex };
  return [
    { name: inner, partner: outer, ...range },
    { name: outer, partner: inner, ...range },
  ];
}

function counterOf(node: Node | undefined): string | undefined {
  if (node?.type !== "for_statement") return undefined;
  const [, declared, ranged] = /^for\s*(?:\(\s*(?:int|let|var)\s+(\w+)\s*=|(\w+) in range\b)/.exec(node.text) ?? [];
  return declared ?? ranged;
}

function isUse(node: Node): boolean {
  return (
    USES.test(node.parent?.type ?? "") ||
    isField(node, "subscript_expression", "index") ||
    isField(node, "subscript", "subscript") ||
    isField(node, "assignment_expression", "right") ||
    isField(node, "assignment", "right")
  );
}
