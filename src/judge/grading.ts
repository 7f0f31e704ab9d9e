import type { GroupResult, TestResult, Verdict } from "../model/judgement.ts";
import type { GradedFolder } from "../model/problem.ts";
import { roundScore } from "./scoring.ts";

export interface Grade {
  verdict: Verdict;
  score: number;
  message?: string;
}

/** Worst first, as the legacy ICPC format ranks them. */
const SEVERITY: Verdict[] = ["JE", "RE", "MLE", "TLE", "OLE", "WA", "AC"];

/** The legacy ICPC format's grading: each folder's grader combines its children's verdicts and scores into one. */
export async function gradeTree(
  tree: GradedFolder,
  results: TestResult[],
  askGrader: (flags: string[], grades: Grade[]) => Promise<Grade>,
): Promise<Grade & { groups: GroupResult[] }> {
  const byName = new Map(results.map((result) => [result.name, result]));
  const groups: GroupResult[] = [];
  const gradeFolder = async (folder: GradedFolder): Promise<Grade | undefined> => {
    const grades: Grade[] = [];
    for (const child of folder.children) {
      const grade = typeof child === "string" ? gradeTest(folder, byName.get(child)) : await gradeFolder(child);
      if (!grade) continue;
      if (grade.verdict === "JE") return grade;
      const ignored =
        folder.graderFlags.includes("ignore_sample") && typeof child !== "string" && child.name === "sample";
      if (ignored && !folder.customGrader) continue;
      grades.push(grade);
      if (grade.verdict !== "AC" && folder.onReject === "break") break;
    }
    // A folder with no tests is left out: a score of 0 would lower a minimum or an average.
    if (grades.length === 0) return undefined;
    const grade = folder.customGrader ? await askGrader(folder.graderFlags, grades) : gradeByDefault(folder, grades);
    if (folder.children.some((child) => typeof child === "string")) {
      const maxScore = Number.isFinite(folder.range[1]) ? folder.range[1] : grade.score;
      groups.push({ name: folder.name, verdict: grade.verdict, score: grade.score, maxScore });
    }
    return grade;
  };
  return { verdict: "AC", score: 0, ...(await gradeFolder(tree)), groups };
}

function gradeTest(folder: GradedFolder, result: TestResult | undefined): Grade | undefined {
  if (!result) return undefined;
  const { verdict, points, message } = result;
  return { verdict, score: verdict === "AC" ? (points ?? folder.acceptScore) : folder.rejectScore, message };
}

function gradeByDefault({ graderFlags }: GradedFolder, grades: Grade[]): Grade {
  const lastOf = (...choices: string[]): string | undefined => graderFlags.findLast((flag) => choices.includes(flag));
  const verdicts = grades.map((grade) => grade.verdict);
  const mode = lastOf("worst_error", "no_errors", "first_error", "always_accept");
  const accepts = mode === "always_accept" || (lastOf("accept_if_any_accepted") && verdicts.includes("AC"));
  const failure =
    mode === "first_error"
      ? verdicts.find((verdict) => verdict !== "AC")
      : SEVERITY.find((verdict) => verdicts.includes(verdict));
  const scores = grades.map((grade) => grade.score);
  const sum = scores.reduce((total, score) => total + score);
  const aggregates: Record<string, number> = {
    sum,
    avg: sum / scores.length,
    min: scores.reduce((least, score) => Math.min(least, score)),
    max: scores.reduce((most, score) => Math.max(most, score)),
  };
  const score = aggregates[lastOf(...Object.keys(aggregates)) ?? "sum"] ?? sum;
  return { verdict: accepts ? "AC" : (failure ?? "AC"), score: roundScore(score) };
}
