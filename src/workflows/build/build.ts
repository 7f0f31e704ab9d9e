import { join } from "node:path";
import type { Contest } from "../../model/contest.ts";
import type { StageResult } from "../../model/diagnostic.ts";
import type { BuildResult, Outcome, PackageBuild } from "../../model/documents.ts";
import type { BuildOptions } from "../../model/options.ts";
import type { Call, Engine } from "../engine.ts";
import { locate } from "../locate.ts";
import { eachProblem, withContest } from "../open-contest.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import type { ContestReportWriter } from "../report.ts";
import { buildPackage } from "./build-package.ts";

/** Builds a package, or all of a contest's side by side. */
export function build(engine: Engine, options: BuildOptions): Promise<Outcome & Partial<BuildResult>> {
  const { root, isContest } = locate(options.package);
  return engine.call(options, [root], async (call) => {
    if (isContest) return withContest(call, root, (contest) => buildContest(call, contest, options));
    const { value, diagnostics } = await buildAt(call, root, options);
    return { ...value, diagnostics };
  });
}

async function buildContest(call: Call, contest: Contest, options: BuildOptions): Promise<Outcome & BuildResult> {
  const writer = options.report ? (await import("../report.ts")).prepareContestReport(contest, options) : undefined;
  const { problems, ...outcome } = await eachProblem(call, contest, (root) => buildAt(call, root, options, writer));
  const { value: report, diagnostics = [] } =
    writer?.write({ command: "build", diagnostics: outcome.diagnostics }) ?? {};
  const packages = problems.map(({ folder, label, value }) => ({
    name: folder,
    label,
    root: join(contest.root, folder),
    tests: [],
    solutions: [],
    ...value,
    report,
  }));
  return {
    ...outcome,
    diagnostics: [...outcome.diagnostics, ...diagnostics],
    report,
    tests: packages.flatMap(({ name, tests }) =>
      tests.map((test) => ({
        ...test,
        name: join(name, test.name),
        input: join(name, test.input),
        answer: join(name, test.answer),
      })),
    ),
    solutions: packages.flatMap(({ name, solutions }) =>
      solutions.map((one) => ({ ...one, path: join(name, one.path) })),
    ),
    packages,
  };
}

function buildAt(
  call: Call,
  root: string,
  options: BuildOptions,
  contest?: ContestReportWriter,
): Promise<StageResult<PackageBuild>> {
  return withPackage(call, root, { ...options, sanitizeAll: options.sanitize }, (opened) =>
    buildAndReport(opened, options, contest),
  );
}

async function buildAndReport(
  opened: OpenPackage,
  options: BuildOptions,
  contest?: ContestReportWriter,
): Promise<StageResult<PackageBuild>> {
  const writeReport = options.report
    ? (contest?.forProblem(opened) ?? (await import("../report.ts")).prepareReport(opened, options))
    : undefined;
  const { value: built, diagnostics, data } = await buildPackage(opened, options);
  const { limits, solutions: judgements, bounds } = built;
  const report = writeReport?.(data?.tests ?? [], { command: "build", limits, judgements, bounds, diagnostics });
  return { value: { ...built, report: report?.value }, diagnostics: [...diagnostics, ...(report?.diagnostics ?? [])] };
}
