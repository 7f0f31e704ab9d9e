import { languageOfFile } from "../../languages/catalog.ts";
import type { ContestantNote } from "../../model/contest.ts";
import type { Program } from "../../model/problem.ts";
import { HIDDEN } from "../judging/submissions.ts";
import type { Contestant } from "./contestants.ts";
import { type ProblemNames, stemOf } from "./names.ts";

export interface FileRules {
  problems: ProblemNames;
  /** The language of a file of this name. */
  languageOf(name: string): string | undefined;
  /** Only PROBLEM/PROBLEM.ext and PROBLEM.ext count. */
  isStrict: boolean;
}

type OwnFile = Contestant["files"][number];

/** A file that may be meant for a problem. Lower numbers are nearer to the name and the place that are asked for. */
interface Match {
  file: OwnFile;
  language?: string;
  isExact: boolean;
  name: number;
  depth: number;
}

const TEST_DATA = /\.(in|out|ans)$/i;
const MOST_NAMED = 5;

/** The files of one contestant to judge on one problem, and a note where they are not simply what was asked for. */
export function chooseFiles(
  contestant: Contestant,
  problem: string,
  rules: FileRules,
): { files: Program[]; note?: ContestantNote } {
  const matches = contestant.files.flatMap((file) => matchOf(file, problem, rules) ?? []);
  const sources = matches.filter(({ language, file }) => language && !file.fault);
  const toProgram = ({ file: { path, location }, language }: Match): Program => ({ path, location, language });
  const exact = sources.filter(({ isExact }) => isExact);
  const inFolder = exact.filter(({ file }) => file.parts.length > 1);
  if (exact.length > 0) return { files: (rules.isStrict && inFolder.length > 0 ? inFolder : exact).map(toProgram) };

  const note = (kind: ContestantNote["kind"], named: Match[], say: (names: string) => string): ContestantNote => {
    const files = named.map(({ file }) => file.parts.join("/"));
    return { kind, problem, files, message: `${problem}: ${say(files.slice(0, MOST_NAMED).join(", "))}` };
  };
  if (matches.length === 0) return { files: [], note: note("no-file", [], () => "no file") };
  if (rules.isStrict || sources.length === 0) {
    const wanted =
      sources.length > 0
        ? `it must be ${problem}/${problem}.ext or ${problem}.ext`
        : (matches[0]?.file.fault ?? "not a source file");
    return {
      files: [],
      note: note("near-miss", sources.length > 0 ? sources : matches, (names) => `${names} does not count: ${wanted}`),
    };
  }
  const isNearer = (a: Match, b: Match): boolean =>
    a.name <= b.name && a.depth <= b.depth && a.name + a.depth < b.name + b.depth;
  const nearest = sources.find((one) => sources.every((other) => other === one || isNearer(one, other)));
  if (!nearest)
    return {
      files: [],
      note: note("ambiguous", sources, (names) => `none of ${names} was judged, since any could be meant`),
    };
  const say = (name: string): string => `judged ${name}, although its name or folder is wrong`;
  return { files: [toProgram(nearest)], note: note("near-miss-taken", [nearest], say) };
}

/** Names the contestant's sources that are named after no problem, and lie in no problem's folder. */
export function noteUnclaimed({ files }: Contestant, problems: ProblemNames): ContestantNote[] {
  const names = files
    .filter(({ name, fault }) => !fault && isSourceName(name) && !problems.partly(stemOf(name)))
    .filter(({ parts }) => !problems.homeOf(parts))
    .slice(0, MOST_NAMED)
    .map(({ parts }) => parts.join("/"));
  const message = `${names.join(", ")}: not named after any problem`;
  return names.length > 0 ? [{ kind: "unclaimed", files: names, message }] : [];
}

export function isSourceName(name: string): boolean {
  return languageOfFile(name.replace(/\.txt$/i, ""), {}) !== undefined;
}

function matchOf(file: OwnFile, problem: string, { problems, languageOf }: FileRules): Match | undefined {
  const { name, parts, fault } = file;
  const folders = parts.slice(0, -1);
  const stem = stemOf(name);
  const named = problems.partly(stem);
  if (fault === HIDDEN || TEST_DATA.test(name) || (named?.problem ?? problems.homeOf(parts)) !== problem)
    return undefined;
  // Windows hides ".txt", so Notepad's sum.cpp.txt looks right.
  const language = languageOf(name.replace(/\.txt$/i, ""));
  const ending = name.slice(stem.length);
  const isPlaced = folders.length === 0 || folders.join("/") === problem;
  return {
    file,
    language,
    isExact: stem === problem && isPlaced && /^\.[a-z\d+]+$/.test(ending),
    name: named ? Number(named.rest !== "") : /^(main|solution)$/i.test(stem) ? 1 : 2,
    depth: folders.filter((folder) => problems.whole(folder) !== problem).length,
  };
}
