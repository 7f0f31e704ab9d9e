import { readFileSync } from "node:fs";
import { excerpt } from "../../judge/excerpt.ts";
import { describeMutant, type Mutant } from "../../languages/mutants/mutant.ts";
import { DiagnosticList, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Audit, AuditResult, Change, Outcome } from "../../model/documents.ts";
import type { AuditOptions } from "../../model/options.ts";
import { reachedBounds } from "../checks/test-data.ts";
import type { Engine } from "../engine.ts";
import { prepareJudging } from "../judging/setup.ts";
import { locate } from "../locate.ts";
import { withContest } from "../open-contest.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import { collectInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { InputSource } from "../search/input-source.ts";
import { SearchRunner } from "../search/runner.ts";
import { requireWritablePlan } from "../search/save.ts";
import { auditContest, outcomeOf } from "./audit-contest.ts";
import { cover } from "./cover.ts";
import { Examiner, type MutantOutcome } from "./examiner.ts";
import { fixTests } from "./fix.ts";
import { MutantRunner } from "./mutant-runner.ts";
import { openOriginal } from "./original.ts";
import { timeTests } from "./probes.ts";

/** Of a bounded audit's time; the rest is for shrinking. */
const EXAMINING_SHARE = 0.85;

/** Finds small changes to the reference that the tests let through. */
export async function audit(engine: Engine, options: AuditOptions): Promise<Outcome & Partial<AuditResult>> {
  const { root, isContest } = locate(options.package);
  return engine.call(options, [root], async (call) => {
    const auditAt = (root: string): Promise<StageResult<Audit>> =>
      withPackage(call, root, options, (opened) => auditPackage(opened, options));
    if (isContest) return withContest(call, root, (contest) => auditContest(call, contest, auditAt));
    const { value, diagnostics } = await auditAt(root);
    return { ...value, ...outcomeOf([value], diagnostics) };
  });
}

async function auditPackage(opened: OpenPackage, options: AuditOptions): Promise<StageResult<Audit>> {
  const { problem, progress } = opened;
  const { seed = 1, timeMs = Infinity, fix, report } = options;
  const found = new DiagnosticList();
  const writeReport = report ? (await import("../report.ts")).prepareReport(opened, options) : undefined;
  if (fix) requireWritablePlan(problem, "--fix");
  const setup = found.take(await prepareJudging(opened));
  const original = setup && found.take(await openOriginal(opened));
  if (!setup || !original) return found.result(undefined);
  const { data, limits } = setup;
  const knownInputs = collectInputs(problem, data);
  const tests = found.take(await timeTests(opened, setup, knownInputs, original));
  if (!tests) return found.result(undefined);

  const whole = new Clock(timeMs);
  const search = new SearchRunner(data, new Clock(timeMs * EXAMINING_SHARE));
  const runner = new MutantRunner(search, limits, original);
  const examiner = new Examiner(runner, original, tests);
  const outcomes = await examiner.examineAll(new InputSource(search, knownInputs, seed), progress);
  const { text, mutants } = original;
  found.add(search.warnings);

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
  const audited: Audit = {
    seed,
    path: original.path,
    tests: setup.tests.length,
    probes: examiner.probeCount,
    mutants: mutants.length - having("does not compile").length,
    killed: having("killed").length,
    looped: [...outcomes.values()].filter((outcome) => outcome?.kind === "killed" && outcome.verdict === "TLE").length,
    holes: closing.flatMap(({ candidate, holes }) => {
      const texts = { input: readFileSync(candidate.input.location, "utf8"), excerpt: excerpt(candidate.input) };
      return holes
        .map(({ change, run }) => ({
          ...texts,
          expected: excerpt(run.test.answer),
          actual: excerpt(run.execution.output),
          ...change,
        }))
        .sort((a, b) => a.line - b.line);
    }),
    possiblyEquivalent: having("possibly equivalent").map(describe),
    notReached: having(undefined).map(describe),
  };
  if (audited.notReached.length > 0) {
    const message = `the time ran out with ${audited.notReached.length} of ${audited.mutants} mutants undecided; raise --time`;
    found.add([warning("not-reached", message)]);
  }
  if (writeReport) {
    const audit = { ...audited, holes: audited.holes.map((hole) => ({ ...hole, input: hole.excerpt })) };
    const bounds = reachedBounds(problem, data);
    audited.report = found.take(
      writeReport(setup.tests, { command: "audit", limits, judgements: [], bounds, audit, diagnostics: found.all }),
    );
  }
  if (!fix) return found.result(audited);
  progress.note("adding tests");
  const additions = closing.map(({ candidate, holes: [hole] }) => {
    const description = `exposes a mistake in line ${hole?.change.line} of the reference (${hole?.change.kind})`;
    return { ...candidate, stem: "audit", description };
  });
  const added = found.take(await fixTests(opened, search.fork(new Clock()), data, knownInputs, additions));
  return found.result({ ...audited, added });
}
