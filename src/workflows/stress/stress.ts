import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gatherEvidence } from "../../judge/evidence.ts";
import type { TestRun } from "../../judge/solution-runner.ts";
import { DiagnosticList, error, Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Counterexample, Outcome, StressResult } from "../../model/documents.ts";
import type { StressOptions } from "../../model/options.ts";
import type { Program } from "../../model/problem.ts";
import type { Engine } from "../engine.ts";
import { prepareJudging } from "../judging/setup.ts";
import { resolveGiven } from "../judging/submissions.ts";
import { callOnPackage, type OpenPackage } from "../open-package.ts";
import type { Progress } from "../progress.ts";
import { collectInputs, type KnownInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { InputSource } from "../search/input-source.ts";
import { SearchRunner } from "../search/runner.ts";
import { addTests, requireWritablePlan, wasSaveRefused } from "../search/save.ts";
import { type Confirmation, confirm } from "./confirm.ts";
import { FailureSearch, type Finding } from "./failure-search.ts";
import { chooseTrusted, type SolverWithLimits, type TrustedSolutions } from "./trusted-solutions.ts";

const DEFAULT_TIME_MS = 10_000;

/** Searches for a smallest input on which a solution fails. */
export async function stress(engine: Engine, given: StressOptions): Promise<Outcome & Partial<StressResult>> {
  const { file, seed = randomInt(1_000_000), timeMs = DEFAULT_TIME_MS } = given;
  const program = { path: file, location: resolveGiven([file])[0] as string };
  const { value, ...outcome } = await callOnPackage(engine, given, [program.location], (opened) =>
    stressFile(opened, program, { ...given, seed, timeMs }),
  );
  return {
    ...outcome,
    ...value,
    seed,
    failed: Boolean(value?.counterexample),
    incomplete: wasSaveRefused(outcome.diagnostics),
  };
}

async function stressFile(
  opened: OpenPackage,
  program: Program,
  { seed, timeMs, save, sanitize }: StressOptions & { seed: number; timeMs: number },
): Promise<StageResult<StressResult>> {
  const { problem, programs, progress } = opened;
  const file = program.path;
  const list = new DiagnosticList();
  if (save) requireWritablePlan(problem, "--save");
  const [compiled, prepared] = await Promise.all([
    programs.compileSubmission(program, sanitize),
    prepareJudging(opened),
  ]);
  const setup = list.take(prepared);
  if (compiled.kind === "rejected")
    list.add([error("compile-failed", `does not compile:\n${compiled.message}`, { file })]);
  else if (compiled.kind !== "ready") throw new Refusal("not-judged", compiled.message, { file });
  if (compiled.kind !== "ready" || !setup) return list.result(undefined);

  const suspect = { path: file, executable: compiled.executable, limits: setup.limits };
  const trusted = list.take(await chooseTrusted(opened, setup, program));
  const knownInputs = collectInputs(problem, setup.data);
  const started = Date.now();
  const runner = new SearchRunner(setup.data, new Clock(timeMs));
  const { finding, ...searched } = await investigate(progress, runner, knownInputs, suspect, trusted, seed);
  const result: StressResult = { ...searched, elapsedMs: Date.now() - started, counterexample: null };
  list.add(runner.warnings);
  if (!finding && searched.runs === 0) {
    list.add([warning("nothing-tried", "did not finish any input before the time ran out; raise --time", { file })]);
  }
  if (!finding) return list.result(result);

  const { found, confirmation } = finding;
  if (confirmation.kind === "disputed") {
    const [oracle, reference] = [trusted.oracle?.path ?? "", trusted.authority?.path ?? ""];
    list.add([error("oracle-disagrees", `the oracle and ${reference} disagree on a valid input`, { file: oracle })]);
    return list.result({
      ...result,
      counterexample: describe(found, reference, swapSides(confirmation.trial), [oracle]),
    });
  }
  const counterexample = describe(found, file, confirmation.trial, confirmation.by);
  if (!save || counterexample.verdict === "JE") return list.result({ ...result, counterexample });
  const addition = {
    ...found.candidate,
    stem: "stress",
    description: `${basename(file)} gets ${counterexample.verdict}`,
  };
  const [saved] = list.take(await addTests(opened, knownInputs, [addition]));
  return list.result({ ...result, counterexample, saved });
}

type Investigation = Pick<StressResult, "runs" | "against"> & {
  finding?: { found: Finding; confirmation: Exclude<Confirmation, { kind: "overturned" }> };
};

/** Where the fastest solution proves wrong, the search starts again with the authority in its place. */
async function investigate(
  progress: Progress,
  runner: SearchRunner,
  knownInputs: KnownInputs,
  suspect: SolverWithLimits,
  trusted: TrustedSolutions,
  seed: number,
): Promise<Investigation> {
  const search = new FailureSearch(suspect, trusted.fastest, (runs) =>
    progress.note(`searching: ${runs} inputs tried`),
  );
  const found = await search.run(runner, knownInputs.stored, new InputSource(runner, knownInputs, seed));
  const searched = { runs: search.runs, against: trusted.fastest?.path };
  if (!found) return searched;
  const confirmation = await confirm(runner, found, suspect, trusted);
  if (confirmation.kind !== "overturned") return { ...searched, finding: { found, confirmation } };
  if (confirmation.warning) runner.warn(confirmation.warning);
  return investigate(progress, runner, knownInputs, suspect, { ...trusted, fastest: trusted.authority }, seed);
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
