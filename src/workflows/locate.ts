import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isPackage } from "../formats/read.ts";
import { Refusal } from "../model/diagnostic.ts";

export interface Located {
  folder: string;
  /** The folder itself, or the packages directly in it. */
  packages: string[];
  isCollection: boolean;
}

/** The package at or the packages in the given folder; without one, in the current folder, else the nearest upward. */
export function locatePackages(directory: string | undefined): Located {
  const given = resolve(directory ?? ".");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal("no-package", "no such folder", { file: directory });
  }
  const start = realpathSync.native(given);
  if (isPackage(start)) return { folder: start, packages: [start], isCollection: false };
  const inside = readdirSync(start, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && isPackage(join(start, entry.name)))
    .map((entry) => join(start, entry.name))
    .sort();
  if (inside.length > 0) return { folder: start, packages: inside, isCollection: true };
  for (let folder = dirname(start); directory === undefined && folder !== "/"; folder = dirname(folder)) {
    if (isPackage(folder)) return { folder, packages: [folder], isCollection: false };
  }
  const searched = directory === undefined ? "here or in any folder above" : `in ${directory}`;
  throw new Refusal(
    "no-package",
    `found no problem.yaml ${searched}; name a package with -C, or make one with "ojpack init" or "ojpack import"`,
  );
}

export function locatePackage(directory: string | undefined): string {
  const { folder, packages, isCollection } = locatePackages(directory);
  if (!isCollection) return folder;
  const example = join(directory ?? ".", basename(packages[0] as string));
  throw new Refusal("many-packages", `this command takes one package; choose it with -C, such as -C ${example}`);
}
