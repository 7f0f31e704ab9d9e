import { posix } from "node:path";
import { stringify } from "yaml";
import type {
  ExportBundle,
  ExportServices,
  OutputFile,
  PackedProblem,
  PackedSolution,
  PackedTest,
} from "../../model/packed.ts";
import { sizeLimits } from "../icpc/write.ts";
import { dataFiles, layOutTests, oneLine, prerequisiteTerms, type TestFolder, worthOf } from "../icpc/write-data.ts";
import { submissionFiles } from "../icpc/write-submissions.ts";
import { outputValidator } from "../icpc/write-tools.ts";
import type { Term } from "../writing/adapter/adapter.ts";
import { flatAttachments } from "../writing/attachments.ts";
import { chooseStatement, requireStandardStreams, titleIn, withOneCheckerSetting } from "../writing/demands.ts";
import { isOneUnit } from "../writing/inline.ts";
import { under } from "../writing/scripts.ts";
import { type ExportedCase, termsByFiles } from "../writing/terms.ts";

const SCORING_STEPS = [
  'Use DOMjudge 10 or later, and a contest whose scoreboard type is "score".',
  "After a change of groups or points, upload it as a new problem: DOMjudge keeps an unchanged test in its old group.",
];

/** The legacy ICPC format as DOMjudge reads it: a fixed time limit, one statement, and no links. */
export async function writeDomjudge(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  requireStandardStreams(given, "DOMjudge");
  const problem = withOneCheckerSetting(given, "DOMjudge", services);
  const { tests, subtasks, interactor, checker, credit, shortName, passes } = problem;
  const flags = { input: () => [], output: () => [] };
  const laidOut = layOutTests(problem, "legacy", flags, true);
  const { testFolders, terms } =
    interactor && credit
      ? identifyByFiles(problem, laidOut)
      : { testFolders: laidOut, terms: prerequisiteTerms(problem, laidOut) };
  const shared = { ...(tests[0] as PackedTest), comparison: undefined, checkerArgs: undefined };
  const output = outputValidator(
    { ...problem, tests: tests.map((test) => ({ ...test, comparison: undefined })) },
    "domjudge",
    terms,
  );
  const statement = chooseStatement(problem, "en", ["markdown", "pdf", "html"], services);
  const settings = {
    name: titleIn(problem, statement?.language),
    uuid: problem.uuid,
    type: passes
      ? `${subtasks.length > 0 ? "scoring" : "pass-fail"} multi-pass`
      : subtasks.length > 0
        ? "scoring"
        : undefined,
    ...(output.files.length > 0 && { validation: interactor ? "custom interactive" : "custom" }),
    validator_flags: oneLine(output.flags(shared)) || undefined,
    limits: { ...sizeLimits(problem), validation_passes: passes },
  };
  const pages: OutputFile[] = [];
  if (statement?.rendered) {
    const pdf = await services.print(statement.rendered.page);
    pages.push({ path: pdf ? "problem.pdf" : "problem.html", content: pdf ?? statement.rendered.page });
  } else if (statement) pages.push({ path: `problem.${statement.format}`, content: statement });
  const solutions = problem.solutions.flatMap((solution) => flatSolution(solution, services));
  const files = [
    { path: "problem.yaml", content: stringify(settings) },
    {
      path: "domjudge-problem.ini",
      content: `timelimit = ${problem.limits.timeMs / 1000}\n${problem.label ? `short-name = ${JSON.stringify(problem.label)}\n` : ""}`,
    },
    ...pages,
    ...under("attachments", flatAttachments(problem, services)),
    ...dataFiles(problem, testFolders, "legacy", flags),
    ...under("output_validators/validator", output.files),
    ...submissionFiles({ ...problem, solutions }, testFolders, { version: "legacy", scripts: false }, services),
  ];
  const runtimes = [checker, interactor].filter((tool) => tool && !["c", "cpp", "scripts"].includes(tool.language));
  const steps = [
    ...(subtasks.length > 0 ? SCORING_STEPS : ['Use a contest whose scoreboard type is "pass-fail".']),
    ...runtimes.map(
      (tool) => `Install ${tool?.language} on each judgehost itself, outside the chroot, for ${tool?.path}.`,
    ),
    "To have the solutions submitted, upload into a contest, as a user who belongs to a team.",
  ];
  return { name: `${shortName}.zip`, shape: "zip", files, listsFolders: true, steps };
}

/** DOMjudge passes an interactor no flags. */
function identifyByFiles(
  problem: PackedProblem,
  testFolders: TestFolder[],
): { testFolders: TestFolder[]; terms: Term[] } {
  const cases = testFolders.flatMap((testFolder) =>
    testFolder.tests.map((test): ExportedCase => {
      const worth = worthOf(testFolder);
      const own = testFolder.scoring?.aggregation === "all" ? "all" : "share";
      return { test, worth, counting: !worth || testFolder.needed?.includes(test) ? "verdict" : own };
    }),
  );
  const { terms, answers } = termsByFiles(problem, cases);
  return {
    terms,
    testFolders: testFolders.map((testFolder) => ({
      ...testFolder,
      answers: answers.splice(0, testFolder.tests.length),
    })),
  };
}

/**
 * DOMjudge submits only the files at the top of a solution's folder. Java files can be moved there, since they compile
 * from any folder.
 */
function flatSolution(solution: PackedSolution, services: ExportServices): PackedSolution[] {
  const paths = [...solution.files.keys()];
  if (isOneUnit(solution) || !paths.some((path) => path.includes("/"))) return [solution];
  const files = new Map([...solution.files].map(([path, content]) => [posix.basename(path), content]));
  if (solution.language === "java" && files.size === paths.length) {
    return [{ ...solution, files, entry: posix.basename(solution.entry) }];
  }
  services.warn("solution-left-out", "is left out, since DOMjudge takes no subfolders in a solution", {
    file: solution.path,
  });
  return [];
}
