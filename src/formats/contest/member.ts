// What a contest gives each of its problems, also when the problem is worked on alone.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import type { LanguageSettings, Problem } from "../../model/problem.ts";
import { readLanguages } from "../native/languages.ts";
import { PackageFolder } from "../package-folder.ts";
import { normalPath } from "../paths.ts";
import type { ContestSettings } from "./schema.ts";
import { loadContestSettings } from "./settings.ts";

const SHARED_FOLDERS = ["shared", "common", "include", "lib"];
const SHARED_ENDING = /^\.(h|hh|hpp|hxx|inc|c|cc|cpp|py|[cm]?[jt]s|java|rs|go)$/i;

export interface Membership extends ContestSettings {
  /** Absolute. */
  sharedFiles: string[];
}

/**
 * Undefined if the contest.yaml beside the package does not list the package. Errors in that file are reported as the
 * package's.
 */
export async function readMembership(folder: PackageFolder): Promise<Membership | undefined> {
  const parent = dirname(folder.root);
  const contest = new PackageFolder(parent, folder.options);
  const settings = await loadContestSettings(contest);
  for (const diagnostic of contest.diagnostics)
    folder.report({ ...diagnostic, file: join("..", diagnostic.file ?? "") });
  const problems = settings?.problems?.map(normalPath);
  if (!settings || problems?.includes(basename(folder.root)) === false) return undefined;
  // A package with its own .git may have been downloaded here, so it gets shared files only if it is listed.
  if (!problems && existsSync(join(folder.root, ".git"))) return { ...settings, sharedFiles: [] };
  const folders = SHARED_FOLDERS.filter((name) => !contest.find(`${name}/problem.yaml`));
  const entries = [...contest.list(".", () => false), ...folders.flatMap((name) => contest.files(name, () => false))];
  const isShared = entries.filter(({ isFolder, name }) => !isFolder && SHARED_ENDING.test(extname(name)));
  // A link could lead into another problem's solutions.
  const sharedFiles = isShared.filter(({ path, target }) => target === join(parent, path)).map(({ target }) => target);
  for (const file of sharedFiles) folder.sharedSources.add(file);
  return { ...settings, sharedFiles };
}

export function joinContest(
  problem: Problem,
  { limits = {}, languages = {}, rules, sharedFiles }: Membership,
): Problem {
  const joined: Problem = { ...problem, languages: mergeLanguages(readLanguages(languages), problem.languages) };
  if (sharedFiles.length > 0) {
    joined.contestRoot = dirname(problem.root);
    joined.sharedSources = [...new Set([...(problem.sharedSources ?? []), ...sharedFiles])];
  }
  if (problem.derivedTime && limits.time !== undefined) {
    joined.derivedTime = undefined;
    joined.limits = { ...problem.limits, timeMs: limits.time };
  }
  return rules === "csp" ? underCspRules(joined) : joined;
}

/** Merges setting by setting. The problem's own value wins. */
function mergeLanguages(defaults: Problem["languages"], own: Problem["languages"]): Problem["languages"] {
  const stated = (settings: LanguageSettings = {}): LanguageSettings =>
    Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  return Object.fromEntries(
    Object.keys({ ...defaults, ...own }).map((id) => [id, { ...defaults[id], ...stated(own[id]) }]),
  );
}

/** NOI's rules compile with `-O2 -std=c++14` and define no ONLINE_JUDGE. The jury's tools keep the usual standard. */
function underCspRules(problem: Problem): Problem {
  const standard = problem.languages.cpp?.standard ? [] : ["-std=c++14"];
  const flags = { c: { solutionFlags: ["-UONLINE_JUDGE"] }, cpp: { solutionFlags: ["-UONLINE_JUDGE", ...standard] } };
  return {
    ...problem,
    ...(problem.scoring.kind === "pass-fail" && equalShares(problem)),
    languages: mergeLanguages(flags, problem.languages),
    policy: { ...problem.policy, runsAllTests: true, countsStaticMemory: true },
  };
}

/** The secret tests share 100 points. Generators decide how many there are, so one group holds them all. */
function equalShares({ groups, plan }: Problem): Pick<Problem, "groups" | "scoring"> {
  const filled = [...new Set(plan.map(({ group }) => group))];
  const secret = filled.length > 1 ? filled.filter((name) => name !== "sample") : filled;
  const worth = { points: 100, aggregation: "sum" } as const;
  const scoring = { kind: "subtasks" } as const;
  if (secret.length === 1) {
    return {
      scoring,
      groups: groups.map((group) => (group.name === secret[0] ? { ...group, ...worth, dependsOn: [] } : group)),
    };
  }
  let name = "total";
  while (groups.some((group) => group.name === name)) name += "-all";
  return { scoring, groups: [...groups, { name, constants: {}, includes: secret, dependsOn: [], ...worth }] };
}
