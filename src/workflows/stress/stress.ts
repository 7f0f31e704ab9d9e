import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gatherEvidence } from "../../judge/evidence.ts";
import type { TestRun } from "../../judge/solution-runner.ts";
import { DiagnosticList, error, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Counterexample, Outcome, StressResult } from "../../model/documents.ts";
import type { StressOptions } from "../../model/options.ts";
import type { Program } from "../../model/problem.ts";
import type { Engine } from "../engine.ts";
import { type JudgingSetup, prepareJudging } from "../judging/setup.ts";
import { callOnLooseFiles, givenProgram, isOutsidePackage } from "../loose-files.ts";
import { callOnPackage, type OpenPackage } from "../open-package.ts";
import { collectInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { Repeater } from "../search/repeat/repeater.ts";
import { SearchRunner } from "../search/runner.ts";
import { addTests, requireWritablePlan, wasSaveRefused } from "../search/save.ts";
import { type GeneratorCommand, openGenerator, parseGenerator } from "./given-generator.ts";
import { investigate, type Parties } from "./investigate.ts";
import { chooseSubtask, inputsOfGroup, requireGroup } from "./subtasks.ts";
import type { Finding } from "./trials.ts";
import { chooseTrusted, requireCompiled, type TrustedSolutions, trustGiven } from "./trusted-solutions.ts";

const DEFAULT_TIME_MS = 10_000;

/** The programs that a call names. */
interface Named {
  program: Program;
  against?: Program;
  generator?: GeneratorCommand;
}
type Settings = StressOptions & { seed: number; timeMs: number };

/** Searches for a smallest input on which a solution fails. */
export async function stress(engine: Engine, given: StressOptions): Promise<Outcome & Partial<StressResult>> {
  const { seed = randomInt(1_000_000), timeMs = DEFAULT_TIME_MS } = given;
  const named: Named = {
    program: givenProgram(given.file),
    against: given.against === undefined ? undefined : givenProgram(given.against),
    generator: given.generator === undefined ? undefined : parseGenerator(given.generator),
  };
  if (named.against?.location === named.program.location)
    throw new Refusal("usage", "--against must name another solution than the one that is stressed");
  const isLoose = isOutsidePackage(given);
  if (isLoose) requireLooseOptions(given);
  const work = (opened: OpenPackage): Promise<StageResult<StressResult>> =>
    stressFile(opened, named, { ...given, seed, timeMs });
  const hidden = [named.program, named.against ?? []].flat().map(({ location }) => location);
  const { value, ...outcome } = await (isLoose
    ? callOnLooseFiles(engine, given, named.program, work)
    : callOnPackage(engine, given, hidden, work));
  return {
    ...outcome,
    ...value,
    ...(isLoose && { loose: true }),
    seed,
    failed: Boolean(value?.counterexample),
    incomplete: wasSaveRefused(outcome.diagnostics),
  };
}

function requireLooseOptions({ against, generator, save, group }: StressOptions): void {
  if (save || group !== undefined)
    throw new Refusal("no-package", `${save ? "--save" : "--group"} needs a package; name one with -C`);
  if (against === undefined || generator === undefined)
    throw new Refusal(
      "no-package",
      "without a package, stress needs both --against FILE and --generator FILE; or name a package with -C",
    );
}

async function stressFile(opened: OpenPackage, named: Named, settings: Settings): Promise<StageResult<StressResult>> {
  const { problem, programs } = opened;
  const { program, against } = named;
  const list = new DiagnosticList();
  if (problem.isOutputOnly) {
    throw new Refusal(
      "unsupported",
      "stress cannot serve an output-only problem, since its tests are fixed and public",
    );
  }
  if (settings.save) requireWritablePlan(problem, "--save");
  if (settings.group !== undefined) requireGroup(problem, settings.group);
  const preparing = prepareJudging(opened);
  const choose = async (): Promise<StageResult<TrustedSolutions>> => {
    const { value: setup } = await preparing;
    if (!setup) return { diagnostics: [] };
    return against ? trustGiven(opened, setup, against) : chooseTrusted(opened, setup, program);
  };
  const [compiled, prepared, chosen, openedGenerator] = await Promise.all([
    programs.compileSubmission(program, settings.sanitize),
    preparing,
    choose(),
    named.generator && openGenerator(opened, named.generator),
  ]);
  const setup = list.take(prepared);
  const executable = list.take(requireCompiled(compiled, program));
  const generator = openedGenerator && list.take(openedGenerator);
  const trusted = executable && list.take(chosen);
  if (!setup || !executable || !trusted || (named.generator && !generator)) return list.result(undefined);
  const suspect = { path: program.path, program, executable, limits: setup.limits };
  const searched = searchAndSave(opened, setup, { suspect, trusted, generator }, settings);
  return list.result(list.take(await searched.finally(() => generator?.close())));
}

async function searchAndSave(
  opened: OpenPackage,
  setup: JudgingSetup,
  parties: Parties,
  { seed, timeMs, save, group }: Settings,
): Promise<StageResult<StressResult>> {
  const { problem, services } = opened;
  const { suspect, trusted } = parties;
  const list = new DiagnosticList();
  const inputs = group === undefined ? collectInputs(problem, setup.data) : inputsOfGroup(problem, setup.data, group);
  const started = Date.now();
  const runner = new SearchRunner(setup.data, new Clock(timeMs), new Repeater(opened));
  const { finding, doubt, ...searched } = await investigate(opened, runner, parties, { inputs, seed, timeMs });
  const { timeMs: limitMs, memoryKiB } = setup.limits;
  const limits = { timeMs: limitMs, memoryKiB };
  const result: StressResult = { ...searched, limits, elapsedMs: Date.now() - started, counterexample: null };
  list.add(runner.warnings);
  if (doubt) list.add([doubt]);
  if (!finding) return list.result(result);

  const { found, confirmation } = finding;
  result.inputFile = services.cache.blobs.put(readFileSync(found.candidate.input.location)).location;
  if (confirmation.kind === "disputed") {
    const [oracle, reference] = [trusted.oracle?.path ?? "", trusted.authority?.path ?? ""];
    list.add([error("oracle-disagrees", `the oracle and ${reference} disagree on a valid input`, { file: oracle })]);
    return list.result({
      ...result,
      counterexample: describe(found, reference, swapSides(confirmation.trial), [oracle]),
    });
  }
  const counterexample = describe(found, suspect.path, confirmation.trial, confirmation.by);
  if (!save || counterexample.verdict === "JE") return list.result({ ...result, counterexample });
  const { input, context: own } = found.candidate;
  const hasChoice = group === undefined && problem.scoring.kind === "subtasks";
  const context = hasChoice ? list.take(await chooseSubtask(opened, setup, suspect, found.candidate)) : own;
  // A test of a larger subtask is still new to a smaller one.
  const known = context.group === own.group ? inputs : inputsOfGroup(problem, setup.data, context.group);
  // A generator call gives the same bytes only under the same constants. A shrunk input has no call.
  const call = context.group === own.group ? found.candidate.call : undefined;
  const description = `${basename(suspect.path)} gets ${counterexample.verdict}`;
  const [saved] = list.take(await addTests(opened, known, [{ input, context, call, stem: "stress", description }]));
  return list.result({ ...result, counterexample, saved });
}

/** Makes the oracle's output the expected one, and the reference's answer the wrong output. */
function swapSides({ test, execution }: TestRun): TestRun {
  return {
    test: { ...test, answer: execution.output },
    execution: { ...execution, output: test.answer },
    ruling: { verdict: "WA", message: "the oracle disagrees" },
  };
}

function describe(
  found: Finding,
  path: string,
  { test, execution, ruling }: TestRun,
  confirmedBy: string[],
): Counterexample {
  const [input = "", expected = "", actual = ""] = [test.input, test.answer, execution.output].map(({ location }) =>
    readFileSync(location, "utf8"),
  );
  return {
    input,
    expected,
    actual,
    path,
    verdict: ruling.verdict,
    message: ruling.message,
    confirmedBy,
    origin: found.candidate.origin,
    foundBytes: found.foundBytes,
    cutShort: found.cutShort ?? false,
    evidence: gatherEvidence(test, execution.output, execution.measurement.stderr, ruling.place),
  };
}
