import type { Node } from "@vscode/tree-sitter-wasm";
import { type Mutant, type Operator, replace, rewrite } from "./mutant.ts";
import { closest, isField, operand, partsOf } from "./tree.ts";

// The three grammars name their nodes much alike, so these operators serve every language.

const BINARY = /^(binary_expression|binary_operator|boolean_operator|comparison_operator)$/;
const COMPARISONS: Record<string, string> = {
  "<": "<=",
  "<=": "<",
  ">": ">=",
  ">=": ">",
  "==": "!=",
  "!=": "==",
  "===": "!==",
  "!==": "===",
};
const ARITHMETIC: Record<string, string> = { "+": "-", "-": "+", "+=": "=", "-=": "+=", "*=": "=", "|=": "=" };
const OPPOSITES: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };

/** Larger literals are usually a modulus or an infinity, where off-by-one mistakes are unlikely. */
const LARGEST_NUDGED = 1000;
/** A longer list of literals is a table, and its entries would outnumber all other mutants. */
const LONGEST_NUDGED_LIST = 16;

export function commonOperators(emptyStatement: string): Operator[] {
  return [
    changeOperator,
    stopEarly,
    dropOperand,
    nudgeLiteral,
    flipExtreme,
    (node) => dropStatement(node, emptyStatement),
  ];
}

function changeOperator(node: Node): Mutant[] {
  if (!BINARY.test(node.type) && !/assignment/.test(node.type)) return [];
  return node.children.flatMap((sign) => {
    if (!sign || sign.isNamed) return [];
    const [comparison, arithmetic] = [COMPARISONS[sign.type], ARITHMETIC[sign.type]];
    if (comparison) return rewrite("comparison", node, [sign, comparison]);
    return arithmetic ? rewrite("arithmetic", node, [sign, arithmetic]) : [];
  });
}

/** A loop that misses its last round. */
function stopEarly(node: Node): Mutant[] {
  const bound = node.childForFieldName("right");
  if (!bound || !isField(node, "for_statement", "condition") || node.child(1)?.type !== "<") return [];
  return [rewrite("off by one", node, [bound, `${operand(bound)} - 1`])];
}

/** Half of a condition, or a remainder, is forgotten. */
function dropOperand(node: Node): Mutant[] {
  const [left, right] = partsOf(node);
  const sign = BINARY.test(node.type) ? (node.childForFieldName("operator")?.type ?? "") : "";
  if (!left || !right) return [];
  if (sign === "%") return [replace("arithmetic", node, left.text)];
  if (!["&&", "||", "and", "or"].includes(sign)) return [];
  return [left, right].map((kept) => replace("dropped condition", node, kept.text));
}

function nudgeLiteral(node: Node): Mutant[] {
  const opposite = /^(true|false)$/.test(node.type) && OPPOSITES[node.text];
  if (opposite) return [replace("comparison", node, opposite)];
  if (!/^(number|number_literal|integer)$/.test(node.type)) return [];
  const [, digits, suffix] = /^(-?(?:0|[1-9]\d*))(n|u?l*)$/i.exec(node.text) ?? [];
  const value = Number(digits);
  const list = closest(node, ({ type }) => /^(initializer_list|array|list|tuple)$/.test(type));
  if (!(Math.abs(value) <= LARGEST_NUDGED) || (list?.namedChildCount ?? 0) > LONGEST_NUDGED_LIST) return [];
  const nudged = value === 0 ? [1] : [value - 1, value + 1];
  return nudged.map((other) => replace("off by one", node, `${other}${suffix}`));
}

function flipExtreme(node: Node): Mutant[] {
  const callee = /^call/.test(node.type) ? node.childForFieldName("function") : null;
  if (!callee || !/^(std::|Math\.)?(min|max)$/.test(callee.text)) return [];
  const flipped = callee.text.replace(/m..$/, (name) => (name === "min" ? "max" : "min"));
  return [rewrite("comparison", node, [callee, flipped])];
}

function dropStatement(node: Node, emptyStatement: string): Mutant[] {
  const droppable =
    /^(break|continue)_statement$/.test(node.type) ||
    (node.type === "return_statement" && isEarlyExit(node)) ||
    (node.type === "expression_statement" && node.namedChildCount > 0);
  return droppable ? [replace("dropped statement", node, emptyStatement)] : [];
}

/** Whether the statement is in an `if` with no `else`. Only then does other code run if it is dropped. */
function isEarlyExit(statement: Node): boolean {
  const owner = closest(statement.parent, ({ type }) => !/^(compound_statement|statement_block|block)$/.test(type));
  return owner?.type === "if_statement" && !owner.childForFieldName("alternative");
}
