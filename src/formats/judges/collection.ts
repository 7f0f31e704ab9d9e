import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { StageResult } from "../../model/diagnostic.ts";
import type { Problem } from "../../model/problem.ts";
import type { Extras } from "../extras.ts";
import { PackageFolder } from "../package-folder.ts";

export interface Collection {
  title: string | Record<string, string>;
  problems: Member[];
}

export interface Member {
  /** Its folder in a contest. */
  name: string;
  /** The folder that holds its files. */
  root: string;
  /** Reports to the folder, which is a new one for `root`. */
  read(folder: PackageFolder): Promise<Problem | undefined>;
  extras?(folder: PackageFolder, problem: Problem): Promise<Extras | undefined>;
}

/** A contest whose one settings file describes all its problems. */
export interface ListedContest {
  title: string;
  problems: { name: string; read(): Problem | undefined }[];
}

export const CENA_FILE = "data/dataconf.xml";

export function isLemonFile(name: string): boolean {
  return /\.cdf$/i.test(name);
}

export function isLemonContest(root: string): boolean {
  return existsSync(join(root, "data")) && readdirSync(root).some(isLemonFile);
}

/** Each problem reads the file again, so that its faults are reported apart from the others'. */
export function asCollection(
  root: string,
  list: (folder: PackageFolder) => ListedContest | undefined,
): StageResult<Collection> {
  const folder = new PackageFolder(root);
  const contest = list(folder);
  const problems = contest?.problems.map(({ name }, index) => ({
    name,
    root,
    read: async (own: PackageFolder) => list(own)?.problems[index]?.read(),
  }));
  return { value: problems && { title: contest?.title || basename(root), problems }, diagnostics: folder.diagnostics };
}
