// Finds the problems in what `import` is given: a folder, a zip or an FPS file.
import { closeSync, copyFileSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { isCollection, readCollection, readMember } from "../../formats/collection.ts";
import { readContest } from "../../formats/contest/read.ts";
import { hasContestFile } from "../../formats/contest/settings.ts";
import type { Extras } from "../../formats/extras.ts";
import { naturalOrder, shortName } from "../../formats/names.ts";
import { type Entry, PackageFolder } from "../../formats/package-folder.ts";
import { isPackage } from "../../formats/read.ts";
import { readerOf } from "../../formats/table.ts";
import { UniqueNames } from "../../formats/writing/naming.ts";
import { unpackZip } from "../../formats/zip/unpack.ts";
import { DiagnosticList, error, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { Problem } from "../../model/problem.ts";

export interface SourceProblem {
  /** Its folder in a contest. */
  name: string;
  root: string;
  /** Reports to the folder, which is a new one for `root`. */
  read(folder: PackageFolder): Promise<Problem | undefined>;
  extras?(folder: PackageFolder, problem: Problem): Promise<Extras | undefined>;
}

export interface Source {
  title: string | Record<string, string>;
  problems: SourceProblem[];
}

const XML_START_BYTES = 4096;

/** Archives are unpacked into `scratch`. One inside another is never opened. */
export async function findProblems(source: string, scratch: string): Promise<StageResult<Source>> {
  const location = realpathSync.native(source);
  const isFolder = statSync(location).isDirectory();
  const testlib = join(dirname(location), "testlib.h");
  const header = statSync(testlib, { throwIfNoEntry: false });
  if (header?.isFile() && header.uid === statSync(location).uid) copyFileSync(testlib, join(scratch, "testlib.h"));
  if (isFolder) return inFolder(location, source, scratch);
  if (/\.xml$/i.test(source)) return inFpsFiles([{ path: basename(source), target: location }], scratch);
  const found = new DiagnosticList();
  const { root, diagnostics } = await unpackZip(source, join(scratch, parse(source).name));
  found.add(diagnostics);
  if (root && existsSync(join(scratch, "testlib.h")) && !existsSync(join(dirname(root), "testlib.h"))) {
    copyFileSync(testlib, join(dirname(root), "testlib.h"));
  }
  return found.result(root ? found.take(await inFolder(root, source, scratch)) : undefined);
}

async function inFolder(root: string, source: string, scratch: string): Promise<StageResult<Source>> {
  const folder = new PackageFolder(root);
  const { diagnostics } = folder;
  const alone = { value: { title: basename(root), problems: [packageAt(root, source)] }, diagnostics };
  if (isPackage(root)) return alone;
  if (isCollection(root)) {
    const collection = await readCollection(folder);
    const problems = collection?.problems.map(({ name }): SourceProblem => {
      return { name, root, read: (own) => readMember(own, name) };
    });
    return { value: problems && { title: collection?.title || basename(root), problems }, diagnostics };
  }
  const entries = folder.list(".", () => false);
  const documents = entries.filter(isFpsFile);
  if (documents.length > 0)
    return inFpsFiles(
      naturalOrder(documents, ({ name }) => name),
      scratch,
    );
  if (!entries.some(({ isFolder, target }) => isFolder && isPackage(target))) return alone;
  const { value: contest, diagnostics: faults } = await readContest(root);
  if (!contest) return { diagnostics: faults };
  const listed = contest.problems.map((problem) => problem.folder);
  for (const { name } of entries.filter(({ isFolder, name }) => isFolder && !listed.includes(name))) {
    folder.warn("not-imported", "is left behind, since it is not one of the contest's packages", { file: name });
  }
  const names = hasContestFile(root) ? listed : naturalOrder(listed, String);
  const problems = names.map((name) => packageAt(join(root, name), join(source, name)));
  return { value: { title: contest.names[""] ?? contest.names, problems }, diagnostics: [...faults, ...diagnostics] };
}

function packageAt(root: string, shownAs: string): SourceProblem {
  return {
    name: basename(root),
    root,
    async read(folder) {
      const reader = await readerOf(folder);
      const problem = await reader.read(folder);
      if (reader.use === "in-place" && folder.conclude(problem).problem) {
        throw new Refusal("already-native", "is a native package already", { file: shownAs });
      }
      return problem;
    },
    extras: async (folder, problem) => (await readerOf(folder)).extras?.(folder, problem),
  };
}

function isFpsFile({ name, isFolder, target }: Entry): boolean {
  if (isFolder || !/\.xml$/i.test(name)) return false;
  const start = Buffer.alloc(XML_START_BYTES);
  const file = openSync(target, "r");
  readSync(file, start);
  closeSync(file);
  return start.includes("<fps");
}

async function inFpsFiles(files: Pick<Entry, "path" | "target">[], scratch: string): Promise<StageResult<Source>> {
  const { splitFps } = await import("../../formats/fps/split.ts");
  const { Item, readFpsItem } = await import("../../formats/fps/read.ts");
  const { fpsExtras } = await import("../../formats/fps/read-statement.ts");
  const names = new UniqueNames();
  const problems: SourceProblem[] = [];
  for (const [index, { path, target }] of files.entries()) {
    const { value: items, diagnostics } = await splitFps(target, join(scratch, `.item-${index}`), path);
    if (!items) return { diagnostics };
    if (items.length === 0) return { diagnostics: [error("no-package", "the file has no <item>", { file: path })] };
    for (const { root, elements } of items) {
      problems.push({
        name: names.claim(shortName(new Item(new PackageFolder(root), elements).text("title"))),
        root,
        read: async (folder) => readFpsItem(new Item(folder, elements), path),
        extras: async (folder) => fpsExtras(new Item(folder, elements)),
      });
    }
  }
  return { value: { title: parse(files[0]?.path ?? "").name, problems }, diagnostics: [] };
}
