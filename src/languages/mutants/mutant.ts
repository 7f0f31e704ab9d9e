import type { Node } from "@vscode/tree-sitter-wasm";

export type MutationKind =
  | "narrower type"
  | "smaller array"
  | "comparison"
  | "off by one"
  | "dropped statement"
  | "dropped condition"
  | "swapped variables"
  | "arithmetic";

/** One small change to a source text. */
export interface Mutant {
  kind: MutationKind;
  /** The range of the text that `replacement` stands for. */
  start: number;
  end: number;
  replacement: string;
  /** Set where a running program can switch the change on. */
  form?: "expression" | "statement";
}

/** The mutants of one node of a syntax tree. */
export type Operator = (node: Node) => Mutant[];

export function keyOf({ start, end, replacement }: Mutant): string {
  return `${start} ${end} ${replacement}`;
}

export function applyMutant(text: string, { start, end, replacement }: Mutant): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** The first line that a mutant changes, counted from 1, and its text without and with the change. */
export function describeMutant(text: string, mutant: Mutant): { line: number; before: string; after: string } {
  const { start, end, replacement } = mutant;
  let first = start;
  while (first < end - 1 && text[first] === replacement[first - start]) first++;
  const from = text.lastIndexOf("\n", first - 1) + 1;
  const lineOf = (whole: string): string => whole.slice(from).split("\n", 1).join("").trim();
  return {
    line: text.slice(0, from).split("\n").length,
    before: lineOf(text),
    after: lineOf(applyMutant(text, mutant)),
  };
}

export function replace(kind: MutationKind, node: Node, replacement: string): Mutant {
  return { kind, start: node.startIndex, end: node.endIndex, replacement };
}

/** An expression with some of its parts, given in order, written otherwise. */
export function rewrite(kind: MutationKind, node: Node, ...edits: [part: Node, text: string][]): Mutant {
  const offset = node.startIndex;
  const replacement = edits.reduceRight(
    (whole, [part, text]) => whole.slice(0, part.startIndex - offset) + text + whole.slice(part.endIndex - offset),
    node.text,
  );
  return replace(kind, node, replacement);
}
