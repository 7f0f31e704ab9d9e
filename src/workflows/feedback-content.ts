import { basename, dirname } from "node:path";
import type { JudgeTest } from "../judge/test.ts";
import { type Contest, type ContestProblem, markOf, type RankingRow } from "../model/contest.ts";
import type { Judgement, TestResult } from "../model/judgement.ts";
import type { Problem } from "../model/problem.ts";
import type { FailureCause, Feedback, KeptProblem, ProblemFeedback, TestFeedback } from "../model/report.ts";
import { formatScore } from "../model/units.ts";
import { titleIn } from "../pages/title.ts";
import { countsSolved } from "./contest/marking.ts";

export interface MarkedProblems {
  /** Unset for one problem. */
  contest?: Pick<Contest, "names" | "rules">;
  problems: ProblemJudgements[];
}

type ProblemJudgements = ContestProblem & {
  problem: Problem;
  setup?: { tests: Pick<JudgeTest, "name" | "group" | "worth">[] };
  submissions: Judgement[];
};

/** Matched against the start of the judge's message. A cause only selects a fixed sentence, so no message can leak. */
const CAUSES: [start: RegExp, cause: FailureCause][] = [
  [/^RE killed by SIG(SEGV|BUS)/, "memory-access"],
  [/^RE killed by SIGFPE/, "division"],
  [/^RE killed by SIGABRT/, "abort"],
  [/^RE killed by SIG(ILL|TRAP)/, "no-return"],
  [/^RE exit code/, "exit-code"],
  [/^TLE stopped after .* of sleeping or waiting/, "waiting"],
  [/^WA did not (write|hand in) /, "no-output"],
];

/** Decides what each contestant may see: only their own results, and secret data only with `showSecrets`. */
export function feedbackFor(
  { contest, problems }: MarkedProblems,
  showSecrets: boolean,
): (row: RankingRow) => Feedback {
  const names = contest?.names ?? problems[0]?.problem.names ?? {};
  const language = languageOf(names);
  const bySolved = countsSolved(contest?.rules, problems);
  const byPath = problems.map(({ submissions }) => new Map(submissions.map((one) => [one.path, one])));
  return ({ contestant, total, problems: marks, notes }) => ({
    language,
    title: titleIn(names, language),
    contestant,
    total,
    notes: notes.filter(({ problem }) => problem === undefined),
    problems: problems.map((marked, index): ProblemFeedback => {
      const { folder, label, problem } = marked;
      const mark = marks[folder];
      const judgement = mark ? byPath[index]?.get(mark.path) : undefined;
      const ownNotes = notes.filter((note) => note.problem === folder);
      const lacksReason = !judgement && !contest && notes.length === 0;
      return {
        folder,
        label: contest ? label : "",
        title: titleIn(problem.names, language) || folder,
        notes: lacksReason ? [{ kind: "no-file", message: "no file" }] : ownNotes,
        result: judgement && resultOf(marked, judgement, bySolved, showSecrets),
      };
    }),
  });
}

/**
 * Where only single files were judged, the other problems stay as the earlier page `shown` had them. A row of the
 * earlier ranking overrules the page, since its marks may have been changed by hand.
 */
export function withOtherProblems(
  feedback: Feedback,
  { shown, ranked }: { shown: Map<string, KeptProblem>; ranked?: RankingRow },
  showSecrets: boolean,
): Feedback {
  const problems = feedback.problems.map((problem): ProblemFeedback => {
    if (problem.result) return problem;
    const earlier = shown.get(problem.folder);
    const inSheet = ranked?.problems[problem.folder] ?? undefined;
    const isSameMark = !ranked || formatScore(inSheet?.score ?? -1) === formatScore(earlier?.mark?.score ?? -1);
    const mark = isSameMark ? earlier?.mark : inSheet;
    const notes = problem.notes.filter(({ kind }) => kind !== "no-file");
    const keepsPart = earlier && isSameMark && notes.length === 0 && (showSecrets || !earlier.showsSecrets);
    if (keepsPart) return { ...problem, notes, kept: earlier };
    return mark ? { ...problem, notes, kept: { mark } } : problem;
  });
  const total = problems.reduce((sum, { result, kept }) => sum + ((result ?? kept?.mark)?.score ?? 0), 0);
  return { ...feedback, problems, total };
}

