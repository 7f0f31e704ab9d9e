import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gatherEvidence } from "../../judge/evidence.ts";
import { error, Refusal, warning } from "../../model/diagnostic.ts";
import type { Evidence, Verdict } from "../../model/judgement.ts";
import type { Program } from "../../model/problem.ts";
import { compileSubmission, openCourtroom } from "../judging/courtroom.ts";
import { resolveGiven } from "../judging/submissions.ts";
import { locatePackage } from "../locate.ts";
import { collectInputs, type KnownInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { InputSource } from "../search/input-source.ts";
import { type JudgedRun, SearchRunner } from "../search/runner.ts";
import { addTests, requireWritablePlan, wasSaveRefused } from "../search/save.ts";
import { type Outcome, type SessionOptions, withSession } from "../session.ts";
import { type Workshop, withWorkshop } from "../workshop.ts";
import { type Confirmation, confirm } from "./confirm.ts";
import { FailureSearch, type Finding } from "./failure-search.ts";
import { chooseTrusted, type SolverWithLimits, type TrustedSolutions } from "./trusted-solutions.ts";

export interface StressRequest {
  file: string;
  timeMs: number;
  seed: number;
  save?: boolean;
}

export interface Counterexample {
  /** Whole texts. */
  input: string;
  expected: string;
  actual: string;
  /** Whose output `actual` is: the stressed file's, or the reference's where the oracle disputes it. */
  path: string;
  verdict: Verdict;
  message?: string;
  /** The solutions that gave `expected`, or agree with it. */
  confirmedBy: string[];
  origin: string;
  foundBytes: number;
  /** The time ran out while it was being shrunk. */
  cutShort: boolean;
  evidence: Evidence;
}

export interface Stressed {
  runs: number;
  elapsedMs: number;
  /** The solution that answered during the search. */
  against?: string;
  counterexample?: Counterexample;
  /** The name of the test that `save` added. */
  saved?: string;
}

export type StressOutcome = Outcome & { stressed?: Stressed };

export function stress(session: SessionOptions, request: StressRequest): Promise<StressOutcome> {
  const root = locatePackage(session.directory);
  const program = { path: request.file, location: resolveGiven([request.file])[0] as string };
  return withSession(session, [root, program.location], async (opened) => {
    const { result, diagnostics } = await withWorkshop(opened, root, (workshop) =>
      stressFile(workshop, program, request),
    );
    const failed = result?.counterexample !== undefined;
    return { stressed: result, diagnostics, failed, incomplete: wasSaveRefused(diagnostics) };
  });
}

async function stressFile(workshop: Workshop, program: Program, request: StressRequest): Promise<Stressed | undefined> {
  const { problem, diagnostics } = workshop;
  const { path } = program;
  if (request.save) requireWritablePlan(problem, "--save");
  const [compiled, room] = await Promise.all([compileSubmission(workshop, program), openCourtroom(workshop, {})]);
  if (compiled.kind === "rejected")
    diagnostics.push(error("compile-failed", `does not compile:\n${compiled.message}`, { file: path }));
  else if (compiled.kind !== "ready") throw new Refusal("not-judged", compiled.message, { file: path });
  if (compiled.kind !== "ready" || !room) return undefined;

  const suspect = { path, executable: compiled.executable, limits: room.limits };
  const trusted = await chooseTrusted(workshop, room, program);
  const knownInputs = collectInputs(problem, room.data);
  const started = Date.now();
  const runner = SearchRunner.open(workshop, room, new Clock(request.timeMs));
  const { finding, ...searched } = await investigate(workshop, runner, knownInputs, suspect, trusted, request.seed);
  const stressed: Stressed = { ...searched, elapsedMs: Date.now() - started };
  diagnostics.push(...runner.warnings);
  if (!finding && searched.runs === 0) {
    const message = "did not finish any input before the time ran out; raise --time";
    diagnostics.push(warning("nothing-tried", message, { file: path }));
  }
  if (!finding) return stressed;

  const { found, confirmation } = finding;
  if (confirmation.kind === "disputed") {
    const [oracle, reference] = [trusted.oracle?.path ?? "", trusted.authority?.path ?? ""];
    diagnostics.push(
      error("oracle-disagrees", `the oracle and ${reference} disagree on a valid input`, { file: oracle }),
    );
    return { ...stressed, counterexample: describe(found, reference, swapSides(confirmation.trial), [oracle]) };
  }
  const counterexample = describe(found, path, confirmation.trial, confirmation.by);
  if (!request.save || counterexample.verdict === "JE") return { ...stressed, counterexample };
  const addition = {
    ...found.candidate,
    stem: "stress",
    description: `${basename(path)} gets ${counterexample.verdict}`,
  };
  const { added, faults } = await addTests(workshop, knownInputs, [addition]);
  diagnostics.push(...faults);
  return { ...stressed, counterexample, saved: added[0] };
}

type Investigation = Pick<Stressed, "runs" | "against"> & {
  finding?: { found: Finding; confirmation: Exclude<Confirmation, { kind: "overturned" }> };
};

/** Where the fastest solution proves wrong, the search starts again with the authority in its place. */
async function investigate(
  workshop: Workshop,
  runner: SearchRunner,
  knownInputs: KnownInputs,
  suspect: SolverWithLimits,
  trusted: TrustedSolutions,
  seed: number,
): Promise<Investigation> {
  const { progress } = workshop;
  const search = new FailureSearch(suspect, trusted.fastest, (runs) =>
    progress.note(`searching: ${runs} inputs tried`),
  );
  const found = await search.run(
    runner,
    knownInputs.stored,
    await InputSource.open(workshop, runner, knownInputs, seed),
  );
  const searched = { runs: search.runs, against: trusted.fastest?.path };
  if (!found) return searched;
  const confirmation = await confirm(runner, found, suspect, trusted);
  if (confirmation.kind !== "overturned") return { ...searched, finding: { found, confirmation } };
  if (confirmation.warning) runner.warn(confirmation.warning);
  return investigate(workshop, runner, knownInputs, suspect, { ...trusted, fastest: trusted.authority }, seed);
}

/** Makes the oracle's output the expected one, and the reference's answer the wrong output. */
function swapSides({ test, execution }: JudgedRun): JudgedRun {
  return {
    test: { ...test, answer: execution.output },
    execution: { ...execution, output: test.answer },
    ruling: { verdict: "WA", message: "the oracle disagrees" },
  };
}

function describe(
  found: Finding,
  path: string,
  { test, execution, ruling }: JudgedRun,
  confirmedBy: string[],
): Counterexample {
  const [input = "", expected = "", actual = ""] = [test.input, test.answer, execution.output].map(({ location }) =>
    readFileSync(location, "utf8"),
  );
  return {
    ...{ input, expected, actual, path, verdict: ruling.verdict, message: ruling.message, confirmedBy },
    ...{ origin: found.candidate.origin, foundBytes: found.foundBytes, cutShort: found.cutShort ?? false },
    evidence: gatherEvidence(test, execution.output, execution.measurement.stderr, ruling.place),
  };
}
