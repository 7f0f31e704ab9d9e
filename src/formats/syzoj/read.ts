import { z } from "zod";
import type { JuryTool, Problem } from "../../model/problem.ts";
import { asChecker, builtin, toolAt } from "../judges/checkers.ts";
import { readSettings, refuse } from "../judges/settings.ts";
import { statedProblem } from "../judges/stated.ts";
import type { ContestLimits } from "../native/schema.ts";
import type { PackageFolder } from "../package-folder.ts";
import { choice, nonNegative, text } from "../yaml/fields.ts";

const file = "data.yml";

const schema = z.looseObject({
  subtasks: z.array(z.looseObject({ score: nonNegative, type: choice("sum", "min", "mul"), cases: z.array(text) })),
  inputFile: text.optional(),
  outputFile: text.optional(),
  specialJudge: z.looseObject({ fileName: text }).optional(),
  interactor: z.unknown().optional(),
  userOutput: text.optional(),
  extraSourceFiles: z.array(z.unknown()).optional(),
});

/** SYZOJ keeps a problem's limits in its database, so they come from the caller or the contest. */
export function readSyzoj(folder: PackageFolder, limits?: ContestLimits): Problem | undefined {
  const config = readSettings(folder, file, schema);
  if (!config) return undefined;
  const { subtasks, inputFile, outputFile, specialJudge } = config;
  if (config.interactor) refuse(folder, "a problem with an interactor", file);
  if (config.userOutput) refuse(folder, "a problem with userOutput", file);
  if (config.extraSourceFiles?.length) refuse(folder, "a problem with extraSourceFiles", file);
  // Where every test passes or fails, the product of the scores is their minimum.
  if (specialJudge && subtasks.some(({ type, cases }) => type === "mul" && cases.length > 1)) {
    folder.warn("assumed-minimum", "a subtask of type mul takes its worst test's score, not the product", { file });
  }
  const tool: JuryTool | undefined = specialJudge && toolAt(folder, specialJudge.fileName, "syzoj", file);
  return statedProblem(folder, {
    format: "syzoj",
    file,
    checker: asChecker(tool) ?? builtin({ by: "line-tokens-skip-blank" }),
    subtasks: subtasks.map(({ score, type, cases }, index) => ({
      name: `subtask${index + 1}`,
      points: score,
      aggregation: type === "sum" ? "sum" : "min",
      tests: cases.map((name) => ({
        input: inputFile?.split("#").join(name),
        answer: outputFile?.split("#").join(name),
        timeMs: limits?.time,
        memoryKiB: limits?.memory,
      })),
    })),
  });
}
