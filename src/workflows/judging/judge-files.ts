import { describeBetterAnswer, describeJuryFault, judgeSolution } from "../../judge/judge-solution.ts";
import { copyJury } from "../../judge/jury/jury.ts";
import { SolutionRunner } from "../../judge/solution-runner.ts";
import { TestSets } from "../../judge/test-sets.ts";
import { type Diagnostic, error, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Judgement, TestResult } from "../../model/judgement.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Problem, Program } from "../../model/problem.ts";
import { distinctOutputNames } from "../checks/output-names.ts";
import type { OpenPackage } from "../open-package.ts";
import { judgeOutputs, strayOutputs } from "./output-files.ts";
import { type JudgingSetup, prepareJudging } from "./setup.ts";
import type { HandedIn } from "./submissions.ts";

export const NOT_JUDGED = "not-judged";

export interface Submission extends Program {
  contestant?: string;
  /** Set where it is a folder or zip of output files, and no program. */
  outputs?: HandedIn[];
}

export interface JudgedProblem {
  problem: Problem;
  files: Submission[];
  /** Unset where there was no file, and so nothing was prepared. */
  setup?: JudgingSetup;
  submissions: (Judgement & { contestant?: string })[];
}

/** Judges source files on one problem, each anew. A file that cannot be judged is named, and stops no other. */
export async function judgeFiles(
  opened: OpenPackage,
  files: Submission[],
  { tests, sanitize, report, ...options }: JudgeOptions,
): Promise<StageResult<JudgedProblem>> {
  const { problem, programs, services, progress } = opened;
  if (files.length === 0) return { value: { problem, files, submissions: [] }, diagnostics: [] };
  const all = options.all ?? Boolean(options.csv || options.feedback || problem.policy.runsAllTests);
  const dialogues = report ? Infinity : Number(Boolean(options.feedback) || files.length === 1);
  // The first submissions compile while the tests are prepared.
  const preparing = prepareJudging(opened, { tests, update: true }).then((prepared) => {
    const clashes = prepared.value ? distinctOutputNames(prepared.value.data) : [];
    return clashes.length > 0 ? { value: undefined, diagnostics: clashes } : prepared;
  });
  const ready = preparing.then(({ value }) => value && { ...value, sets: new TestSets(problem, value.tests) });
  const judgeFile = async (file: Submission): Promise<Judgement | Diagnostic | undefined> => {
    const { path, location, language, outputs } = file;
    const onResult = (result: TestResult): void => progress.emit({ type: "test", path, result });
    if (outputs) {
      const setup = await ready;
      return setup && judgeOutputs(copyJury(setup.jury), { path, outputs }, setup, onResult);
    }
    const [compiled, setup] = await Promise.all([
      programs.compileSubmission({ path, location, language }, sanitize),
      ready,
    ]);
    if (!setup) return undefined;
    const { limits, sets } = setup;
    if (compiled.kind === "rejected") {
      const score = problem.scoring.kind === "pass-fail" ? undefined : 0;
      return { path, language: compiled.language, verdict: "CE", score, message: compiled.message, limits, tests: [] };
    }
    if (compiled.kind !== "ready") return notJudged(path, compiled.message);
    progress.note(path);
    const jury = copyJury(setup.jury);
    return judgeSolution(jury, path, new SolutionRunner(jury, compiled.executable, { limits }), sets, {
      all,
      dialogues,
      onResult,
    });
  };

  progress.expect("submissions", files.length);
  const results = await services.sandbox.each(files, async (file) => {
    const result = await judgeFile(file).catch(async (cause) => {
      await ready;
      return describeFailure(file, cause);
    });
    progress.advance("submissions");
    if (!result || "code" in result) return result;
    const judgement = {
      ...(report || files.length === 1 ? result : withLessEvidence(result)),
      contestant: file.contestant,
    };
    progress.emit({ type: "judgement", judgement });
    return judgement;
  });
  const { value: setup, diagnostics } = await preparing;
  const submissions = results.filter((result) => result !== undefined && "verdict" in result);
  const unjudged = results.filter((result) => result !== undefined && "code" in result);
  const laterFaults = submissions.flatMap((one) =>
    one.verdict === "JE" ? [] : (describeJuryFault(one)?.diagnostic ?? []),
  );
  const strays = files.flatMap(({ outputs }) => (outputs && setup ? strayOutputs(outputs, setup.data.tests) : []));
  return {
    value: setup && { problem, files, setup, submissions },
    diagnostics: [...diagnostics, ...unjudged, ...laterFaults, ...strays, ...submissions.flatMap(describeBetterAnswer)],
  };
}

export function pathsUsed(submissions: Submission[]): Set<string> {
  return new Set(submissions.flatMap((one) => [one, ...(one.outputs ?? [])].map(({ path }) => path)));
}

/** A file that cannot be read or started must not stop the class. A machine that cannot confine stops everyone. */
function describeFailure({ path }: Program, cause: unknown): Diagnostic {
  const concernsOneFile =
    cause instanceof Refusal
      ? cause.diagnostic.code !== "sandbox-unavailable"
      : cause instanceof Error && "errno" in cause;
  if (!concernsOneFile) throw cause;
  return notJudged(path, (cause as Error).message);
}

function notJudged(file: string, cause: string): Diagnostic {
  const reason = cause.startsWith(`${file} `) ? `it${cause.slice(file.length)}` : cause;
  return error(NOT_JUDGED, `was not judged: ${reason}`, { file });
}

/** Only a report shows evidence beyond the first failure. For a large class, that evidence would fill the memory. */
function withLessEvidence(judgement: Judgement): Judgement {
  const first = judgement.tests.findIndex(({ evidence }) => evidence);
  return {
    ...judgement,
    tests: judgement.tests.map((test, index) => (index > first ? { ...test, evidence: undefined } : test)),
  };
}