/** The language of the first title: as stated, or else guessed from its letters. */
function languageOf(names: Record<string, string>): Feedback["language"] {
  const [code = "", title = ""] = Object.entries(names)[0] ?? [];
  const isChinese = /\p{sc=Han}/u.test(title) && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(title) && code !== "ja";
  return /^zh\b/.test(code.replace("_", "-")) || isChinese ? "zh" : "en";
}

function resultOf(
  marked: ProblemJudgements,
  judgement: Judgement,
  bySolved: boolean,
  showSecrets: boolean,
): ProblemFeedback["result"] {
  const { path, verdict, limits, groups, message } = judgement;
  return {
    verdict,
    limits,
    groups,
    score: markOf(judgement, bySolved).score,
    maxScore: markOf({ ...judgement, verdict: "AC", score: judgement.maxScore }, bySolved).score,
    file: basename(path),
    numberedGroups: marked.problem.groups.filter(({ points }) => points > 0).map(({ name }) => name),
    showsSecrets: showSecrets,
    compilerError:
      verdict === "CE" ? message?.replaceAll(`${dirname(path)}/${basename(path)}`, () => basename(path)) : undefined,
    tests: testsOf(marked, judgement, showSecrets),
  };
}

function testsOf({ problem, setup }: ProblemJudgements, judgement: Judgement, showSecrets: boolean): TestFeedback[] {
  const tests = setup?.tests ?? [];
  const runs = new Map(judgement.tests.map((run) => [run.name, run]));
  const summed = new Set(problem.groups.filter(({ aggregation }) => aggregation === "sum").map(({ name }) => name));
  const numbers = numberTests(problem, tests);
  return tests.map(({ name, group, worth }) => {
    const run = runs.get(name);
    const isSample = group === "sample";
    const earned = run?.points ?? (worth ?? 0) * (run?.fraction ?? Number(run?.verdict === "AC"));
    return {
      number: numbers.get(name) ?? 0,
      isSample,
      group,
      points: worth && summed.has(group) ? { score: earned, maxScore: worth } : undefined,
      run: run && (showSecrets ? run : withoutSecrets(run, isSample, problem)),
      cause:
        run && CAUSES.find(([start]) => start.test(`${run.verdict} ${run.message?.replace(/^pass \d+: /, "")}`))?.[1],
    };
  });
}

/** By the plan where it names every test, so that judging only some tests changes no number. */
function numberTests({ plan }: Problem, tests: { name: string; group: string }[]): Map<string, number> {
  const planned = new Set(plan.map(({ name }) => name));
  const all = tests.every(({ name }) => planned.has(name)) ? plan : tests;
  const counted = [all.filter(({ group }) => group === "sample"), all.filter(({ group }) => group !== "sample")];
  return new Map(counted.flatMap((part) => part.map(({ name }, index) => [name, index + 1] as const)));
}

function withoutSecrets(run: TestResult, isSample: boolean, { interactor }: Problem): TestResult {
  const { name, verdict, cpuMs, wallMs, memoryKiB, stopped, fraction, evidence } = run;
  // A jury program that fails may quote its own source.
  if (!isSample || verdict === "JE") return { name, verdict, cpuMs, wallMs, memoryKiB, stopped, fraction };
  // An interactive sample's files are the interactor's secret: the statement shows only the dialogue.
  return interactor
    ? { ...run, evidence: evidence?.dialogue ? { ...evidence, input: "", expected: "" } : undefined }
    : run;
}
