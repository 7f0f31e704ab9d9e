import type { Contest } from "../model/contest.ts";
import { DiagnosticList, error, hasErrors, type StageResult } from "../model/diagnostic.ts";
import type { Outcome, StatementResult } from "../model/documents.ts";
import type { StatementOptions } from "../model/options.ts";
import type { Problem, StatementFile } from "../model/problem.ts";
import { renderBooklet } from "../pages/statement/booklet.ts";
import { renderStatement, type ShownSample } from "../pages/statement/render.ts";
import { pageSources } from "../pages/statement/sources.ts";
import { bookletsOf, chooseFile, describeGap } from "./booklet.ts";
import { settleLimits } from "./build/time-limit.ts";
import { prepareData } from "./data/prepare.ts";
import type { Call, Engine } from "./engine.ts";
import { locate } from "./locate.ts";
import { eachProblem, withContest } from "./open-contest.ts";
import { type OpenPackage, withPackage } from "./open-package.ts";
import { contestFolder, OutFolder } from "./out-folder.ts";
import { type NamedPage, preparePages } from "./page-files.ts";
import { withPdfPictures } from "./pdf-pictures.ts";
import { publicSamples, readSamples } from "./public-samples.ts";

/** `problem` has the limits that the pages show. */
type RenderedProblem = { problem: Problem; samples: ShownSample[]; pages: NamedPage[] };
type WrittenProblem = StatementResult & { rendered?: RenderedProblem };

/** Writes a package's statements and editorials. For a contest, writes each problem's and then the booklets. */
export function statement(engine: Engine, options: StatementOptions): Promise<Outcome & Partial<StatementResult>> {
  const { root, isContest } = locate(options.package);
  return engine.call(options, [root], async (call) => {
    if (isContest) return withContest(call, root, (contest) => writeContest(call, contest, options));
    const { value, diagnostics } = await withPackage(call, root, options, (opened) => writeProblem(opened, options));
    return { ...(value && { files: value.files, removed: value.removed }), diagnostics };
  });
}

async function writeContest(
  call: Call,
  contest: Contest,
  options: StatementOptions,
): Promise<Outcome & StatementResult> {
  const folder = contestFolder(contest, options);
  // The booklets' names depend on the problems' languages, so the problems are read once before any work.
  const read = await eachProblem(call, contest, (root) =>
    withPackage(call, root, options, async ({ problem }) => ({ value: problem, diagnostics: [] })),
  );
  const booklets = bookletsOf(read.problems.flatMap(({ value }) => value ?? []));
  const writeBooklets = preparePages(call, folder, booklets, options);

  const { problems, diagnostics, incomplete } = await eachProblem(call, contest, (root) =>
    withPackage(call, root, options, (opened) => writeProblem(opened, options)),
  );
  const found = new DiagnosticList();
  found.add(diagnostics);
  const ready = problems.flatMap(({ folder, label, value }) =>
    value?.rendered ? { folder, label, ...value.rendered } : [],
  );
  // A booklet that lacks a problem must not reach the printer.
  const isComplete = ready.length === problems.length && !hasErrors(diagnostics);
  const pages = (isComplete ? booklets : []).map((booklet) => {
    const parts = ready.map((part) => ({ ...part, file: chooseFile(contest, part.problem, booklet) }));
    found.add(parts.flatMap(({ folder, file }) => describeGap(folder, booklet, file)));
    return { stem: booklet.stem, html: renderBooklet(contest, booklet, parts) };
  });
  const written = [...problems.map(({ value }) => value), found.take(await writeBooklets(pages))];
  return {
    files: written.flatMap((one) => one?.files ?? []),
    removed: written.flatMap((one) => one?.removed ?? []),
    diagnostics: found.all,
    incomplete,
  };
}

async function writeProblem(opened: OpenPackage, options: StatementOptions): Promise<StageResult<WrittenProblem>> {
  const found = new DiagnosticList();
  const sources = pageSources(opened.problem).map((file) => ({ ...file, stem: stemOf(file) }));
  const writePages = preparePages(opened, new OutFolder(opened.problem, options), sources, options);
  const rendered = found.take(await renderPages(opened, sources));
  const written = found.take(await writePages(rendered?.pages ?? []));
  return found.result(written && { ...written, rendered });
}

function stemOf({ kind, language }: StatementFile): string {
  return language ? `${kind}.${language}` : kind;
}

async function renderPages(opened: OpenPackage, sources: StatementFile[]): Promise<StageResult<RenderedProblem>> {
  if (sources.length === 0)
    return {
      diagnostics: [error("no-statement", "there is no statement in Markdown or LaTeX; write statement/en.md")],
    };
  const found = new DiagnosticList();
  const hasSamples = opened.problem.plan.some(({ group }) => group === "sample");
  // One call of a generator may make many tests, so all tests must be made before they can be numbered.
  const globs = hasSamples && !opened.problem.numbersTests ? ["sample"] : undefined;
  const data = found.take(await prepareData(opened, globs, { reuse: true }));
  if (!data) return found.result(undefined);
  const problem = {
    ...opened.problem,
    limits: await settleLimits(opened, data),
    plan: data.partial ? opened.problem.plan : data.tests.map(({ planned }) => planned),
    statements: await withPdfPictures(opened.problem, opened.services),
  };
  const samples = readSamples(await publicSamples(opened, data));
  const pages = pageSources(problem).map((source) => ({
    stem: stemOf(source),
    ...renderStatement(problem, source, samples),
  }));
  found.add(pages.flatMap((page) => page.diagnostics));
  return found.result(found.hasErrors ? undefined : { problem, samples, pages });
}
