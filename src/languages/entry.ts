import { basename, join, parse } from "node:path";
import type { Language } from "./language.ts";

const DRIVER_NAMES = ["__main__", "main", "grader", "stub"];

/**
 * The file that starts a program of several files. In order of preference: a driver that the package `joined` to the
 * program, the file that the package names, a file with a customary name, the file that no other file mentions.
 */
export function chooseEntry(
  units: string[],
  program: { path: string; entry?: string; joined: string[] },
  files: ReadonlyMap<string, Buffer>,
): string {
  const { path, entry, joined } = program;
  const byDepth = units.toSorted((a, b) => a.split("/").length - b.split("/").length);
  const named = (wanted: string, among = byDepth): string | undefined =>
    among.find((unit) => stem(unit).toLowerCase() === wanted);
  const drivers = byDepth.filter((unit) => joined.includes(unit));
  const customary =
    named("__main__", drivers) ??
    named("main", drivers) ??
    (entry && byDepth.find((unit) => isMeantBy(entry, unit))) ??
    named("__main__") ??
    named("main") ??
    units.find((unit) => unit === path) ??
    named(basename(path).toLowerCase());
  if (customary) return customary;
  const imported = importedNames(units, files);
  return byDepth.find((unit) => !imported.has(stem(unit))) ?? byDepth[0] ?? path;
}

/** The file of a grader that starts the program. Undefined where the grader is only a library. */
export function chooseDriver(
  units: string[],
  files: ReadonlyMap<string, Buffer>,
  { references, endings }: Language,
  solutionName: string,
): string | undefined {
  const callsSolution = (unit: string): boolean =>
    references?.(String(files.get(unit))).includes(solutionName + endings[0]) ?? false;
  const named = DRIVER_NAMES.flatMap((wanted) => units.filter((unit) => stem(unit).toLowerCase() === wanted));
  return named[0] ?? units.find(callsSolution);
}

/** An entry is a file's path, or the dotted name of a class or module. */
function isMeantBy(entry: string, unit: string): boolean {
  return `/${unit}`.endsWith(join("/", entry)) || stem(unit) === entry.split(".").at(-1);
}

function importedNames(units: string[], files: ReadonlyMap<string, Buffer>): Set<string> {
  const names = new Set(["__init__"]);
  for (const unit of units) {
    for (const [line] of String(files.get(unit)).matchAll(/\b(?:import|from|require|mod)\b.{0,200}/g)) {
      for (const word of line.split(/[^\p{L}\w-]+/u)) if (word !== stem(unit)) names.add(word);
    }
  }
  return names;
}

function stem(path: string): string {
  return parse(path).name;
}
