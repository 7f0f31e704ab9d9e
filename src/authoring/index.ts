export type {
  CheckerContext,
  Constants,
  GeneratorContext,
  InteractorContext,
  NamedInput,
  Ruling,
  SearchHints,
} from "./definitions.ts";
export { defineChecker, defineGenerator, defineInput, defineInteractor } from "./definitions.ts";
export type { ArrayRules, EdgeRules, Input, Range, Sum } from "./grammar/input.ts";
export type { TokenReader } from "./judging/token-reader.ts";
export type { Edge, GraphRules } from "./random/graph-rules.ts";
export type { Random, TreeOptions } from "./random/random.ts";
export type { TreeShape } from "./random/trees.ts";
export type { Line, Printable } from "./text/printer.ts";
