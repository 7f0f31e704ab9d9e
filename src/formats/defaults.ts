import type { Group, Policy, Problem } from "../model/problem.ts";

/** For a package in any format but ours. */
export const FOREIGN_POLICY: Policy = { writable: false, strict: false, foreignPrograms: true, prefersPyPy: false };

export function plainGroup(name: string): Group {
  return { name, constants: {}, includes: [], dependsOn: [], points: 0, aggregation: "min" };
}

/** What a problem has where its format says nothing. */
export function problemDefaults(): Omit<Problem, "format" | "root" | "names" | "limits" | "groups" | "plan"> {
  return {
    policy: FOREIGN_POLICY,
    constants: {},
    scoring: { kind: "pass-fail" },
    solutions: [],
    validators: [],
    invalidExamples: [],
    checker: { kind: "builtin", comparison: { by: "tokens" } },
    io: {},
    languages: {},
    sources: [],
    solutionIncludes: {},
    statements: [],
  };
}
