import { createReadStream, createWriteStream, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { createJury, type Jury } from "../judge/jury/jury.ts";
import { SolutionRunner, type TestRun, toResult } from "../judge/solution-runner.ts";
import { MAX_DATA_BYTES } from "../judge/test.ts";
import type { Executable } from "../languages/executable.ts";
import { Refusal, type StageResult } from "../model/diagnostic.ts";
import type { Outcome, RunResult } from "../model/documents.ts";
import type { RunOptions } from "../model/options.ts";
import type { Limits, Problem, Program } from "../model/problem.ts";
import type { Engine } from "./engine.ts";
import { prepareJudging } from "./judging/setup.ts";
import { callOnLooseFiles, givenProgram, isOutsidePackage } from "./loose-files.ts";
import { callOnPackage, type OpenPackage } from "./open-package.ts";

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

type RunnerFor = (jury: Jury, limits: Limits) => SolutionRunner;
type Ran = StageResult<{ run: TestRun; runner: SolutionRunner }>;

/** Runs a solution once: on one of the package's tests, or on the caller's own input. */
export async function run(engine: Engine, options: RunOptions): Promise<Outcome & RunResult> {
  const { file, test } = options;
  const program = givenProgram(file);
  const work = (opened: OpenPackage): Promise<StageResult<RunResult>> => runOnce(opened, program, options);
  const isLoose = isOutsidePackage(options);
  if (isLoose && test !== undefined && !statSync(test, { throwIfNoEntry: false })?.isFile())
    throw new Refusal("no-package", "no such file; for a test's name, name its package with -C", { file: test });
  const { value, ...outcome } = await (isLoose
    ? callOnLooseFiles(engine, options, program, work)
    : callOnPackage(engine, options, [], work));
  return { ...outcome, ...value, ...(isLoose && { loose: true }), failed: value?.verdict !== "AC" };
}

async function runOnce(opened: OpenPackage, program: Program, options: RunOptions): Promise<StageResult<RunResult>> {
  const { problem, programs, services } = opened;
  const { path } = program;
  const compiled = await programs.compileSubmission(program, options.sanitize);
  if (compiled.kind === "rejected")
    return { value: { path, verdict: "CE", message: compiled.message, checked: false }, diagnostics: [] };
  if (compiled.kind !== "ready") throw new Refusal("not-judged", compiled.message, { file: path });

  const executable: Executable = compiled.executable;
  const transcript =
    options.transcript && (problem.interactor || problem.passes) ? services.cache.scratch.path() : undefined;
  const runnerFor: RunnerFor = (jury, limits) => new SolutionRunner(jury, executable, { limits, transcript });
  const name = testName(problem, options.test);
  const checked = name !== undefined;
  const { value, diagnostics } = await (checked
    ? runOnTest(opened, name, runnerFor)
    : runOnInput(opened, options, runnerFor));
  if (!value) return { diagnostics };
  const { run, runner } = value;
  const { measurement, output } = run.execution;
  const shown = transcript ? services.cache.blobs.adopt(transcript) : problem.interactor ? undefined : output;
  const result = { ...toResult(run), path, checked, runtime: run.runtime ?? executable.runtime, limits: runner.limits };
  return { value: { ...result, outputFile: shown?.location, stderr: measurement.stderr }, diagnostics };
}

/** The name of the test meant. A file is the caller's own input, unless it lies among the package's tests. */
function testName({ root, plan }: Problem, given: string | undefined): string | undefined {
  if (given === undefined || !statSync(given, { throwIfNoEntry: false })?.isFile()) return given;
  const path = relative(root, join(realpathSync.native(dirname(given)), basename(given)));
  return plan.length > 0 && /^(tests|data)\/.*\.in$/.test(path) ? path : undefined;
}

async function runOnTest(opened: OpenPackage, name: string, runnerFor: RunnerFor): Promise<Ran> {
  const { value: setup, diagnostics } = await prepareJudging(opened, { tests: [name] });
  const [test, another] = setup?.tests ?? [];
  if (!setup || !test) return { diagnostics };
  if (another) {
    const names = setup.tests.slice(0, 4).map(({ name }) => name);
    throw new Refusal(
      "many-tests",
      `${name} matches ${setup.tests.length} tests; name one, such as ${names.join(", ")}`,
    );
  }
  const runner = runnerFor(setup.jury, setup.limits);
  return { value: { run: await runner.judge(test), runner }, diagnostics };
}

/** There is no answer, so a checker is needed only to write the next pass's input. */
async function runOnInput(
  { problem, programs, services, limits }: OpenPackage,
  { test, input = [] }: Pick<RunOptions, "test"> & { input?: AsyncIterable<Uint8Array> | Uint8Array[] },
  runnerFor: RunnerFor,
): Promise<Ran> {
  const { value: jury, diagnostics } =
    problem.interactor || problem.passes
      ? await programs.openJury()
      : { value: createJury(services, problem, {}), diagnostics: [] };
  if (!jury) return { diagnostics };
  const { scratch, blobs } = services.cache;
  const draft = scratch.path();
  await pipeline(test === undefined ? input : createReadStream(test), limitSize, createWriteStream(draft));
  const runner = runnerFor(jury, { ...limits, outputBytes: MAX_OUTPUT_BYTES });
  const run = await runner.answer({
    name: test ?? "stdin",
    group: "",
    input: blobs.adopt(draft),
    constants: problem.constants,
  });
  return { value: { run, runner }, diagnostics };
}

async function* limitSize(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_DATA_BYTES) throw new Refusal("input-too-large", "the input is larger than the limit of 1 GB");
    yield chunk;
  }
}
