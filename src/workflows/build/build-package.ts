import { relative } from "node:path";
import { chooseTests } from "../../judge/test-sets.ts";
import { DiagnosticList, type StageResult } from "../../model/diagnostic.ts";
import type { PackageBuild } from "../../model/documents.ts";
import type { BuildOptions } from "../../model/options.ts";
import { type Problem, titleOf } from "../../model/problem.ts";
import { reachedBounds } from "../checks/test-data.ts";
import { answerInputs, type PreparedTest, type TestData } from "../data/answers.ts";
import { generateInputs } from "../data/inputs.ts";
import { validateInputs } from "../data/validate-inputs.ts";
import type { OpenPackage } from "../open-package.ts";
import { publishTests } from "../publish/publish.ts";
import { chooseSolutions } from "./choose-solutions.ts";
import { verifyPackage } from "./verify-package.ts";

/** The five steps of a build. It stops at the first that fails, and gives what it has by then. */
export async function buildPackage(
  opened: OpenPackage,
  options: BuildOptions,
): Promise<Required<StageResult<PackageBuild>> & { data?: TestData }> {
  const { problem, programs, limits } = opened;
  const found = new DiagnosticList();
  const chosen = chooseSolutions(problem, options.solutions);
  programs.startDataCompiles();
  for (const program of chosen.programs) programs.compile(program, "solution", "solution-compile");
  await programs.letCompilesStart();

  const inputs = found.take(await generateInputs(opened));
  const valid = inputs && found.take(await validateInputs(opened, inputs, options.tests));
  const answered = valid && (await answerInputs(opened, valid, problem.policy.strict ? limits : undefined));
  const data = answered && found.take(answered);
  const start = { root: problem.root, title: titleOf(problem), limits, tests: [], bounds: [] };
  if (!data) {
    const solutions = answered?.failedReference ? [{ ...answered.failedReference, asExpected: false }] : [];
    return found.result({ ...start, solutions });
  }
  const tests = chooseTests(data.tests, options.tests);
  const { confidence, ...verified } = found.take(
    await verifyPackage(opened, data, { ...chosen, tests, all: options.all, dialogues: options.report ? Infinity : 0 }),
  );
  const published = found.take(await publishTests(opened, data, { ...options, confidence }));

  const listed = tests.map((test) => listTest(problem, test));
  return {
    ...found.result({ ...start, ...verified, tests: listed, bounds: reachedBounds(problem, data), published }),
    data,
  };
}

function listTest(
  { root, policy }: Problem,
  { name, group, input, answer }: PreparedTest,
): PackageBuild["tests"][number] {
  if (policy.writable) return { name, group, input: `tests/${name}.in`, answer: `tests/${name}.ans` };
  return { name, group, input: relative(root, input.location), answer: relative(root, answer.location) };
}
