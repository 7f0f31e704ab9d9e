import type { Judgement, TestResult } from "../model/judgement.ts";
import type { Expectation } from "../model/problem.ts";
import { Concerns } from "./concerns.ts";
import type { Contestant } from "./contestant.ts";
import { gradeTree } from "./grading.ts";
import { inOrder } from "./in-order.ts";
import type { JudgeTest, Jury } from "./jury.ts";
import type { Scopes } from "./scopes.ts";
import { roundScore, scoreGroups } from "./scoring.ts";

export interface JudgeOptions {
  /** Run every test, even where its result can change nothing. */
  all?: boolean;
  expectations?: Expectation[];
  /** How many of its tests may be under way at once, unless they are brief. */
  width(): number;
  onResult?(result: TestResult): void;
}

export async function judgeSolution(
  jury: Jury,
  path: string,
  contestant: Contestant,
  scopes: Scopes<JudgeTest>,
  options: JudgeOptions,
): Promise<Judgement> {
  const tests = scopes.members(undefined);
  const concerns = options.all ? undefined : new Concerns(jury.problem, scopes, options.expectations ?? []);
  const results = await inOrder<TestResult>({
    count: tests.length,
    width: () => options.width() * contestant.pace.depth,
    wanted: (index) => concerns?.wanted((tests[index] as JudgeTest).name, index) ?? true,
    run: (index, cancellation) => contestant.judge(tests[index] as JudgeTest, cancellation),
    learn(index, result) {
      concerns?.learn(result, index);
      options.onResult?.(result);
    },
  });
  return { ...conclude(path, contestant, results), ...(await score(jury, scopes, results)) };
}

/** The verdict is that of the first failing test. */
export function conclude(path: string, { executable, limits }: Contestant, tests: TestResult[]): Judgement {
  const failure = tests.find(({ verdict }) => verdict !== "AC");
  const message = failure && `${failure.name}: ${failure.message || failure.verdict}`;
  const runtime = tests.find((result) => result.runtime)?.runtime ?? executable.runtime;
  return { path, language: executable.language, runtime, verdict: failure?.verdict ?? "AC", message, limits, tests };
}

async function score(jury: Jury, scopes: Scopes<JudgeTest>, results: TestResult[]): Promise<Partial<Judgement>> {
  const { scoring } = jury.problem;
  if (scoring.kind === "pass-fail") return {};
  if (scoring.kind === "graded") {
    const { verdict, score, message, groups } = await gradeTree(jury, scoring.tree, results);
    const maxScore = Number.isFinite(scoring.tree.range[1]) ? scoring.tree.range[1] : undefined;
    if (verdict === "JE") return { verdict, message, score: 0, maxScore, groups };
    return { gradedVerdict: verdict, score: verdict === "AC" ? score : 0, maxScore, groups };
  }
  const groups = scoreGroups(jury.problem, scopes, results);
  const total = (part: "score" | "maxScore"): number => roundScore(groups.reduce((sum, group) => sum + group[part], 0));
  return { score: total("score"), maxScore: total("maxScore"), groups };
}
