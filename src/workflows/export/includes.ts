import { realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { findLanguage } from "../../languages/catalog.ts";
import { chooseDriver } from "../../languages/entry.ts";
import { hasEnding, listFiles, readProgramFile } from "../../languages/program-files.ts";
import { isInPackage } from "../../languages/reach.ts";
import { substitute } from "../../languages/source-text.ts";
import type { PackedInclude, PackedProblem } from "../../model/packed.ts";
import type { Problem } from "../../model/problem.ts";

export function packIncludes(problem: Problem): PackedInclude[] {
  const { root, solutionIncludes, substitutions, languages } = problem;
  return Object.entries(solutionIncludes).map(([id, { location, startsProcesses, grader }]) => {
    const path = relative(root, realpathSync.native(location));
    const names = grader?.files ?? listFiles(location, (real) => isInPackage(real, problem));
    const read = (name: string): Buffer => {
      const bytes = readProgramFile(join(location, name), join(path, name));
      return substitutions ? substitute(bytes, substitutions) : bytes;
    };
    const files = new Map(names.map((name) => [name, read(name)]));
    const packed = { path, language: id, files, startsProcesses };
    const language = findLanguage(id, languages);
    if (!grader || !language) return packed;
    const { solutionName } = grader;
    const units = names.filter((name) => hasEnding(name, language.endings));
    return { ...packed, grader: { solutionName, units, driver: chooseDriver(units, files, language, solutionName) } };
  });
}

export function packAttachments({ attachments = [] }: Problem): PackedProblem["attachments"] {
  return attachments.map(({ path, location }) => ({
    path,
    content: { location },
    executable: (statSync(location).mode & 0o100) !== 0,
  }));
}
