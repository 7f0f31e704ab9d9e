import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isCollection } from "../formats/collection.ts";
import { hasContestFile } from "../formats/contest/settings.ts";
import { locateFps } from "../formats/fps/detect.ts";
import { isPackage } from "../formats/read.ts";
import { Refusal } from "../model/diagnostic.ts";

/** The package or contest in the given folder. Without one: in the current folder, else the nearest one upward. */
export function locate(directory: string | undefined): { root: string; isContest: boolean } {
  const given = resolve(directory ?? ".");
  const inFps = locateFps(given);
  if (inFps) return inFps;
  const stats = statSync(given, { throwIfNoEntry: false });
  if (stats?.isFile()) {
    throw new Refusal("no-package", 'is no folder; a zip needs "ojpack import" first', {
      file: directory,
    });
  }
  if (!stats?.isDirectory()) {
    // A problem of a LemonLime or Cena contest has a name, but no folder.
    if (isCollection(dirname(given)))
      return { root: join(realpathSync.native(dirname(given)), basename(given)), isContest: false };
    throw new Refusal("no-package", "no such folder", { file: directory });
  }
  const root = realpathSync.native(given);
  if (isPackage(root)) return { root, isContest: false };
  if (hasContestFile(root) || isCollection(root) || firstPackageIn(root)) return { root, isContest: true };
  for (let folder = dirname(root); directory === undefined && folder !== "/"; folder = dirname(folder)) {
    if (isPackage(folder) || hasContestFile(folder)) return { root: folder, isContest: !isPackage(folder) };
  }
  const searched = directory === undefined ? "here or in any folder above" : `in ${directory}`;
  const advice = 'name a package with -C, or make one with "ojpack init" or "ojpack import"';
  throw new Refusal("no-package", `found no problem.yaml ${searched}; ${advice}`);
}

export function locatePackage(directory: string | undefined): string {
  const { root, isContest } = locate(directory);
  if (!isContest) return root;
  const example = join(directory ?? root, (!isCollection(root) && firstPackageIn(root)) || "PROBLEM");
  throw new Refusal("many-packages", `this command takes one package; choose it with -C, such as -C ${example}`);
}

function firstPackageIn(folder: string): string | undefined {
  const isOne = (entry: Dirent): boolean =>
    entry.isDirectory() && !entry.name.startsWith(".") && isPackage(join(folder, entry.name));
  return readdirSync(folder, { withFileTypes: true }).find(isOne)?.name;
}
