import type { Node } from "@vscode/tree-sitter-wasm";
import { type Mutant, type Operator, replace, rewrite } from "./mutant.ts";
import { operand, partsOf } from "./tree.ts";

/** More mistakes in C and C++. They are too many to compile one by one, so they only steer a search. */
export const finerOperators: Operator[] = [dropCall, fixCondition, blurComparison, roundUp, spoilProduct];

/** The mistake of forgetting one case of `min` or `max`, or a sign. */
function dropCall(node: Node): Mutant[] {
  const callee = node.type === "call_expression" ? (node.childForFieldName("function")?.text ?? "") : "";
  if (!/^(std::)?(min|max|(f|l|ll)?abs)$/.test(callee)) return [];
  const given = partsOf(node.childForFieldName("arguments"));
  const [list] = given;
  if (list?.type !== "initializer_list") return given.map(({ text }) => replace("arithmetic", node, text));
  const cases = partsOf(list);
  return cases.map((lost, place) => rewrite("arithmetic", node, [lost, cases.at(place - 1)?.text ?? lost.text]));
}

/** The mistake of not handling a special case: its condition becomes a constant. */
function fixCondition(node: Node): Mutant[] {
  const { parent } = node;
  const isOfIf = parent?.type === "condition_clause" && parent.parent?.type === "if_statement";
  const isOfChoice = parent?.type === "conditional_expression" && parent.firstNamedChild?.id === node.id;
  // A loop macro is read as an `if` with commas.
  if ((!isOfIf && !isOfChoice) || node.type === "comma_expression") return [];
  return ["0", "1"].map((truth) => replace("dropped condition", node, truth));
}

function blurComparison(node: Node): Mutant[] {
  const sign = node.type === "binary_expression" ? node.childForFieldName("operator") : null;
  const others = { "==": ["<=", ">="], "!=": ["<", ">"] }[sign?.type ?? ""];
  if (!sign || !others || /\b(end|NULL|nullptr)\b/.test(node.text)) return [];
  return others.map((other) => rewrite("comparison", node, [sign, other]));
}

function roundUp(node: Node): Mutant[] {
  const [left, right] = partsOf(node);
  if (node.type !== "binary_expression" || node.childForFieldName("operator")?.type !== "/" || !left || !right)
    return [];
  return [rewrite("off by one", node, [left, `(${left.text} + ${operand(right)} - 1)`])];
}

/** A product that is rounded as in a double, or that overflows 32 bits. `int` may be a macro, so it is called `signed`. */
function spoilProduct(node: Node): Mutant[] {
  if (node.type !== "binary_expression" || node.childForFieldName("operator")?.type !== "*") return [];
  const casts = [`(__typeof__(${node.text}))(double)`, "(signed)"];
  return casts.map((cast) => replace("arithmetic", node, `${cast}(${node.text})`));
}
