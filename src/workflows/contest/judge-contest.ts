import { languageOfFile } from "../../languages/catalog.ts";
import type { Contest, ContestantNote } from "../../model/contest.ts";
import type { Diagnostic, StageResult } from "../../model/diagnostic.ts";
import type { JudgeOptions } from "../../model/options.ts";
import type { Call } from "../engine.ts";
import { type JudgedProblem, judgeFiles, NOT_JUDGED, pathsUsed, type Submission } from "../judging/judge-files.ts";
import type { ResultFiles } from "../judging/result-files.ts";
import { skippedOf } from "../judging/submissions.ts";
import { eachProblem } from "../open-contest.ts";
import { type OpenPackage, withPackage } from "../open-package.ts";
import { chooseFiles, noteUnclaimed } from "./choose-files.ts";
import { chooseOutputs } from "./choose-outputs.ts";
import { type Marking, rankClass } from "./marking.ts";
import { ProblemNames } from "./names.ts";
import { type Class, readClass } from "./read-class.ts";

/** `notes` are by contestant. */
type ProblemMarks = JudgedProblem & { notes: Map<string, ContestantNote> };

/** Judges each contestant's files on each problem, and ranks the contestants. */
export async function judgeContest(
  call: Call,
  contest: Contest,
  options: JudgeOptions,
  files: ResultFiles,
): Promise<Marking> {
  await files.prepareContestReport(contest);
  const { value: handedIn, diagnostics: faults } = await readClass(
    call.services.cache.scratch,
    contest,
    options,
    files.ranked,
  );
  if (!handedIn) return { diagnostics: faults, problems: [], skipped: [] };
  await files.prepareFeedback(handedIn.contestants.map(({ name }) => name));
  if (!handedIn.isWhole) files.keepOtherRows(contest.problems.map(({ folder }) => folder));
  const { problems, diagnostics, incomplete } = await eachProblem(call, contest, (root, { folder }) =>
    withPackage(call, root, options, (opened) => markProblem(opened, folder, contest, handedIn, options)),
  );
  const marked = problems.flatMap(({ value, folder, label }) => (value ? { ...value, folder, label } : []));
  const judged = pathsUsed(marked.flatMap(({ files }) => files));
  // A submission's path starts at the caller's folder, not at its problem's.
  const relocate = (one: Diagnostic): Diagnostic => {
    const path = one.file?.slice(`${one.package}/`.length) ?? "";
    return judged.has(path) ? { ...one, file: path, package: undefined } : one;
  };
  const names = new ProblemNames(contest.problems);
  // If a problem has no file, a file with another name may have been meant for it.
  const contestants = handedIn.contestants.map((one) => {
    const lacksFile = marked.some(({ notes }) => notes.get(one.name)?.kind === "no-file");
    return lacksFile ? { ...one, notes: [...one.notes, ...noteUnclaimed(one, names)] } : one;
  });
  const isMarked = marked.length === problems.length;
  return {
    diagnostics: diagnostics.map(relocate),
    incomplete,
    contest,
    problems: marked,
    skipped: skippedOf(
      handedIn.files.filter(({ path }) => !judged.has(path)),
      "not the file for any problem",
    ),
    // Without a problem's marks, a ranking would be wrong.
    ranking: isMarked ? rankClass(contest, contestants, marked) : undefined,
  };
}

async function markProblem(
  opened: OpenPackage,
  folder: string,
  contest: Contest,
  { contestants }: Class,
  options: JudgeOptions,
): Promise<StageResult<ProblemMarks>> {
  const rules = {
    problems: new ProblemNames(contest.problems),
    languageOf: (name: string) => languageOfFile(name, opened.problem.languages),
    isStrict: contest.rules === "csp",
  };
  const notes = new Map<string, ContestantNote>();
  const files = contestants.flatMap((contestant): Submission[] => {
    const { files, note } = (opened.problem.isOutputOnly ? chooseOutputs : chooseFiles)(contestant, folder, rules);
    if (note) notes.set(contestant.name, note);
    return files.map((file) => ({ ...file, contestant: contestant.name }));
  });
  const { value, diagnostics } = await judgeFiles(opened, files, options);
  const owners = new Map(files.map(({ path, contestant }) => [path, contestant]));
  for (const { code, file = "", message } of diagnostics) {
    const owner = code === NOT_JUDGED && owners.get(file);
    if (owner) notes.set(owner, { kind: "not-judged", problem: folder, message: `${folder}: ${message}` });
  }
  return { value: value && { ...value, notes }, diagnostics };
}
