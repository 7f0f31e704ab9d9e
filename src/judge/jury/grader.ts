import type { Perishable } from "../../cache/steps.ts";
import type { Verdict } from "../../model/judgement.ts";
import { describeEnding } from "../classify.ts";
import { shorten } from "../excerpt.ts";
import type { Grade } from "../grading.ts";
import type { JuryProgram } from "./program.ts";

const GRADER_NAMES: Partial<Record<Verdict, string>> = { RE: "RTE", MLE: "RTE", OLE: "WA" };
const GRADE_LINE = /^(AC|WA|TLE|RTE|MLE|OLE|JE)\s+(-?[\d.]+(?:[eE][-+]?\d+)?)\s*$/m;

/** Runs a legacy ICPC package's own grader, which combines several grades into one. */
export async function askGrader(grader: JuryProgram | undefined, flags: string[], grades: Grade[]): Promise<Grade> {
  if (!grader) return { verdict: "JE", score: 0, message: "the package names a custom grader but has none" };
  const lines = grades.map(({ verdict, score }) => `${GRADER_NAMES[verdict] ?? verdict} ${score}\n`).join("");
  const input = grader.services.cache.blobs.put(lines);
  const fail = (cause: string): Grade & Perishable => ({
    verdict: "JE",
    score: 0,
    message: `${grader.path} ${cause}`,
    transient: true,
  });
  return grader.steps<Grade & Perishable>("grade").get(`${input.hash} ${flags}`, async () => {
    const run = await grader.run({ args: flags, stdin: input.location });
    if ("failure" in run) return fail(run.failure);
    const [, name, score] = GRADE_LINE.exec(run.stderr) ?? [];
    if (run.exitCode !== 0 || !name) return fail(`gave no grade (${describeEnding(run)}): ${shorten(run.stderr)}`);
    return { verdict: name === "RTE" ? "RE" : (name as Verdict), score: Number(score) };
  });
}
