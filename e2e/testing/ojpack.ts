import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { execa, execaSync } from "execa";
import { inject } from "vitest";

const area = inject("area");
const NOBODY = 65534;

export const BIN = join(area, "toolkit/dist/ojpack.cjs");
export const REPOSITORY = new URL("../..", import.meta.url).pathname;
export const IS_ROOT = process.getuid() === 0;

/** A new folder with these files in it. */
export function folderOf(files = {}, name = "problem") {
  const parent = mkdtempSync(join(area, "case-"));
  chmodSync(parent, 0o755);
  mkdirSync(join(parent, name), { recursive: true });
  return write(join(parent, name), files);
}

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    if (content === undefined) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Every file under a folder, by path. */
export function snapshot(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.sort().map((file) => [relative(folder, file), readFileSync(file, "latin1")]));
}

export function copyKnight() {
  const folder = folderOf({}, "knight");
  for (const name of ["problem.yaml", "statement", "solutions", "generators", "validators", "checker", "tests"]) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  }
  return folder;
}

/** Starts the command. Tests share one cache unless they name their own; `ordinary` drops root. */
export function start(args, { cwd, cache, ordinary = false, env = {}, ...options } = {}) {
  const dropsRoot = ordinary && IS_ROOT;
  const home = join(area, dropsRoot ? "nobody" : "home");
  if (mkdirSync(home, { recursive: true }) && dropsRoot) handOver(home);
  return execa(dropsRoot ? inject("nodeForAnyUser") : process.execPath, [BIN, ...args], {
    cwd,
    reject: false,
    stripFinalNewline: false,
    env: { OJPACK_CACHE: cache ?? join(home, "cache"), ...(dropsRoot && { HOME: home }), ...env },
    ...(dropsRoot && { uid: NOBODY, gid: NOBODY }),
    ...options,
  });
}

/** Runs with `--json`, and gives the document with the exit code. */
export async function ojpack(args, options) {
  const { stdout, stderr, exitCode } = await start([...args, "--json"], options);
  if (stderr) throw new Error(`unexpected stderr: ${stderr}`);
  return { ...JSON.parse(stdout), exitCode };
}

/** Gives a folder to the user that `ordinary` runs as. */
export function handOver(folder) {
  if (IS_ROOT) execaSync("chown", ["-R", `${NOBODY}:${NOBODY}`, folder]);
  return folder;
}

export function errors({ diagnostics }) {
  return diagnostics.filter(({ severity }) => severity === "error");
}

/** For `skipIf`: a user may lack a toolchain, but CI may not. */
export function lacks(...commands) {
  const missing = (command) => execaSync("sh", ["-c", 'command -v "$0"', command], { reject: false }).failed;
  return !process.env.CI && commands.some(missing);
}

/** The processes whose command names this folder. Every program that ojpack starts runs from, or is told of, its cache. */
export function processesUsing(folder) {
  const commandOf = (pid) => execaSync("cat", [`/proc/${pid}/cmdline`], { reject: false }).stdout;
  return readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && commandOf(pid).includes(folder));
}
