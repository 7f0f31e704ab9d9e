import { stringify } from "yaml";
import {
  type ExportBundle,
  type ExportServices,
  type OutputFile,
  type PackedProblem,
  type PackedTest,
  Unsupported,
} from "../../model/packed.ts";
import { chooseStatement, memoryMegabytes, refuseCredit, titleIn, withOneCheckerSetting } from "../writing/demands.ts";
import { type OneFileJudge, oneFileJury } from "../writing/one-file.ts";
import { solutionAsFile } from "../writing/solution-file.ts";
import { scoringAndRest, wholeProblem, worths } from "../writing/subtasks.ts";
import { countingIn, type ExportedCase, termsByFiles } from "../writing/terms.ts";

import { cmsGraders } from "./graders.ts";

const CMS: OneFileJudge = { name: "CMS", standards: ["c++17", "c++20"], hasPython: true };

/** A folder in the format of CMS's task.yaml loader, which task-maker reads too. */
export async function writeCms(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  const problem = withOneCheckerSetting(given, "CMS", services);
  const { interactor, credit, io, shortName } = problem;
  const groups = minimumGroups(problem);
  const cases = groups.flatMap((group) => group.cases);
  let count = 0;
  const numbered = groups.map(({ points, cases }) => ({ points, numbers: cases.map(() => count++) }));
  if (interactor) checkManagerFits(problem, cases);
  const { terms, answers } = termsByFiles(interactor ? { ...problem, credit: false } : problem, cases);
  const calling = { judge: interactor ? "cmsManager" : "cms", counting: credit ? "share" : "verdict", terms } as const;
  const { source, standard } = await oneFileJury(problem, CMS, calling, services);
  const jury = interactor ? "check/manager" : "check/checker";

  const statement = chooseStatement(problem, "en", ["markdown", "pdf"], services);
  const pdf = statement?.rendered ? await services.print(statement.rendered.page) : statement;
  const task = {
    name: shortName,
    title: titleIn(problem, statement?.language),
    time_limit: problem.limits.timeMs / 1000,
    memory_limit: memoryMegabytes(problem),
    // task-maker gives a manager the input file only if it is named here. CMS always gives it.
    infile: interactor ? "input.txt" : (io.input ?? ""),
    outfile: io.output ?? "",
    ...(interactor && { user_io: "std_io" }),
    ...(problem.isOutputOnly && { output_only: true }),
    primary_language: statement?.language ?? "en",
    token_mode: "disabled",
    public_testcases: "all",
    score_precision: 2,
    n_input: cases.length,
    score_type: "GroupMin",
    score_type_parameters: numbered.map(({ points, numbers }) => [points, patternOf(numbers)]),
  };
  const reference = problem.solutions.find(({ isReference }) => isReference);
  const solution = reference && solutionAsFile(reference, services);
  const files: OutputFile[] = [
    { path: "task.yaml", content: stringify(task, { version: "1.1" }) },
    { path: `${jury}.cpp`, content: source },
    ...(pdf ? [{ path: "statement/statement.pdf", content: pdf }] : []),
    { path: "gen/cases.gen", content: numbered.map(taskMakerGroup).join("\n") },
    // With sol/solution.*, task-maker would write the answers anew.
    ...(solution ? [{ path: `sol/reference${solution.ending}`, content: solution.content }] : []),
    ...cmsGraders(problem, services),
    ...problem.attachments.map((file) => ({ ...file, path: `att/${file.path.replaceAll("/", "-")}` })),
    ...cases.flatMap(({ test }, index) => [
      { path: `input/input${index}.txt`, content: test.input },
      { path: `output/output${index}.txt`, content: answers[index] ?? test.answer },
    ]),
  ];
  const steps = [
    `In that folder, compile the jury's program: g++ -std=${standard} -O2 -static -o ${jury} ${jury}.cpp`,
    ...(pdf ? [] : ["Put a statement at statement/statement.pdf. CMS takes no task without one."]),
    ...(problem.isOutputOnly
      ? ["CMS numbers the files: contestants get input_000.txt, and hand in output_000.txt."]
      : []),
    "Then run cmsImportTask on the folder.",
  ];
  return { name: shortName, shape: "folder", files, steps };
}

/** CMS names its tests 000, 001 and so on. It also takes a count of tests here, but task-maker does not. */
function patternOf(numbers: number[]): string {
  return `(${numbers.map((number) => String(number).padStart(3, "0")).join("|")})$`;
}

/** task-maker takes the groups from gen/cases.gen, and not from task.yaml. */
function taskMakerGroup({ points, numbers }: { points: number; numbers: number[] }): string {
  const copies = numbers.map((number) => `: COPY input/input${number}.txt\n`);
  return `: SUBTASK ${points.toFixed(12).replace(/\.?0+$/, "")}\n${copies.join("")}`;
}

/** CMS scores a group by its worst test. So each test of a subtask that sums becomes a group of its own. */
function minimumGroups(problem: PackedProblem): { points: number; cases: ExportedCase[] }[] {
  return scoringAndRest(problem.subtasks.length > 0 ? problem.subtasks : [wholeProblem(problem)], "CMS").flatMap(
    (subtask) => {
      const { tests, points, original } = subtask;
      const caseOf = (test: PackedTest, worth: number): ExportedCase => ({
        test,
        worth,
        counting: countingIn(original, test),
      });
      if (subtask.aggregation !== "sum") return { points, cases: tests.map((test) => caseOf(test, points)) };
      return worths(subtask).map((worth, index) => ({
        points: worth,
        cases: [caseOf(tests[index] as PackedTest, worth)],
      }));
    },
  );
}

/** A manager gets the input and nothing else, so it cannot know a test's answer or its worth. */
function checkManagerFits(problem: PackedProblem, cases: ExportedCase[]): void {
  const { interactor, credit, tests } = problem;
  const answered = tests.find(({ answer }) => answer.size > 0);
  if (answered) {
    const cause = `CMS gives an interactor no answer file, and ${answered.name} has an answer`;
    throw new Unsupported("export-checker", cause, { file: interactor?.path });
  }
  const isAbsolute = interactor?.points === "absolute" || interactor?.convention === "icpc";
  if (credit && (isAbsolute || cases.some(({ worth, counting }) => worth > 0 && counting !== "share"))) {
    throw refuseCredit(problem, "CMS does not tell an interactor how a test counts");
  }
}
