import { z } from "zod";
import type { CheckerChoice, Problem } from "../../model/problem.ts";
import { asChecker, builtin, toolFromSource, withinDigits } from "../judges/checkers.ts";
import { isLemonFile, type ListedContest } from "../judges/collection.ts";
import { refuse } from "../judges/settings.ts";
import { type StatedSubtask, statedProblem } from "../judges/stated.ts";
import type { PackageFolder } from "../package-folder.ts";

/** Among a test case's inputs, this stands for an earlier test case that it depends on. */
const DEPENDENCY = /^(\d+)_lemon_SUbtaskDEPENDENCE_fLAg$/;
const TASK_TYPES = ["traditional", "answers-only", "interaction", "communication", "communication"];

const testCaseSchema = z.object({
  fullScore: z.number().nonnegative(),
  timeLimit: z.number(),
  memoryLimit: z.number(),
  inputFiles: z.array(z.string()),
  outputFiles: z.array(z.string()),
});
const taskSchema = z.object({
  problemTitle: z.string(),
  sourceFileName: z.string(),
  inputFileName: z.string(),
  outputFileName: z.string(),
  standardInputCheck: z.boolean(),
  standardOutputCheck: z.boolean(),
  taskType: z.int(),
  comparisonMode: z.int(),
  realPrecision: z.int().nonnegative(),
  specialJudge: z.string(),
  testCases: z.array(testCaseSchema),
});
const contestSchema = z.object({ contestTitle: z.string(), tasks: z.array(taskSchema) });

type Task = z.output<typeof taskSchema>;

export function readLemon(folder: PackageFolder): ListedContest | undefined {
  const [file = "", rival] = folder.list(".", () => false).flatMap(({ name }) => (isLemonFile(name) ? name : []));
  if (rival) return folder.error("many-packages", `both ${file} and ${rival} describe a contest; move one away`);
  const bytes = folder.bytes(file);
  if (!bytes) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    const advice = "If an old Lemon wrote it, open the contest in LemonLime and save it";
    return folder.error("invalid-value", `the file is not JSON. ${advice}`, { file });
  }
  const { data, error } = contestSchema.safeParse(json);
  const [issue] = error?.issues ?? [];
  if (!data) return folder.error("invalid-value", `${issue?.path.join(".")}: ${issue?.message}`, { file });
  return {
    title: data.contestTitle,
    problems: data.tasks.map((task) => ({
      name: task.sourceFileName || task.problemTitle,
      read: () => readTask(folder, task, file),
    })),
  };
}

function readTask(folder: PackageFolder, task: Task, file: string): Problem | undefined {
  if (task.taskType !== 0) return refuse(folder, `a task of type ${TASK_TYPES[task.taskType] ?? task.taskType}`, file);
  const checker = readChecker(folder, task, file);
  if (!checker) return undefined;
  return statedProblem(folder, {
    format: "lemon",
    file,
    title: task.problemTitle,
    checker,
    io: {
      input: task.standardInputCheck ? undefined : task.inputFileName,
      output: task.standardOutputCheck ? undefined : task.outputFileName,
    },
    subtasks: task.testCases.map(
      ({ fullScore, timeLimit, memoryLimit, inputFiles, outputFiles }, index): StatedSubtask => {
        const inputs = inputFiles.filter((name) => !DEPENDENCY.test(name));
        if (inputs.length !== outputFiles.length || inputs.length === 0) {
          folder.error("invalid-value", `test case ${index + 1} needs inputs, and an output for each`, { file });
        }
        return {
          name: `subtask${index + 1}`,
          points: fullScore,
          aggregation: "min",
          includes: inputFiles
            .filter((name) => DEPENDENCY.test(name))
            .map((name) => name.replace(DEPENDENCY, "subtask$1")),
          tests: inputs.map((input, place) => ({
            input: `data/${input.replaceAll("\\", "/")}`,
            answer: `data/${outputFiles[place]}`,
            timeMs: timeLimit,
            memoryKiB: memoryLimit * 1024,
          })),
        };
      },
    ),
  });
}

function readChecker(folder: PackageFolder, task: Task, file: string): CheckerChoice | undefined {
  switch (task.comparisonMode) {
    case 0:
      return builtin({ by: "exact-lines" });
    case 1:
      return builtin({ by: "line-tokens" });
    case 3:
      return builtin(withinDigits(task.realPrecision));
    case 4:
      return asChecker(toolFromSource(folder, `data/${task.specialJudge}`, "lemon", file));
    case 5:
      return asChecker(toolFromSource(folder, `data/${task.specialJudge}`, "testlib", file));
    default:
      return refuse(folder, "a task that compares with an external tool", file);
  }
}
