import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gatherEvidence } from "../../judge/evidence.ts";
import { error, Refusal, warning } from "../../model/diagnostic.ts";
import type { Evidence, Verdict } from "../../model/judgement.ts";
import type { Program } from "../../model/problem.ts";
import { compileSubmission, openCourtroom } from "../judging/courtroom.ts";
import { resolveGiven } from "../judging/submissions.ts";
import { locatePackage } from "../locate.ts";
import { Clock } from "../search/clock.ts";
import { Lab, type Trial } from "../search/lab.ts";
import { addTests, requireWritablePlan, wasSaveRefused } from "../search/save.ts";
import { type Collection, collect } from "../search/specimen.ts";
import { Supply } from "../search/supply.ts";
import { type Outcome, type SessionOptions, withSession } from "../session.ts";
import { type Workshop, withWorkshop } from "../workshop.ts";
import { type Confirmation, confirm } from "./confirm.ts";
import { type Catch, Hunt } from "./hunt.ts";
import { choosePanel, type Member, type Panel } from "./panel.ts";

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
  const panel = await choosePanel(workshop, room, program);
  const collection = collect(problem, room.data);
  const started = Date.now();
  const lab = Lab.open(workshop, room, new Clock(request.timeMs));
  const { finding, ...searched } = await investigate(workshop, lab, collection, suspect, panel, request.seed);
  const stressed: Stressed = { ...searched, elapsedMs: Date.now() - started };
  diagnostics.push(...lab.warnings);
  if (!finding && searched.runs === 0) {
    const message = "was tried on no input to its end, so nothing is shown; raise --time";
    diagnostics.push(warning("nothing-tried", message, { file: path }));
  }
  if (!finding) return stressed;

  const { found, confirmation } = finding;
  if (confirmation.kind === "disputed") {
    const [oracle, reference] = [panel.oracle?.path ?? "", panel.authority?.path ?? ""];
    diagnostics.push(
      error("oracle-disagrees", `the oracle and ${reference} disagree on a valid input`, { file: oracle }),
    );
    return { ...stressed, counterexample: describe(found, reference, swapSides(confirmation.trial), [oracle]) };
  }
  const counterexample = describe(found, path, confirmation.trial, confirmation.by);
  if (!request.save || counterexample.verdict === "JE") return { ...stressed, counterexample };
  const addition = {
    ...found.specimen,
    stem: "stress",
    description: `${basename(path)} gets ${counterexample.verdict}`,
  };
  const { added, faults } = await addTests(workshop, collection, [addition]);
  diagnostics.push(...faults);
  return { ...stressed, counterexample, saved: added[0] };
}

type Investigation = Pick<Stressed, "runs" | "against"> & {
  finding?: { found: Catch; confirmation: Exclude<Confirmation, { kind: "overturned" }> };
};

/** Where the fastest solution proves wrong, the search starts again with the authority in its place. */
async function investigate(
  workshop: Workshop,
  lab: Lab,
  collection: Collection,
  suspect: Member,
  panel: Panel,
  seed: number,
): Promise<Investigation> {
  const { progress } = workshop;
  const hunt = new Hunt(suspect, panel.fastest, (runs) => progress.note(`searching: ${runs} inputs tried`));
  const found = await hunt.run(lab, collection.stored, await Supply.open(workshop, lab, collection, seed));
  const searched = { runs: hunt.runs, against: panel.fastest?.path };
  if (!found) return searched;
  const confirmation = await confirm(lab, found, suspect, panel);
  if (confirmation.kind !== "overturned") return { ...searched, finding: { found, confirmation } };
  if (confirmation.warning) lab.warn(confirmation.warning);
  return investigate(workshop, lab, collection, suspect, { ...panel, fastest: panel.authority }, seed);
}

/** The oracle's trial against the reference's answer, as the reference's against the oracle's. */
function swapSides({ test, execution }: Trial): Trial {
  return {
    test: { ...test, answer: execution.output },
    execution: { ...execution, output: test.answer },
    ruling: { verdict: "WA", message: "the oracle disagrees" },
  };
}

function describe(
  found: Catch,
  path: string,
  { test, execution, ruling }: Trial,
  confirmedBy: string[],
): Counterexample {
  const [input = "", expected = "", actual = ""] = [test.input, test.answer, execution.output].map(({ location }) =>
    readFileSync(location, "utf8"),
  );
  return {
    ...{ input, expected, actual, path, verdict: ruling.verdict, message: ruling.message, confirmedBy },
    ...{ origin: found.specimen.origin, foundBytes: found.foundBytes, cutShort: found.cutShort ?? false },
    evidence: gatherEvidence(test, execution.output, execution.measurement.stderr, ruling.place),
  };
}
