import { FAILURES, type Verdict } from "../../model/judgement.ts";
import type { ExportServices, PackedProblem, PackedSolution } from "../../model/packed.ts";
import type { Expectation } from "../../model/problem.ts";
import { shortName, stemOf } from "../names.ts";
import { includeFor } from "../writing/graders.ts";
import { isOneUnit } from "../writing/inline.ts";
import { SOLUTION_FOLDERS } from "./solutions.ts";
import type { WrittenPlan } from "./write-plan.ts";
import type { ProgramPlacer } from "./write-programs.ts";

/** Places each solution in the folder nearest to what was declared of it, and gives the reference's path. */
export function placeSolutions(
  problem: PackedProblem,
  plan: WrittenPlan,
  placer: ProgramPlacer,
  services: ExportServices,
): string | undefined {
  let reference: string | undefined;
  for (const solution of problem.solutions) {
    const { expectations, path, isReference } = solution;
    const whole = expectations.filter(({ scope }) => scope === undefined);
    const verdicts = verdictsOf(whole, problem);
    const folder = folderOf(solution, verdicts);
    const scoped = expectations.filter(({ scope }) => scope !== undefined);
    const byGroup = scoped.filter(({ scope = "" }) => plan.renamed.has(scope));
    for (const { scope } of scoped.filter((one) => !byGroup.includes(one))) {
      services.warn("not-imported", `what it must get on ${scope} is left behind, since that is no group`, {
        file: path,
      });
    }
    const perGroup = byGroup.map((one) => [plan.renamed.get(one.scope ?? ""), spell(verdictsOf([one], problem))]);
    const isUsual = spell(verdicts) === spell(SOLUTION_FOLDERS.get(folder) ?? []);
    const [low, high] = whole.find(({ score }) => score)?.score ?? [];
    const overall = isUsual ? undefined : spell(verdicts);
    const stem = shortName(stemOf(path)).replace(/^_+/, "") || "solution";
    const placed = placer.place(solution, `solutions/${folder}/${stem}`, {
      // The included files may import it by name.
      keepsName: !isOneUnit(solution) && includeFor(problem, solution) !== undefined,
      expect: perGroup.length > 0 ? Object.fromEntries([["**", spell(verdicts)], ...perGroup]) : overall,
      score: low === high ? low : `${low}..${high}`,
    });
    if (isReference) reference = placed;
  }
  return reference;
}

/** As `expect` lists them: one must occur, and AC is among them only if no test has to fail. */
function verdictsOf(expectations: Expectation[], { credit, subtasks }: PackedProblem): Verdict[] {
  const failures = FAILURES.filter((verdict) => expectations.every(({ permitted }) => permitted.includes(verdict)));
  const losesByFailing = !credit && subtasks.length > 0;
  const mustFail = expectations.some(({ required, imperfect }) =>
    required ? !required.includes("AC") : imperfect && losesByFailing,
  );
  return mustFail && failures.length > 0 ? failures : ["AC", ...failures];
}

function folderOf({ expectations }: PackedSolution, verdicts: Verdict[]): string {
  if (verdicts.includes("AC"))
    return verdicts.every((verdict) => ["AC", "TLE"].includes(verdict)) ? "accepted" : "rejected";
  const required = expectations.find(({ scope, required }) => !scope && required)?.required ?? FAILURES;
  const [only, other] = required.filter(
    (verdict) => verdict !== "OLE" && !(verdict === "MLE" && required.includes("RE")),
  );
  const fitting = [...SOLUTION_FOLDERS].find(([, meant]) => !other && meant.join() === only);
  return fitting?.[0] ?? "rejected";
}

function spell(verdicts: readonly Verdict[]): string {
  if (!FAILURES.every((failure) => verdicts.includes(failure))) return verdicts.join(" or ");
  return verdicts.includes("AC") ? "any" : "rejected";
}
