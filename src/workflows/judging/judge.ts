import { basename, join, parse, resolve } from "node:path";
import { languageOf } from "../../languages/catalog.ts";
import type { Contest } from "../../model/contest.ts";
import { type Diagnostic, error, hasErrors, type StageResult } from "../../model/diagnostic.ts";
import type { JudgeResult, Outcome, ProblemResults, Skipped } from "../../model/documents.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Call, Engine } from "../engine.ts";
import { locate } from "../locate.ts";
import { withContest, within } from "../open-contest.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import { judgeFiles, NOT_JUDGED } from "./judge-files.ts";
import { type FoundFile, findSubmissions, resolveGiven } from "./submissions.ts";

type Judged = { results?: Omit<ProblemResults, "problem">; submissions: Judgement[]; skipped: Skipped[] };

const ABOUT_A_SUBMISSION = [NOT_JUDGED, "jury-error"];

/** Judges files anew. In a contest, each file goes to the problem that it is named after. */
export async function judge(engine: Engine, given: JudgeOptions): Promise<Outcome & JudgeResult> {
  const { paths, csv, encoding } = given;
  const options = { ...given, all: given.all ?? csv !== undefined };
  const { root, isContest } = locate(options.package);
  const sheet = csv ? await import("./csv.ts") : undefined;
  if (csv) sheet?.checkCsvTarget(csv);
  return engine.call(options, [root, ...resolveGiven(paths)], async (call) => {
    const { files, skipped } = findSubmissions(paths, call.services.cache.scratch, encoding);
    const { diagnostics, ...result } = isContest
      ? {
          submissions: [],
          skipped: [],
          problems: [],
          ...(await withContest(call, root, (contest) => judgeContest(call, contest, files, options))),
        }
      : await judgeProblem(call, root, files, options);
    const { submissions } = result;
    const isEmpty = submissions.length === 0 && !hasErrors(diagnostics);
    if (isEmpty) diagnostics.push(error("no-submission", `found no source file to judge in ${paths.join(", ")}`));
    const unwritten = (csv && submissions.length > 0 && sheet?.writeCsv(resolve(csv), result, diagnostics)) || [];
    return {
      ...result,
      skipped: [...skipped, ...result.skipped],
      diagnostics: [...diagnostics, ...unwritten],
      incomplete: isEmpty || unwritten.length > 0 || diagnostics.some(({ code }) => code === NOT_JUDGED),
      failed: submissions.some(({ verdict }) => verdict !== "AC"),
    };
  });
}

async function judgeContest(
  call: Call,
  contest: Contest,
  files: FoundFile[],
  options: JudgeOptions,
): Promise<Outcome & JudgeResult> {
  const problemOf = ({ path }: FoundFile): string | undefined =>
    contest.problems
      .map(({ folder }) => folder)
      .find((name) => parse(path).name.trim().toLowerCase() === name.toLowerCase());
  const all = await call.services.sandbox.each(contest.problems, async ({ folder: problem }) => {
    const own = files.filter((file) => problemOf(file) === problem);
    return { problem, ...(await judgeProblem(call, join(contest.root, problem), own, options)) };
  });
  const submissions = all.flatMap(({ problem, submissions }) => submissions.map((one) => ({ ...one, problem })));
  const place = (problem: string, one: Diagnostic): Diagnostic =>
    ABOUT_A_SUBMISSION.includes(one.code) ? one : within(problem, one);
  const strays = files
    .filter((file) => !problemOf(file))
    .map(({ path }) => ({ path, reason: "not named after any problem" }));
  return {
    diagnostics: all.flatMap(({ problem, diagnostics }) => diagnostics.map((one) => place(problem, one))),
    submissions,
    skipped: [...strays, ...all.flatMap(({ skipped }) => skipped)],
    problems: all.flatMap(({ problems }) => problems),
  };
}

async function judgeProblem(
  call: Call,
  root: string,
  files: FoundFile[],
  options: JudgeOptions,
): Promise<Outcome & JudgeResult> {
  const work = (opened: OpenPackage): Promise<StageResult<Judged>> => judgeSources(opened, files, options);
  const { value, diagnostics } = files.length > 0 ? await withPackage(call, root, options, work) : { diagnostics: [] };
  const { results, submissions = [], skipped = [] } = value ?? {};
  const problems = results ? [{ problem: basename(root), ...results }] : [];
  return { diagnostics, submissions, skipped, problems, report: results?.report };
}

async function judgeSources(
  opened: OpenPackage,
  files: FoundFile[],
  options: JudgeOptions,
): Promise<StageResult<Judged>> {
  const isSource = (file: FoundFile): boolean => Boolean(file.alone || languageOf(file, opened.problem.languages));
  const sources = files.filter(isSource);
  const skipped = files.filter((file) => !isSource(file)).map(({ path }) => ({ path, reason: "not a source file" }));
  if (sources.length === 0) return { value: { submissions: [], skipped }, diagnostics: [] };
  const writeReport = options.report ? (await import("../report.ts")).prepareReport(opened, options) : undefined;
  const { value, diagnostics } = await judgeFiles(opened, sources, options);
  if (!value) return { value: { submissions: [], skipped }, diagnostics };
  const { submissions, setup } = value;
  const { limits, tests } = setup;
  const report = writeReport?.(tests, { command: "judge", limits, judgements: submissions, bounds: [], diagnostics });
  const results = { limits, tests: tests.map(({ name, group }) => ({ name, group })), report: report?.value };
  return { value: { results, submissions, skipped }, diagnostics: [...diagnostics, ...(report?.diagnostics ?? [])] };
}
