import { type Diagnostic, error, warning } from "../model/diagnostic.ts";
import type { Judgement, TestResult } from "../model/judgement.ts";
import type { Expectation } from "../model/problem.ts";
import { EarlyStop } from "./early-stop.ts";
import { gradeTree } from "./grading.ts";
import { askGrader } from "./jury/grader.ts";
import type { Jury } from "./jury/jury.ts";
import { roundScore, scoreGroups } from "./scoring.ts";
import { type SolutionRunner, toResult } from "./solution-runner.ts";
import type { JudgeTest } from "./test.ts";
import type { TestSets } from "./test-sets.ts";

export interface SolutionOptions {
  /** Run every test, even where its result can change nothing. */
  all?: boolean;
  expectations?: Expectation[];
  /** How many of the failed interactions get their dialogue as evidence. */
  dialogues?: number;
  onResult(result: TestResult): void;
}

/** What judges one submission, test by test. Output files have no program. */
export type TestJudge = Pick<SolutionRunner, "limits" | "judge"> &
  Partial<Pick<SolutionRunner, "executable" | "dialogueOn">>;

/** Runs a solution on the tests until its verdict and score are settled. */
export async function judgeSolution(
  jury: Jury,
  path: string,
  runner: TestJudge,
  sets: TestSets<JudgeTest>,
  { all, expectations = [], dialogues = 0, onResult }: SolutionOptions,
): Promise<Judgement> {
  const tests = sets.members(undefined);
  const earlyStop = all ? undefined : new EarlyStop(jury.problem, sets, expectations);
  const results = await jury.services.sandbox.tests<TestResult>({
    count: tests.length,
    wanted: (index) => earlyStop?.wanted((tests[index] as JudgeTest).name, index) ?? true,
    run: async (index, turn) => toResult(await runner.judge(tests[index] as JudgeTest, turn)),
    learn(index, result) {
      earlyStop?.learn(result, index);
      onResult(result);
    },
  });
  const failures =
    jury.programs.interactor || jury.problem.passes
      ? results.filter(({ evidence }) => evidence).slice(0, dialogues)
      : [];
  await jury.services.sandbox.map(failures, async ({ name, verdict, evidence }) => {
    const test = tests.find((test) => test.name === name);
    if (test && evidence) evidence.dialogue = await runner.dialogueOn?.(test, verdict);
  });
  return { ...summarise(path, runner, results), ...(await score(jury, sets, results)) };
}

/** The verdict is that of the first failing test. */
export function summarise(path: string, { executable, limits }: TestJudge, tests: TestResult[]): Judgement {
  const failure = tests.find(({ verdict }) => verdict !== "AC");
  const message = failure && `${failure.name}: ${failure.message || failure.verdict}`;
  const runtime = tests.find((result) => result.runtime)?.runtime ?? executable?.runtime;
  return { path, language: executable?.language, runtime, verdict: failure?.verdict ?? "AC", message, limits, tests };
}

/** The jury may fail on a test after the one that decides the verdict, or in grading. */
export function describeJuryFault(judgement: Judgement): { diagnostic: Diagnostic; test?: string } | undefined {
  const result = judgement.tests.find(({ verdict }) => verdict === "JE");
  if (!result && judgement.verdict !== "JE") return undefined;
  const cause = result ? `${result.name}: ${result.message}` : judgement.message;
  const diagnostic = error("jury-error", `could not be judged: ${cause}`, { file: judgement.path });
  return { diagnostic, test: result?.name };
}

/** The setter must hear that an answer is not the best one. */
export function describeBetterAnswer({ path, tests }: Judgement): Diagnostic[] {
  const better = tests.filter(({ fraction = 0, beatsJury }) => fraction > 1 || beatsJury);
  const [best] = better.toSorted((a, b) => (b.fraction ?? 0) - (a.fraction ?? 0));
  if (!best) return [];
  const more = better.length > 1 ? `, and on ${better.length - 1} more` : "";
  const share = `${Number((100 * (best.fraction ?? 1)).toPrecision(6))}% of full marks`;
  return [warning("beats-jury", `beats the jury's answer on ${best.name} (${share})${more}`, { file: path })];
}

async function score(
  { problem, programs }: Jury,
  sets: TestSets<JudgeTest>,
  results: TestResult[],
): Promise<Partial<Judgement>> {
  const { scoring } = problem;
  if (scoring.kind === "pass-fail") return {};
  if (scoring.kind === "graded") {
    const { verdict, score, message, groups } = await gradeTree(scoring.tree, results, (flags, grades) =>
      askGrader(programs.grader, flags, grades),
    );
    const maxScore = Number.isFinite(scoring.tree.range[1]) ? scoring.tree.range[1] : undefined;
    if (verdict === "JE") return { verdict, message, score: 0, maxScore, groups };
    return { gradedVerdict: verdict, score: verdict === "AC" ? score : 0, maxScore, groups };
  }
  const groups = scoreGroups(problem, sets, results);
  const total = (part: "score" | "maxScore"): number => roundScore(groups.reduce((sum, group) => sum + group[part], 0));
  return { score: total("score"), maxScore: total("maxScore"), groups };
}
