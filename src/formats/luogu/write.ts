import { stringify } from "yaml";
import {
  type ExportBundle,
  type ExportServices,
  type OutputFile,
  type PackedProblem,
  Unsupported,
} from "../../model/packed.ts";
import { formatSize } from "../../model/units.ts";
import { chooseStatement, requireStandardStreams, withOneCheckerSetting } from "../writing/demands.ts";
import { ordinal } from "../writing/naming.ts";
import { type OneFileJudge, oneFileJury } from "../writing/one-file.ts";
import { markdownWithSamples } from "../writing/samples.ts";
import { under } from "../writing/scripts.ts";
import { isWhole, scoringAndRest, wholeProblem, worths } from "../writing/subtasks.ts";
import { countingIn, termsByFiles } from "../writing/terms.ts";

const LUOGU: OneFileJudge = { name: "Luogu", standards: ["c++14"], hasPython: false };
const MAX_ZIP_BYTES = 50 * 2 ** 20;
const MAX_DATA_BYTES = 100 * 2 ** 20;

/** A flat zip of data. The statement goes beside it, since the zip may hold nothing else. */
export async function writeLuogu(given: PackedProblem, services: ExportServices): Promise<ExportBundle> {
  requireStandardStreams(given, "Luogu");
  const problem = withOneCheckerSetting(given, "Luogu", services);
  const { limits, interactor, shortName, usesJudgeComparison } = problem;
  const subtasks = scoringAndRest(problem.subtasks.length > 0 ? problem.subtasks : [wholeProblem(problem)], "Luogu");
  const cases = subtasks.flatMap((subtask, subtaskId) => {
    const { name, points, aggregation, original } = subtask;
    const each = aggregation === "sum" ? worths(subtask) : subtask.tests.map(() => points);
    if (!each.every(isWhole)) {
      const cause = `a test of ${name} is worth a fraction of a point, and Luogu takes whole numbers`;
      throw new Unsupported(
        "export-scoring",
        `${cause}; give the group or its tests other "points", or pass --pass-fail`,
      );
    }
    return subtask.tests.map((test, index) => ({
      test,
      subtaskId,
      worth: Math.round(each[index] as number),
      counting: countingIn(original, test),
    }));
  });
  const { terms, answers } = termsByFiles(problem, cases);
  const bytes = cases.reduce((sum, { test }) => sum + test.input.size + test.answer.size, 0);
  if (bytes > MAX_DATA_BYTES) {
    const sizes = [bytes, MAX_DATA_BYTES].map((size) => formatSize(size / 1024));
    throw new Unsupported("export-limit", `the tests take ${sizes[0]}, and Luogu unpacks at most ${sizes[1]}`);
  }

  const config: Record<string, object> = {};
  const files = cases.flatMap(({ test, subtaskId, worth: score }, index): OutputFile[] => {
    // A name may hold only one run of digits.
    const stem = `test${ordinal(index, cases.length)}`;
    config[`${stem}.in`] = { timeLimit: limits.timeMs, memoryLimit: limits.memoryKiB, score, subtaskId };
    return [
      { path: `${stem}.in`, content: test.input },
      { path: `${stem}.out`, content: answers[index] ?? test.answer },
    ];
  });
  files.push({ path: "config.yml", content: stringify(config) });
  const counting = problem.credit ? "share" : "verdict";
  const { source } = await oneFileJury(problem, LUOGU, { judge: "testlib", counting, terms }, services);
  if (!usesJudgeComparison) files.push({ path: "checker.cpp", content: source });
  if (interactor) files.push({ path: "interactive_lib.cpp", content: "" });

  const bundled = subtasks.flatMap(({ aggregation, points }, id) =>
    aggregation !== "sum" && points > 0 ? `#${id}` : [],
  );
  const bundling = `On the site, have each of these subtasks take the minimum of its tests: ${bundled.join(", ")}. The zip cannot say so.`;
  const tagging = `Give the problem the tag "Special Judge"${interactor ? ' and the tag "交互题"' : ""}, or checker.cpp is not used.`;
  const statement = chooseStatement(problem, "zh", ["markdown"], services);
  const text = statement && { path: "statement.md", content: markdownWithSamples(problem, statement) };
  return {
    name: `${shortName}.zip`,
    shape: "zip",
    files,
    maxZipBytes: MAX_ZIP_BYTES,
    companions: text && under(`${shortName}-statement`, [text, ...statement.assets]),
    steps: [
      ...(usesJudgeComparison ? [] : [tagging]),
      ...(bundled.length > 0 ? [bundling] : []),
      ...(text ? [`The statement to paste is in ${shortName}-statement/.`] : []),
    ],
  };
}
