import type { Node } from "@vscode/tree-sitter-wasm";
import type { Dialect } from "./dialect.ts";
import { cFamily } from "./dialects/c.ts";
import { javascriptFamily } from "./dialects/javascript.ts";
import { python } from "./dialects/python.ts";
import { keyOf, type Mutant, type Operator } from "./mutant.ts";
import { commonOperators } from "./operators.ts";
import { swapOperator } from "./swaps.ts";
import { parse, partsOf } from "./tree.ts";

const DIALECTS: Record<string, Dialect> = {
  c: cFamily,
  cpp: cFamily,
  javascript: javascriptFamily,
  typescript: javascriptFamily,
  python,
  pypy: python,
};

/** Statements that check, tune or document a program, and compute nothing. */
const INCIDENTAL = /^[\w:.]*\b(sync_with_stdio|tie\((0|NULL|nullptr)\)|assert\b|setrecursionlimit|cerr\b)|^["']/;

export function canMutate(language: string | undefined): language is string {
  return language !== undefined && Object.hasOwn(DIALECTS, language);
}

/** The small mistakes that could be made in a source text, in the order of the text. */
export async function mutate(text: string, language: string, more: Operator[] = []): Promise<Mutant[]> {
  const dialect = DIALECTS[language] as Dialect;
  const disguised = dialect.disguise?.(text) ?? text;
  const root = await parse(disguised, dialect.grammar);
  const nodes = liveNodes(root, dialect);
  const operators = [
    ...dialect.operators(root),
    ...commonOperators(dialect.emptyStatement),
    swapOperator(nodes, dialect.siblings),
    ...more,
  ];
  const mutants = new Map<string, Mutant>();
  for (const node of nodes.filter(({ hasError, parent }) => !hasError && !parent?.isError)) {
    for (const mutant of operators.flatMap((operator) => operator(node))) {
      const { start, end, replacement } = mutant;
      const original = text.slice(start, end);
      if (replacement === original || original !== disguised.slice(start, end)) continue;
      mutants.set(keyOf(mutant), { ...mutant, form: dialect.formOf?.(node) });
    }
  }
  return [...mutants.values()];
}

/** In the order of the text. Functions that nothing calls are left out, since contest code often includes a library. */
function liveNodes(root: Node, dialect: Dialect): Node[] {
  const isUnused = (name: string | undefined): boolean =>
    name !== undefined && !/^(main|__\w+)$/.test(name) && root.text.split(new RegExp(`\\b${name}\\b`)).length === 2;
  const nodes: Node[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const isIncidental = node.type === "expression_statement" && INCIDENTAL.test(node.text);
    if (isIncidental || dialect.isInert(node) || isUnused(dialect.functionName(node))) continue;
    nodes.push(node);
    for (const part of partsOf(node).reverse()) waiting.push(part);
  }
  return nodes;
}
