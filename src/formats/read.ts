import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasErrors } from "../model/diagnostic.ts";
import type { Reading } from "../model/problem.ts";
import { isCollection, readMember } from "./collection.ts";
import { hasContestFile } from "./contest/settings.ts";
import { isXmlFile } from "./fps/detect.ts";
import { type Memo, PackageFolder, type ReadOptions } from "./package-folder.ts";
import { readerOf } from "./table.ts";

export type { Memo, ReadOptions };

const PACKAGE_SIGNS = ["problem.yaml", "problem.xml", "data/secret", "testdata/config.yaml", "problem.conf"];
const COMMON_SIGNS = ["config.yaml", "config.yml", "data.yml"];

/** Whether a folder holds a package of any format. Reads no file. */
export function isPackage(folder: string): boolean {
  const holds = (path: string): boolean => existsSync(join(folder, path));
  if (PACKAGE_SIGNS.some(holds)) return true;
  // Many tools have a file of such a name, so tests must lie beside it.
  return COMMON_SIGNS.some(holds) && readdirSync(folder).some((name) => /\.in\d*$|^input/i.test(name));
}

/** Reads a package of any format, loading only that format's reader. Any error leaves `problem` unset. */
export async function readPackage(root: string, options: ReadOptions = {}): Promise<Reading> {
  if (!isPackage(root)) {
    if (isCollection(dirname(root))) return readMember(dirname(root), basename(root), options);
    if (isXmlFile(root)) return readMember(root, undefined, options);
  }
  const folder = new PackageFolder(root, options);
  const { name, read, use } = await readerOf(folder);
  if (use === "import") {
    return folder.conclude(folder.error("needs-import", `this is a ${name}; make it a package with \`ojpack import\``));
  }
  const members = hasContestFile(dirname(folder.root)) ? await import("./contest/member.ts") : undefined;
  const contest = await members?.readMembership(folder);
  const problem = hasErrors(folder.diagnostics) ? undefined : await read(folder, contest?.limits);
  return folder.conclude(problem && contest ? members?.joinContest(problem, contest) : problem);
}
