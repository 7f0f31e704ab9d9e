import { readFileSync } from "node:fs";
import { excerpt } from "../../judge/excerpt.ts";
import { describeMutant, type Mutant } from "../../languages/mutants/mutant.ts";
import { DiagnosticList, Refusal, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Audit, AuditResult, Change, Outcome } from "../../model/documents.ts";
import type { AuditOptions } from "../../model/options.ts";
import { reachedBounds } from "../checks/test-data.ts";
import type { Engine } from "../engine.ts";
import { prepareJudging } from "../judging/setup.ts";
import { locate } from "../locate.ts";
import { withContest } from "../open-contest.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import type { ContestReportWriter, WriteReport } from "../report.ts";
import { collectInputs } from "../search/candidate.ts";
import { Clock } from "../search/clock.ts";
import { openGuide } from "../search/explore/guide.ts";
import { Repeater } from "../search/repeat/repeater.ts";
import { SearchRunner } from "../search/runner.ts";
import { requireWritablePlan } from "../search/save.ts";
import { auditContest, outcomeOf } from "./audit-contest.ts";
import { DEFAULT_BUDGET, shareBudget } from "./budget.ts";
import { closingTests } from "./closing.ts";
import { cover } from "./cover.ts";
import { Examiner, type MutantOutcome } from "./examiner.ts";
import { explore, strengthenedContexts } from "./exploration.ts";
import { fixTests, proposeTests } from "./fix.ts";
import { MutantRunner } from "./mutant-runner.ts";
import { openOriginal, openSteering } from "./original.ts";
import { timeTests } from "./probes.ts";
import { describeReach, findDoubt } from "./reach.ts";
import { openScreen } from "./screen.ts";

/** Of a bounded audit's time; the rest is for shrinking. */
const EXAMINING_SHARE = 0.92;

const OUTPUT_ONLY = "audit cannot serve an output-only problem: contestants hand in outputs for fixed tests";

/** Finds small changes to the reference that the tests let through. */
export async function audit(engine: Engine, options: AuditOptions): Promise<Outcome & Partial<AuditResult>> {
  const { root, isContest } = locate(options.package);
  return engine.call(options, [root], async (call) => {
    const auditAt = (root: string, report?: ContestReportWriter): Promise<StageResult<Audit>> =>
      withPackage(call, root, options, async (opened) => {
        if (!opened.problem.isOutputOnly) return auditPackage(opened, options, report?.forProblem(opened));
        if (isContest) return { diagnostics: [warning("output-only", OUTPUT_ONLY)] };
        throw new Refusal("output-only", OUTPUT_ONLY);
      });
    if (isContest) return withContest(call, root, (contest) => auditContest(call, contest, options, auditAt));
    const { value, diagnostics } = await auditAt(root);
    return { ...value, ...outcomeOf([value], diagnostics) };
  });
}

async function auditPackage(
  opened: OpenPackage,
  options: AuditOptions,
  intoContestReport?: WriteReport,
): Promise<StageResult<Audit>> {
  const { problem, progress } = opened;
  const { seed = 1, timeMs = Infinity, fix = false, report } = options;
  const found = new DiagnosticList();
  const writeReport =
    intoContestReport ?? (report ? (await import("../report.ts")).prepareReport(opened, options) : undefined);
  if (fix) requireWritablePlan(problem, "--fix");
  const setup = found.take(await prepareJudging(opened));
  const original = setup && found.take(await openOriginal(opened));
  if (!setup || !original) return found.result(undefined);
  const { data, limits } = setup;
  const knownInputs = collectInputs(problem, data);
  const tests = found.take(await timeTests(opened, setup, knownInputs, original));
  if (!tests) return found.result(undefined);

  const whole = new Clock(timeMs);
  const search = new SearchRunner(data, new Clock(timeMs * EXAMINING_SHARE), new Repeater(opened));
  const untimed = search.fork(new Clock());
  const runner = new MutantRunner(search, limits, original);
  const contexts = strengthenedContexts(knownInputs, problem.scoring.kind !== "pass-fail");
  const budget = { tests: options.maxTests ?? DEFAULT_BUDGET.tests, bytes: options.maxBytes ?? DEFAULT_BUDGET.bytes };
  const share = shareBudget(budget, contexts.length);
  progress.note("exploring the inputs");
  const steering = await openSteering(opened, original);
  const [guide, screen] = await Promise.all([
    openGuide(opened, { ...steering, limits }, knownInputs),
    openScreen(steering, runner, timeMs),
  ]);
  const findings = await explore(runner, { guide, screen }, knownInputs, contexts, {
    seed,
    timeMs,
    budget: share,
    fix,
  });
  const suite = await proposeTests(untimed, findings, share.tests, screen?.killRates);
  const examiner = new Examiner(runner, original, tests, screen);
  const outcomes = await examiner.examineAll({ findings, suite }, progress);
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
    reached: describeReach(findings),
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
          verdict: run.ruling.verdict,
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
  found.add(findDoubt(audited.reached, findings, knownInputs, adviceFor(search)));
  if (writeReport) {
    const audit = { ...audited, holes: audited.holes.map((hole) => ({ ...hole, input: hole.excerpt })) };
    const bounds = reachedBounds(problem, data);
    audited.report = found.take(
      writeReport(setup.tests, { command: "audit", limits, judgements: [], bounds, audit, diagnostics: found.all }),
    );
  }
  if (!fix) return found.result(audited);
  progress.note("adding tests");
  const proposal = { ...closingTests(closing, holes, suite), suite, budget };
  const added = found.take(await fixTests(opened, runner.using(untimed), knownInputs, proposal));
  return found.result({ ...audited, added });
}

function adviceFor({ grammar, clock }: SearchRunner): string {
  if (!grammar) return "describe the input in a grammar";
  return clock.expired ? "raise --time" : "state the grammar's conditions as bounds, or give it an example";
}
