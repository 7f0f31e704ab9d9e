import { basename, dirname } from "node:path";
import { languageOf } from "../../languages/catalog.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Problem } from "../../model/problem.ts";
import { type Marking, rankClass } from "../contest/marking.ts";
import { ARCHIVE, chooseByName, ProblemNames, splitDownloadName, stemOf } from "../contest/names.ts";
import { unpackZips } from "../contest/unpack-zips.ts";
import type { Call } from "../engine.ts";
import { withPackage } from "../open-package.ts";
import { judgeFiles, pathsUsed, type Submission } from "./judge-files.ts";
import { isOutputFile } from "./output-files.ts";
import { findOutputFolders } from "./output-folders.ts";
import type { ResultFiles } from "./result-files.ts";
import { filesIn, type HandedIn, HIDDEN, SubmissionReader, skippedOf } from "./submissions.ts";

/**
 * On one problem, each source file, or folder of outputs, is a submission.
 * Its contestant is its entry in the folder that the caller named.
 */
export async function judgeProblem(
  call: Call,
  root: string,
  options: JudgeOptions,
  results: ResultFiles,
): Promise<Marking> {
  const { scratch } = call.services.cache;
  const { encoding, only } = options;
  const reader = new SubmissionReader(scratch, encoding);
  const given = await unpackZips(reader.readGiven(options.paths), {
    reader,
    scratch,
    encoding,
    problems: new ProblemNames([]),
  });
  const { value, diagnostics } = await withPackage(call, root, options, async (opened) => {
    const { problem } = opened;
    const [first, second] = given;
    const ranked = new Set(results.ranked);
    const { entries: all, isClass } = problem.isOutputOnly
      ? findOutputFolders(given, problem)
      : findContestants(given, ranked, Boolean(only));
    const entries = only ? chooseByName(all, nameOf, only) : all;
    if (!isClass || only) results.keepOtherRows([basename(root)]);
    await results.prepareProblemReport(problem);
    const isAlone = !second && !first?.children;
    const files = entries.flatMap((entry) =>
      submissionsIn(entry, problem, isAlone).map((file) => ({ ...file, contestant: nameOf(entry) })),
    );
    await results.prepareFeedback(namesIn(entries, files));
    const { value, diagnostics } = await judgeFiles(opened, files, options);
    return { value: value && { judged: value, entries }, diagnostics };
  });
  if (!value) return { diagnostics, problems: [], skipped: [] };
  const { judged, entries } = value;
  const used = pathsUsed(judged.files);
  const problems = [{ ...judged, folder: basename(root), label: "A" }];
  const contestants = namesIn(entries, judged.files).map((name) => ({ name, notes: [] }));
  return {
    diagnostics,
    problems,
    skipped: skippedOf(
      filesIn(entries).filter(({ path }) => !used.has(path)),
      judged.problem.isOutputOnly ? "not NAME.out, and the problem is output-only" : "not a source file",
    ),
    ranking: options.ranking || options.feedback ? rankClass({}, contestants, problems) : undefined,
  };
}

/** A lone folder or zip is the class, unless the earlier ranking shows that it is one contestant's. */
function findContestants(
  given: HandedIn[],
  ranked: Set<string>,
  isPart: boolean,
): { entries: HandedIn[]; isClass: boolean } {
  const [first, second] = given;
  if (!first?.children || second) return { entries: given.map((entry) => inOwnFolder(entry, ranked)), isClass: false };
  // One match proves little: a contestant's main.cpp has the name of the row for a loose main.cpp.
  const isClass = first.children.filter((entry) => ranked.has(nameOf(entry))).length >= Math.min(2, ranked.size);
  if (!isClass && ranked.has(nameOf(first))) return { entries: given, isClass };
  if (isClass || isPart) return { entries: first.children, isClass: true };
  throw new Refusal(
    "bad-ranking",
    "is neither the class of the ranking nor a contestant in it. For a new contestant, judge the class with --only NAME. For another class, give --ranking another file",
    { file: first.path },
  );
}

/** After an appeal, the caller may name one file of a contestant who is in the ranking. */
function inOwnFolder(entry: HandedIn, ranked: Set<string>): HandedIn {
  if (entry.children) return entry;
  const location = dirname(entry.location);
  const folders = [basename(location), ...dirname(entry.path).split("/")].map((name) => ({
    name,
    path: dirname(entry.path),
    location,
    children: [entry],
  }));
  const owners = [entry, ...folders].filter((owner) => ranked.has(nameOf(owner)));
  const names = [...new Set(owners.map(nameOf))];
  if (names.length < 2) return owners[0] ?? entry;
  const message = `could be the file of ${names.join(" or of ")} in the ranking; judge the class with --only NAME`;
  throw new Refusal("bad-ranking", message, { file: entry.path });
}

/** A file that the caller names alone is judged whatever its ending, so that the caller hears why it cannot be. */
function submissionsIn(entry: HandedIn, problem: Problem, isAlone: boolean): Submission[] {
  const files = filesIn([entry]);
  if (!problem.isOutputOnly)
    return files.filter((file) => !file.fault && (isAlone || languageOf(file, problem.languages)));
  // The only programs that may run are the setter's own.
  if (problem.solutions.some(({ program }) => program.location === entry.location)) return [entry];
  const outputs = files.filter(isOutputFile);
  return outputs.length > 0 ? [{ path: entry.path, location: entry.location, outputs }] : [];
}

/** A folder without a source file, or an archive that cannot be opened, is a contestant too. */
function namesIn(entries: HandedIn[], sources: Submission[]): string[] {
  const folders = entries.filter(({ name, children, fault }) => children || (ARCHIVE.test(name) && fault !== HIDDEN));
  return [...new Set([...folders.map(nameOf), ...sources.map(({ contestant = "" }) => contestant)])];
}

function nameOf({ name, children }: HandedIn): string {
  return splitDownloadName(name)?.person ?? (children ? name.replace(/\.zip$/i, "") : stemOf(name));
}
