import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";

const SOURCE = /\.(h|hh|hpp|hxx|inc|c|cc|cpp|cxx|c\+\+|py|py2|py3|java|kt|rs|go|ctd|viva)$|^(build|run)$/i;
/** A repository that was downloaded as an archive has no .git, but keeps these. */
const CONTEST_SIGNS = [".git", ".gitignore", ".gitattributes", "contest.yaml", "problems.yaml"];
const STICKY = 0o1000;

/** Whether a link in a package's program may lead here: to a source file or a folder, in the package's own contest. */
export function isSharedSource(root: string, target: string, isFolder: boolean): boolean {
  const contest = contestFolder(root);
  // Refuses hidden names, and so also "..".
  if (!contest || /(^|\/)\./.test(relative(contest, target))) return false;
  return isFolder || SOURCE.test(basename(target));
}

/** The work tree or contest that a package lies in. Never the home folder, one above it, or a common one like /tmp. */
function contestFolder(root: string): string | undefined {
  const home = join(existsSync(homedir()) ? realpathSync.native(homedir()) : homedir(), "/");
  let found: string | undefined;
  for (let inner = root; !existsSync(join(inner, ".git")); inner = dirname(inner)) {
    const folder = dirname(inner);
    if (home.startsWith(join(folder, "/")) || statSync(folder).mode & STICKY) break;
    if (CONTEST_SIGNS.some((name) => existsSync(join(folder, name)))) found = folder;
  }
  return found;
}
