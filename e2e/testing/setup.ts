import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { execaSync } from "execa";

const NOBODY = 65534;

/** Tests run a copy of the built toolkit: one that any user can read, and that a rebuild does not change under them. */
export default function setup({ provide }) {
  const area = mkdtempSync(join(tmpdir(), "ojpack-e2e-"));
  copyToolkit(join(area, "toolkit"));
  provide("area", area);
  provide("nodeForAnyUser", isNodeOpenToAll() ? process.execPath : copyNode(join(area, "node")));
  execaSync("chmod", ["-R", "a+rX", area]);
  return () => rmSync(area, { recursive: true, force: true });
}

/** What the toolkit needs to run is copied, since a link would lead back into a folder that may be closed. */
function copyToolkit(into) {
  for (const name of ["dist", "templates", "examples", "package.json"])
    cpSync(name, join(into, name), { recursive: true });
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const needed = Object.keys(packages).filter((path) => !packages[path].dev);
  const neededFolders = new Set(needed.map((path) => path.split("/")[1]));
  mkdirSync(join(into, "node_modules"));
  for (const name of readdirSync("node_modules")) {
    const [from, to] = [resolve("node_modules", name), join(into, "node_modules", name)];
    if (neededFolders.has(name)) cpSync(from, to, { recursive: true, dereference: true });
    else symlinkSync(from, to);
  }
}

/** Only root runs tests as another user. */
function isNodeOpenToAll() {
  if (process.getuid() !== 0) return true;
  return !execaSync(process.execPath, ["--version"], { uid: NOBODY, gid: NOBODY, cwd: "/", reject: false }).failed;
}

/** With the libraries installed beside it, in the same layout. */
function copyNode(into) {
  const prefix = dirname(dirname(process.execPath));
  const libraries = process.report.getReport().sharedObjects.map((path) => resolve(path));
  const copyOf = (path) => join(into, relative(prefix, path));
  for (const path of [process.execPath, ...libraries.filter((path) => path.startsWith(`${prefix}/`))])
    cpSync(path, copyOf(path), { dereference: true });
  return copyOf(process.execPath);
}
