import type { Comparison } from "../../model/problem.ts";

export const BUILTIN_CHECKERS: ReadonlyMap<string, Comparison> = new Map<string, Comparison>([
  ["tokens", { by: "tokens" }],
  ["tokens-ignore-case", { by: "tokens", ignoreCase: true }],
  ["lines", { by: "lines" }],
  ["line-tokens", { by: "line-tokens" }],
  ["line-tokens-skip-blank", { by: "line-tokens-skip-blank" }],
  ["exact-lines", { by: "exact-lines" }],
  ["exact", { by: "exact" }],
  ["float", { by: "tokens", absolute: 1e-6, relative: 1e-6, exactIntegers: true }],
]);
