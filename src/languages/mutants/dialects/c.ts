import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "../dialect.ts";
import { type Mutant, type Operator, replace, rewrite } from "../mutant.ts";
import { closest, findAll, isField, operand, partsOf } from "../tree.ts";

const LOOP_MACRO = /^[ \t]*#[ \t]*define[ \t]+(\w{2,})\([^)]*\)[\s\\]*(?:for|while)\b/gm;

const NARROWER: [wide: RegExp, narrow: string][] = [
  [/^(unsigned\s+long(\s+long)?(\s+int)?|(std::)?uint64_t)$/, "unsigned"],
  [/^((signed\s+)?long(\s+long)?(\s+int)?|(std::)?int64_t)$/, "int"],
  [/^__int128(_t)?$/, "long long"],
  [/^long\s+double$/, "double"],
];

const ALIASES = ["type_definition", "alias_declaration", "preproc_def"];

/** C and C++. */
export const cFamily: Dialect = {
  grammar: "cpp",
  // `rep(i, n) statement` is no C++ until the macro is expanded, but `if (i, n) statement` is.
  disguise: (text) =>
    Array.from(text.matchAll(LOOP_MACRO), ([, name]) => name as string).reduce(
      (whole, name) =>
        whole.replace(new RegExp(`(?<!define[ \\t]+)\\b${name}(?=\\s*\\()`, "g"), "if".padEnd(name.length)),
      text,
    ),
  isInert: (node) =>
    /^(static_assert_declaration|enum_specifier|template_parameter_list|preproc_include)$/.test(node.type) ||
    isField(node, "array_declarator", "size") ||
    isField(node, "case_statement", "value") ||
    isField(node, "preproc_if", "condition") ||
    (node.type === "return_statement" &&
      /^return\s+0\s*;$/.test(node.text) &&
      isField(node.parent as Node, "function_definition", "body")),
  functionName: (node) =>
    node.type === "function_definition"
      ? /^(\w+)\s*\(/.exec(node.childForFieldName("declarator")?.text ?? "")?.[1]
      : undefined,
  formOf,
  emptyStatement: "{}",
  siblings,
  operators: (root) => [narrowTypes(root), shrinkArrays(root), nudgeLoopMacro],
};

function formOf(node: Node): Mutant["form"] {
  if (closest(node, isConstant)) return undefined;
  if (node.type.endsWith("_statement")) return "statement";
  return /_(expression|literal)$|^(identifier|true|false)$/.test(node.type) ? "expression" : undefined;
}

/** The compiler may need its value. */
function isConstant(node: Node): boolean {
  const qualifiers = partsOf(node).flatMap(({ type, text }) => (type === "type_qualifier" ? text : []));
  const isGlobalNumber = node.parent?.type === "translation_unit" && !/[[{]/.test(node.text);
  return (
    node.type === "template_argument_list" ||
    qualifiers.some((word) => word === "constexpr" || (word === "const" && isGlobalNumber))
  );
}

function siblings(node: Node): Node[] {
  if (node.type === "structured_binding_declarator") return partsOf(node);
  const declared = node.type === "parameter_list" ? partsOf(node) : node.type === "declaration" ? [node] : [];
  const typeOf = (one: Node | undefined): string | undefined => one?.childForFieldName("type")?.text;
  return declared
    .filter((one) => typeOf(one) === typeOf(declared[0]))
    .flatMap((one) => one.childrenForFieldName("declarator"))
    .map((declarator) => (declarator?.type === "init_declarator" ? declarator.firstNamedChild : declarator))
    .filter((name): name is Node => name?.type === "identifier");
}

/** Every 64-bit type becomes 32-bit. An `int` becomes a `short` only in globals, or there would be too many mutants. */
function narrowTypes(root: Node): Operator {
  const aliases = new Map<string, string>();
  for (const node of findAll(root, ...ALIASES)) {
    const name = node.childForFieldName("name") ?? node.childForFieldName("declarator");
    const meaning = node.childForFieldName("type") ?? node.childForFieldName("value");
    if (name && meaning) aliases.set(name.text, meaning.text.trim());
  }
  const narrower = (type: string): string | undefined => NARROWER.find(([wide]) => wide.test(type))?.[1];
  const narrow = (node: Node): string | undefined => {
    if (node.type === "number_literal") return /^\d+(?=ll?$)/i.exec(node.text)?.[0];
    if (node.type === "preproc_arg") return narrower(node.text.trim());
    if (node.parent?.childForFieldName("type")?.id !== node.id || node.parent.type === "sized_type_specifier")
      return undefined;
    const type = aliases.get(node.text) ?? node.text;
    // Under `#define int long long`, only `signed` still names 32 bits.
    if (narrower(type) === "int" && aliases.has("int")) return "signed";
    const isGlobal = node.parent.type === "declaration" && node.parent.parent?.type === "translation_unit";
    return narrower(type) ?? (type === "int" && isGlobal && !node.parent.text.includes("const") ? "short" : undefined);
  };
  return (node) => {
    const type = narrow(node);
    // A double is narrower too, and is exact only to 2^53. One variable of that type would seldom compile.
    const isAlias = closest(node, ({ type }) => ALIASES.includes(type));
    const types = type === "int" && isAlias ? [type, "double"] : type ? [type] : [];
    return types.map((one) => replace("narrower type", node, one));
  };
}

/** Halves an array, or the constant that gives arrays their size. */
function shrinkArrays(root: Node): Operator {
  const sizes = findAll(root, "array_declarator").flatMap((array) => array.childForFieldName("size") ?? []);
  const constants = new Set(sizes.flatMap(({ text }) => text.match(/[A-Za-z_]\w*/g) ?? []));
  const sizeIn = (node: Node): Node | null => {
    if (node.type === "array_declarator")
      return closest(node, ({ type }) => type === "parameter_list") ? null : node.childForFieldName("size");
    const isDefinition = node.type === "preproc_def" || node.type === "init_declarator";
    return isDefinition && constants.has(node.firstNamedChild?.text ?? "") ? node.childForFieldName("value") : null;
  };
  return (node) => {
    const size = sizeIn(node);
    if (!size || size.text.includes("//")) return [];
    const text = size.text.trim();
    const half = /^\d+$/.test(text) ? String(Math.floor(+text / 2)) : `${operand(size)} / 2`;
    return [replace("smaller array", size, node.type === "preproc_def" ? `(${half})` : half)];
  };
}

/** The last argument of a loop macro is its bound. */
function nudgeLoopMacro(node: Node): Mutant[] {
  if (!isField(node, "comma_expression", "right") || node.type === "comma_expression") return [];
  if (closest(node.parent, ({ type }) => type !== "comma_expression")?.type !== "condition_clause") return [];
  return ["-", "+"].map((sign) => rewrite("off by one", node, [node, `(${operand(node)} ${sign} 1)`]));
}
