import { Scopes } from "../../judge/scopes.ts";
import { JURY_MEMORY_KIB } from "../../judge/tool.ts";
import { error } from "../../model/diagnostic.ts";
import type { Expectation } from "../../model/problem.ts";
import type { Data } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { type Verified, verifySolution } from "./verify.ts";

const MUST_AGREE: Expectation = { declaredBy: "it is the oracle", permitted: ["AC"] };

/** Runs the oracle, under its own generous limits, against the answers. */
export async function crossCheck(workshop: Workshop, { jury, tests }: Data): Promise<Verified | undefined> {
  const { problem, progress } = workshop;
  const { oracle, reference } = problem;
  if (!oracle) return undefined;
  const everything = new Scopes(problem, tests);
  const reachable = new Set(oracle.groups?.flatMap((group) => everything.members(group)) ?? tests);
  const scopes = new Scopes(
    problem,
    tests.filter((test) => reachable.has(test)),
  );
  progress.expect("judge", reachable.size);
  const limits = { timeMs: oracle.timeMs, memoryKiB: Math.max(problem.limits.memoryKiB, JURY_MEMORY_KIB) };
  const passFail = { ...jury, problem: { ...problem, scoring: { kind: "pass-fail" as const } } };
  const solution = { program: oracle.program, expectations: [MUST_AGREE] };
  const verified = await verifySolution(workshop, solution, { jury: passFail, scopes, limits, partial: false });
  if (verified.judgement) verified.judgement.isOracle = true;
  const last = verified.judgement?.tests.at(-1);
  if (last?.verdict === "TLE") {
    const advice = "to keep it to small tests, write oracle: { path: …, groups: […] }";
    const diagnostics = verified.diagnostics.map((one) => ({ ...one, message: `${one.message}; ${advice}` }));
    return { ...verified, diagnostics };
  }
  if (last?.verdict !== "WA") return verified;
  const message = `the oracle and ${reference ? `the reference (${reference.path})` : "the answer"} disagree on ${last.name}: ${last.message}`;
  const reproduce = ["run", oracle.program.path, last.name];
  return { ...verified, diagnostics: [error("oracle-disagrees", message, { file: oracle.program.path, reproduce })] };
}
