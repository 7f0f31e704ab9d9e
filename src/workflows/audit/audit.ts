import { readFileSync } from "node:fs";
import { excerpt } from "../../judge/excerpt.ts";
import { describeMutant, type Mutant, type MutationKind } from "../../languages/mutants/mutant.ts";
import { warning } from "../../model/diagnostic.ts";
import type { Hole } from "../../model/judgement.ts";
import { reachedBounds } from "../checks/test-data.ts";
import { type Courtroom, openCourtroom } from "../judging/courtroom.ts";
import { locatePackage } from "../locate.ts";
import { collectInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { InputSource } from "../search/input-source.ts";
import { SearchRunner } from "../search/runner.ts";
import { requireWritablePlan, wasSaveRefused } from "../search/save.ts";
import { type Outcome, type SessionOptions, withSession } from "../session.ts";
import { type Workshop, withWorkshop } from "../workshop.ts";
import { cover } from "./cover.ts";
import { Examiner, type MutantOutcome } from "./examiner.ts";
import { fixTests } from "./fix.ts";
import { MutantRunner } from "./mutant-runner.ts";
import { openOriginal } from "./original.ts";
import { timeTests } from "./probes.ts";

/** Of a bounded audit's time; the rest is for shrinking. */
const EXAMINING_SHARE = 0.85;

export interface AuditRequest {
  timeMs?: number;
  seed: number;
  fix?: boolean;
  report?: boolean;
}

export type Change = Omit<Hole, "input"> & { kind: MutationKind };

export interface Audited {
  /** The solution that was mutated. */
  path: string;
  tests: number;
  /** Without those that do not compile. */
  mutants: number;
  killed: number;
  /** Of the killed: those that ran past the time limit. */
  looped: number;
  /** Inputs that expose holes, each with the changes that it exposes. */
  exposures: { input: string; excerpt: string; changes: Change[] }[];
  possiblyEquivalent: Change[];
  notReached: Change[];
  /** How many inputs each survivor was tried on. */
  probes: number;
  /** The tests that `fix` added. */
  added?: string[];
  report?: string;
}

export type AuditOutcome = Outcome & { audited?: Audited };

export function audit(session: SessionOptions, request: AuditRequest): Promise<AuditOutcome> {
  const root = locatePackage(session.directory);
  return withSession(session, [root], async (opened) => {
    const { result, diagnostics } = await withWorkshop(opened, root, (workshop) => auditPackage(workshop, request));
    const failed = (result?.exposures.length ?? 0) > 0 && !result?.added?.length;
    return { audited: result, diagnostics, failed, incomplete: wasSaveRefused(diagnostics) };
  });
}

/** Each change with its input, whole or cut short. */
export function listHoles({ exposures }: Audited, text: "input" | "excerpt"): (Hole & Change)[] {
  return exposures.flatMap((exposure) => exposure.changes.map((change) => ({ input: exposure[text], ...change })));
}

async function auditPackage(workshop: Workshop, request: AuditRequest): Promise<Audited | undefined> {
  const { problem, diagnostics, progress } = workshop;
  if (request.report) (await import("../report.ts")).checkReportTarget(workshop);
  if (request.fix) requireWritablePlan(problem, "--fix");
  const room = await openCourtroom(workshop, {});
  const original = room && (await openOriginal(workshop));
  if (!room || !original) return undefined;
  const knownInputs = collectInputs(problem, room.data);
  const tests = await timeTests(workshop, room, knownInputs, original);
  if (!tests) return undefined;

  const { timeMs = Infinity } = request;
  const whole = new Clock(timeMs);
  const search = SearchRunner.open(workshop, room, new Clock(timeMs * EXAMINING_SHARE));
  const runner = new MutantRunner(search, room.limits, original);
  const examiner = new Examiner(runner, original, tests);
  const outcomes = await examiner.examineAll(
    await InputSource.open(workshop, search, knownInputs, request.seed),
    progress,
  );
  const { text, mutants } = original;
  diagnostics.push(...search.warnings);

  const describe = (mutant: Mutant): Change => ({
    file: original.path,
    ...describeMutant(text, mutant),
    kind: mutant.kind,
  });
  const having = (kind: MutantOutcome["kind"] | undefined): Mutant[] =>
    mutants.filter((mutant) => outcomes.get(mutant)?.kind === kind);
  const holes = mutants.flatMap((mutant) => {
    const outcome = outcomes.get(mutant);
    return outcome?.kind === "hole" ? { ...outcome, change: describe(mutant) } : [];
  });
  progress.note("shrinking the inputs that expose holes");
  const closing = await cover(runner.using(search.fork(whole)), holes);
  const audited: Audited = {
    path: original.path,
    tests: room.tests.length,
    probes: examiner.probeCount,
    mutants: mutants.length - having("does not compile").length,
    killed: having("killed").length,
    looped: [...outcomes.values()].filter((outcome) => outcome?.kind === "killed" && outcome.verdict === "TLE").length,
    exposures: closing.map(({ candidate: { input }, holes }) => ({
      input: readFileSync(input.location, "utf8"),
      excerpt: excerpt(input),
      changes: holes.map(({ change }) => change).sort((a, b) => a.line - b.line),
    })),
    possiblyEquivalent: having("possibly equivalent").map(describe),
    notReached: having(undefined).map(describe),
  };
  if (audited.notReached.length > 0) {
    const message = `the time ran out with ${audited.notReached.length} of ${audited.mutants} mutants undecided; raise --time`;
    diagnostics.push(warning("not-reached", message));
  }
  if (request.report) audited.report = await writeAuditReport(workshop, room, audited);
  if (!request.fix) return audited;
  progress.note("adding tests");
  const additions = closing.map(({ candidate, holes: [hole] }) => {
    const description = `exposes a mistake in line ${hole?.change.line} of the reference (${hole?.change.kind})`;
    return { ...candidate, stem: "audit", description };
  });
  return { ...audited, added: await fixTests(workshop, search.fork(new Clock()), room.data, knownInputs, additions) };
}

async function writeAuditReport(
  workshop: Workshop,
  { tests, limits, data }: Courtroom,
  audited: Audited,
): Promise<string> {
  const { mutants, killed, possiblyEquivalent } = audited;
  return (await import("../report.ts")).writeReport(workshop, tests, {
    ...{ command: "audit", limits, judgements: [], bounds: reachedBounds(workshop, data) },
    audit: { mutants, killed, holes: listHoles(audited, "excerpt"), possiblyEquivalent },
  });
}
