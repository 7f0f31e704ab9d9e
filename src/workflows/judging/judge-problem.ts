import { basename } from "node:path";
import { languageOf } from "../../languages/catalog.ts";
import type { JudgeOptions } from "../../model/options.ts";
import { type Marking, rankClass } from "../contest/marking.ts";
import { chooseByName, splitDownloadName, stemOf } from "../contest/names.ts";
import type { Call } from "../engine.ts";
import { withPackage } from "../open-package.ts";
import { judgeFiles, type Submission } from "./judge-files.ts";
import type { ResultFiles } from "./result-files.ts";
import { filesIn, type HandedIn, SubmissionReader, skippedOf } from "./submissions.ts";

/** On one problem, each source file is a submission. Its contestant is its entry in the folder that the caller named. */
export async function judgeProblem(
  call: Call,
  root: string,
  options: JudgeOptions,
  results: ResultFiles,
): Promise<Marking> {
  const given = new SubmissionReader(call.services.cache.scratch, options.encoding).readGiven(options.paths);
  const folder = given.length === 1 ? given[0]?.children : undefined;
  const all = folder ?? given;
  const entries = options.only ? chooseByName(all, nameOf, options.only) : all;
  if (!folder || options.only) results.keepOtherRows([basename(root)]);
  const files = entries.flatMap((entry) => filesIn([entry]).map((file) => ({ ...file, contestant: nameOf(entry) })));
  const { value, diagnostics } = await withPackage(call, root, options, async (opened) => {
    await results.prepareProblemReport(opened.problem);
    // A file that the caller names alone is judged whatever its ending, so that the caller hears why it cannot be.
    const isSource = (file: HandedIn): boolean =>
      !file.fault && ((!folder && given.length === 1) || !!languageOf(file, opened.problem.languages));
    const sources = files.filter(isSource);
    await results.prepareFeedback(namesIn(entries, sources));
    return judgeFiles(opened, sources, options);
  });
  if (!value) return { diagnostics, problems: [], skipped: [] };
  const judged = new Set(value.files.map(({ path }) => path));
  const problems = [{ ...value, folder: basename(root), label: "A" }];
  const contestants = namesIn(entries, value.files).map((name) => ({ name, notes: [] }));
  return {
    diagnostics,
    problems,
    skipped: skippedOf(
      files.filter(({ path }) => !judged.has(path)),
      "not a source file",
    ),
    ranking: options.ranking || options.feedback ? rankClass({}, contestants, problems) : undefined,
  };
}

/** A folder without a source file is a contestant too. */
function namesIn(entries: HandedIn[], sources: Submission[]): string[] {
  const folders = entries.filter(({ children }) => children);
  return [...new Set([...folders.map(nameOf), ...sources.map(({ contestant = "" }) => contestant)])];
}

function nameOf({ name, children }: HandedIn): string {
  return splitDownloadName(name)?.person ?? (children ? name : stemOf(name));
}
