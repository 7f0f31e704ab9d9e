import { posix } from "node:path";
import picomatch from "picomatch";
import type { Origin } from "../../model/diagnostic.ts";
import type { PlannedTest } from "../../model/problem.ts";
import { naturalOrder, safeName, stemOf } from "../names.ts";
import type { Entry, PackageFolder } from "../package-folder.ts";
import { answerFinder, isAnswerFile } from "../pairs.ts";
import { normalPath } from "../paths.ts";
import { storedText } from "../sources.ts";
import type { PlanEntry } from "./schema.ts";

/** A test's name within its group, and its data. */
export type EntryTest = Pick<PlannedTest, "name" | "input" | "answer">;

const finders = new WeakMap<PackageFolder, Map<string, (input: Entry) => Entry[]>>();

/** The tests of a `files` entry, in natural order. */
export function fileTests(folder: PackageFolder, pattern: string, entry: PlanEntry, origin: Origin): EntryTest[] {
  const single = folder.find(pattern, origin);
  const inputs =
    single && !single.isFolder ? [single] : matches(folder, single ? `${single.path}/*.in` : pattern, origin);
  return naturalOrder(inputs, (file) => file.path).map((file) => {
    if (/^tests\/(sample|secret)\//.test(file.path)) {
      folder.error("invalid-entry", "the build writes tests/; keep hand-written files in generators/manual/", origin);
    }
    const [answer, rival] = answersBeside(folder, file);
    if (answer && rival) {
      folder.error("ambiguous-answer", `both ${answer.path} and ${rival.path} may be the answer; remove one`, origin);
    }
    const stem = safeName(stemOf(file.name));
    const name = entry.name === undefined ? stem : file === single ? entry.name : `${entry.name}-${stem}`;
    return { name, input: storedText(file, !entry.raw), answer: answer && storedText(answer, !entry.raw) };
  });
}

function matches(folder: PackageFolder, pattern: string, origin: Origin): Entry[] {
  const glob = normalPath(pattern);
  const { base, glob: rest, isGlob } = picomatch.scan(glob);
  if (!folder.require(base || ".", isGlob ? "the folder" : "the input", origin)) return [];
  const isMatch = picomatch(glob, { nocase: true });
  const matters = (name: string): boolean =>
    !name.includes(".") || isMatch(posix.join(base, name)) || /\.in$/i.test(name);
  const candidates = /\/|\*\*/.test(rest) ? folder.files(base, matters) : folder.list(base, matters);
  const found = candidates.filter((file) => !file.isFolder && !isAnswerFile(file) && isMatch(file.path));
  if (found.length === 0) folder.error("missing-file", `no file matches ${pattern}`, origin);
  return found;
}

/** Each folder is indexed once, though thousands of entries may name files in it. */
function answersBeside(folder: PackageFolder, input: Entry): Entry[] {
  const parent = posix.dirname(input.path);
  const byParent = finders.get(folder) ?? new Map<string, (input: Entry) => Entry[]>();
  const find = byParent.get(parent) ?? answerFinder(folder.list(parent, (name) => /\.(ans|out)$/i.test(name)));
  finders.set(folder, byParent.set(parent, find));
  return find(input).filter((answer) => answer.path !== input.path);
}
