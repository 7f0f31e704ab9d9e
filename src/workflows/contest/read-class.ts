import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Scratch } from "../../cache/scratch.ts";
import type { Contest, ContestantNote } from "../../model/contest.ts";
import type { StageResult } from "../../model/diagnostic.ts";
import type { JudgeOptions } from "../../model/options.ts";
import { filesIn, type HandedIn, HIDDEN, SubmissionReader } from "../judging/submissions.ts";
import { isSourceName } from "./choose-files.ts";
import { type Contestant, ContestantFinder } from "./contestants.ts";
import { chooseByName, ProblemNames } from "./names.ts";
import { unpackZips } from "./unpack-zips.ts";

export interface Class {
  /** Those who are on the roster and absent too, with no files. */
  contestants: (Contestant & { notes: ContestantNote[] })[];
  /** Every file that was handed in. */
  files: HandedIn[];
  /** The caller named a whole class, and not only some of its contestants. */
  isWhole: boolean;
}

/** Who handed in what. `ranked` are the contestants of an earlier ranking. */
export async function readClass(
  scratch: Scratch,
  contest: Contest,
  { paths, encoding, only, feedback, out }: JudgeOptions,
  ranked: string[],
): Promise<StageResult<Class>> {
  const problems = new ProblemNames(contest.problems);
  const reader = new SubmissionReader(scratch, encoding);
  // The class folder may also hold the problems, or what an earlier call wrote.
  const ours = [...contest.problems.map(({ folder }) => folder), "out"].map((name) => join(contest.root, name));
  const written = [feedback, out].flatMap((folder) => (folder ? resolve(realpathSync("."), folder) : []));
  const given = reader.readGiven(paths).map((entry) => without(entry, [...ours, ...written]));
  const entries = await unpackZips(given, { reader, scratch, problems, encoding });

  const rosters = contest.roster === undefined ? undefined : await import("./roster.ts");
  const { value: roster, diagnostics } = (await rosters?.readRoster(contest, namesIn(entries), encoding)) ?? {
    value: [],
    diagnostics: [],
  };
  if (!roster) return { diagnostics };
  const found = new ContestantFinder(problems, [...roster, ...ranked], isSourceName).find(entries);
  const { absent = [], unlisted } =
    rosters?.compareWithRoster(
      roster,
      found.contestants.map(({ name }) => name),
    ) ?? {};
  const everyone = [
    ...found.contestants.map((one) => ({ ...one, notes: notesOn(one, unlisted?.has(one.name) ?? false) })),
    ...(found.isWhole ? absent : []).map((name) => ({ name, files: [], notes: [ABSENT] })),
  ];
  if (!only) return { value: { contestants: everyone, files: filesIn(entries), isWhole: found.isWhole }, diagnostics };
  const contestants = chooseByName(everyone, ({ name }) => name, only);
  return { value: { contestants, files: contestants.flatMap(({ files }) => files), isWhole: false }, diagnostics };
}

const ABSENT: ContestantNote = { kind: "absent", message: "absent" };

function notesOn({ files }: Contestant, isUnlisted: boolean): ContestantNote[] {
  const unreadable = files
    .filter(({ fault }) => fault && fault !== HIDDEN)
    .map(
      ({ parts, fault }): ContestantNote => ({
        kind: "unreadable",
        files: [parts.join("/")],
        message: `${parts.join("/")}: ${fault}`,
      }),
    );
  return isUnlisted ? [{ kind: "not-on-roster", message: "not on the roster" }, ...unreadable] : unreadable;
}

function without(entry: HandedIn, locations: string[]): HandedIn {
  return { ...entry, children: entry.children?.filter(({ location }) => !locations.includes(location)) };
}

function namesIn(entries: HandedIn[]): string[] {
  return entries.flatMap(({ name, children }) => (children ? [name.replace(/\.zip$/i, ""), ...namesIn(children)] : []));
}
