import { JURY_MEMORY_KIB } from "../../judge/jury/program.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, error } from "../../model/diagnostic.ts";
import type { Expectation, Problem } from "../../model/problem.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { type VerifiedSolution, verifySolutions } from "./verify-solutions.ts";

const MUST_AGREE: Expectation = { declaredBy: "it is the oracle", permitted: ["AC"] };

/** Runs the oracle, where there is one, against the answers. It has generous limits of its own. */
export async function crossCheck(opened: OpenPackage, { jury, tests }: TestData): Promise<VerifiedSolution[]> {
  const { problem } = opened;
  const { oracle } = problem;
  if (!oracle) return [];
  const everything = new TestSets(problem, tests);
  const reachable = new Set(oracle.groups?.flatMap((group) => everything.members(group)) ?? tests);
  const ownTests = tests.filter((test) => reachable.has(test));
  const memoryKiB = Math.max(problem.limits.memoryKiB, JURY_MEMORY_KIB);
  const verified = await verifySolutions(opened, [{ program: oracle.program, expectations: [MUST_AGREE] }], {
    jury: { ...jury, problem: { ...problem, scoring: { kind: "pass-fail" } } },
    sets: new TestSets(problem, ownTests),
    limits: { ...problem.limits, timeMs: oracle.timeMs, memoryKiB },
    partial: false,
    isOracle: true,
  });
  return verified.map((one) => ({ ...one, diagnostics: explain(problem, one) }));
}

function explain({ reference }: Problem, { program, judgement, diagnostics }: VerifiedSolution): Diagnostic[] {
  const last = judgement?.tests.at(-1);
  if (last?.verdict === "TLE") {
    const advice = "to keep it to small tests, write oracle: { path: …, groups: […] }";
    return diagnostics.map((one) => ({ ...one, message: `${one.message}; ${advice}` }));
  }
  if (last?.verdict !== "WA") return diagnostics;
  const other = reference ? `the reference (${reference.path})` : "the answer";
  const message = `the oracle and ${other} disagree on ${last.name}: ${last.message}`;
  return [error("oracle-disagrees", message, { file: program.path, reproduce: ["run", program.path, last.name] })];
}
