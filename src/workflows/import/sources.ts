// Finds the problems in what `import` is given: a folder, a zip or an FPS file.
import { mkdtempSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { isCollection, readCollection } from "../../formats/collection.ts";
import { readContest } from "../../formats/contest/read.ts";
import { hasContestFile } from "../../formats/contest/settings.ts";
import { isFpsFile } from "../../formats/fps/detect.ts";
import { copyTestlib } from "../../formats/judges/checkers.ts";
import type { Collection, Member } from "../../formats/judges/collection.ts";
import { naturalOrder } from "../../formats/names.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import { isPackage } from "../../formats/read.ts";
import { readerOf } from "../../formats/table.ts";
import { unpackZip } from "../../formats/zip/unpack.ts";
import { DiagnosticList, Refusal, type StageResult } from "../../model/diagnostic.ts";

/** Archives are unpacked into `scratch`. One inside another is never opened. */
export async function findProblems(source: string, scratch: string): Promise<StageResult<Collection>> {
  const location = realpathSync.native(source);
  if (statSync(location).isDirectory()) return inFolder(location, source, scratch);
  if (isCollection(location)) return readCollection(location, { scratch: { folder: () => scratch } });
  const found = new DiagnosticList();
  const { root, diagnostics } = await unpackZip(source, join(scratch, parse(source).name));
  found.add(diagnostics);
  if (root) copyTestlib(location, dirname(root));
  return found.result(root ? found.take(await inFolder(root, source, scratch)) : undefined);
}

async function inFolder(root: string, source: string, scratch: string): Promise<StageResult<Collection>> {
  const folder = new PackageFolder(root);
  const { diagnostics } = folder;
  const alone = { value: { title: basename(root), problems: [packageAt(root, source)] }, diagnostics };
  if (isPackage(root)) return alone;
  if (isCollection(root)) return readCollection(root, {});
  const entries = folder.list(".", () => false);
  const documents = naturalOrder(entries.map(({ target }) => target).filter(isFpsFile), String);
  if (documents.length > 0) {
    const items = mkdtempSync(join(scratch, ".fps-"));
    copyTestlib(root, items);
    return (await import("../../formats/fps/collection.ts")).readFpsFiles(documents, items);
  }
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

function packageAt(root: string, shownAs: string): Member {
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
