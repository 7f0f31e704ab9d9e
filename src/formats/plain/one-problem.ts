import { posix } from "node:path";
import type { PackageFolder } from "../package-folder.ts";

export const SAMPLE = /(?<![a-z])(samples?|examples?)(?![a-z])|样例/i;
/** A folder's name that can only mean a part of one problem. */
const PART =
  /^((samples?|examples?|样例|sub(task)?|子任务|group|batch)[ _-]?\d*|(pre)?tests?|(test[ _-]?)?(data|cases)|secret|hidden|public|private|small|medium|large)$/i;
const MOST_NAMED = 5;

/**
 * Refuses inputs whose folders may be different problems. File names within one folder prove nothing, so they only get
 * a warning.
 */
export function checkOneProblem(folder: PackageFolder, stems: string[]): void {
  const homes = distinct(stems.map(homeOf));
  // Samples may lie beside the folder of the other tests.
  const isAbove = (home: string): boolean => homes.some((other) => other !== home && other.startsWith(home));
  const deciding = stems.filter((stem) => !SAMPLE.test(stem) || !isAbove(homeOf(stem)));
  const problems = [...new Map(deciding.map((stem) => [homeOf(stem), `${posix.dirname(stem)}/`])).values()];
  if (problems.length > 1) {
    const advice = "Import one folder at a time. If they are one problem, name them subtask1, subtask2 and so on";
    folder.error("many-problems", `the tests in ${some(problems)} may belong to different problems. ${advice}`);
    return;
  }
  const firsts = stems.flatMap((stem) => /(?:^|\/)(\p{L}+)[ _-]?0*1$/iu.exec(stem)?.[1] ?? []);
  const series = distinct(firsts.filter((stem) => !PART.test(stem)));
  if (series.length > 1) folder.warn("assumed-one-problem", `the tests named ${some(series)} are taken as one problem`);
}

/** An input's folder, without the names that mean parts. */
function homeOf(path: string): string {
  const names = path.split("/").slice(0, -1);
  return names.flatMap((name) => (PART.test(name) ? [] : `${name}/`)).join("");
}

function distinct(items: string[]): string[] {
  return [...new Set(items)];
}

function some(names: string[]): string {
  return names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? " and others" : "");
}
