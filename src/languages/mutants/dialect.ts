import type { Node } from "@vscode/tree-sitter-wasm";
import type { Mutant, Operator } from "./mutant.ts";

/** What the mutator must know about one family of languages. */
export interface Dialect {
  /** The name of tree-sitter's grammar. */
  grammar: string;
  /** A text of the same length that parses better. */
  disguise?(text: string): string;
  /** Holds nothing that runs, or nothing that a mistake could be made in. */
  isInert(node: Node): boolean;
  /** What a function definition is called. Undefined for any other node. */
  functionName(node: Node): string | undefined;
  /** Whether the mutants of a node can be switched on in a running program, and as what. */
  formOf?(node: Node): Mutant["form"];
  /** Stands in for a dropped statement. */
  emptyStatement: string;
  /** Variables that one node declares side by side, all of one type. */
  siblings(node: Node): Node[];
  /** Beside the operators that all languages share. */
  operators(root: Node): Operator[];
}
