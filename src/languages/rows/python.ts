import { dirname, join } from "node:path";
import { digest } from "../../cache/digest.ts";
import type { Launch } from "../../sandbox/spec.ts";
import {
  type BuiltProgram,
  type CompileJob,
  captures,
  type Language,
  type Product,
  quotedFileNames,
} from "../language.ts";
import { type AskToolchain, type Installation, stamp, Unavailable } from "../toolchains.ts";
import compileScript from "./python/compile.py?raw";
import importsScript from "./python/imports.py?raw";
import inspectScript from "./python/inspect.py?raw";
import startScript from "./python/start.py?raw";
import { definitions, isDefinition } from "./python-definitions.ts";

/** Importing `site` takes longer than all the rest of Python's start; start.py does what programs need of it. */
const QUICK_START = ["-S", "-B", "-X", "utf8"];

/** A fixed hash seed gives a set of strings the same order in every run. NumPy starts no threads. */
const STEADY = { PYTHONHASHSEED: "0", OPENBLAS_NUM_THREADS: "1" };

const ABOVE = [".", "..", "../..", "../../.."];
/** How far to search around the last `sys.path` in a source, in characters. */
const AROUND_PATH = { before: 4000, after: 200 };
const MOST_ADDED_FOLDERS = 20;
const MOST_SOUGHT_FILES = 400;

export const python: Language = {
  id: "python",
  name: "Python",
  endings: [".py", ".py3"],
  toolchain: { commands: ["python3"], hint: "Install Python 3 (Debian, Ubuntu: apt install python3).", inspect },
  trivial: "pass\n",
  references,
  namesRuntime: true,
  declaresEncoding: (text) => /^(.*\n)?[ \t]*#.*coding[:=][ \t]*(?!utf-?8)[-\w]/i.test(text),
  build,
  buildGrader: build,
  hidesGrader: "together",
  launch,
  outOfMemory: /^(\w+\.)*\w*MemoryError\b|^Fatal RPython error: MemoryError/m,
};

export const pypy: Language = {
  ...python,
  id: "pypy",
  name: "PyPy",
  toolchain: { commands: ["pypy3"], hint: "Install PyPy 3 (Debian, Ubuntu: apt install pypy3).", inspect },
};

async function inspect(_: string, ask: AskToolchain): Promise<Installation> {
  const [version, path, packages, ...folders] = (await ask("-E", "-c", inspectScript)).trim().split("\n");
  if (!version || !path || packages === undefined) throw new Unavailable("its command is not Python 3");
  const read = [path, ...folders, ...packages.split(":")].filter(stamp);
  // Installing or removing a package changes its folder, and so the toolchain.
  return { path, version, read, parts: packages.split(":"), facts: { packages } };
}

async function build(job: CompileJob): Promise<Product> {
  const { workspace, toolchain, entry, units, secretUnits = [], isFolder, foreign, flags } = job;
  workspace.write(workspace.root, [
    ["ojpack-compile.py", compileScript],
    ["ojpack_imports.py", importsScript],
    ["ojpack-start.py", startScript],
  ]);
  const settings = [entry, isFolder ? "folder" : "file", foreign ? "usual" : "deep", toolchain.facts?.packages ?? ""];
  // A warning would quote a line of the grader.
  const options = [
    ...QUICK_START,
    ...flags.filter((flag) => !isDefinition(flag)),
    ...(secretUnits.length > 0 ? ["-Wignore"] : []),
  ];
  const lists = [secretUnits, units].flatMap((list) => [String(list.length), ...list]);
  const argv = [toolchain.path, ...options, "../ojpack-compile.py", ...settings, definitions(flags), ...lists];
  await workspace.run(argv, { env: STEADY });
  const [lacks, ...installed] = String(workspace.take("ojpack-imports")).split("\0");
  const fingerprint = digest(workspace.take("ojpack-meaning"));
  return { entry: "ojpack-start.pyc", fingerprint, installed, loaded: installed, lacks: lacks || undefined };
}

/** Every file that an import might mean, and data files that the text names. */
function references(text: string): string[] {
  const joined = text.replaceAll("\\\n", " ");
  const imports = joined.matchAll(
    /\b(?:from[ \t]+([\p{L}\w.]{1,200})[ \t]+)?import(?:[ \t]*\(([^)]{0,2000})\)|[ \t]+([^\n;#]+))/gu,
  );
  const modules = new Set(captures(text, /(?:import_module|__import__)\(\s*["']([\w.]{1,200})/g));
  for (const [, from = "", bracketed, plain] of imports) {
    modules.add(from);
    for (const name of captures(`,${bracketed ?? plain}`.replace(/#.*/g, ""), /,\s*([\p{L}\w.]{1,200})/gu)) {
      modules.add(/[^.]$/.test(from) ? `${from}.${name}` : `${from}${name}`);
    }
  }
  const files = [...new Set([...modules].flatMap(moduleFiles))];
  const sought = files.slice(0, MOST_SOUGHT_FILES);
  const elsewhere = addedFolders(text).flatMap((folder) => sought.map((file) => join(folder, file)));
  return [...files, ...elsewhere, ...quotedFileNames(text)];
}

/**
 * The folders that a program may add to `sys.path`: the quoted names near that text, relative to the program's folder
 * or a folder above it. They are copied, and Python itself then chooses among them.
 */
function addedFolders(text: string): string[] {
  const last = text.lastIndexOf("sys.path");
  if (last < 0) return [];
  const lines = text.slice(Math.max(last - AROUND_PATH.before, 0), last + AROUND_PATH.after).split("\n");
  const spelt = lines.flatMap((line) => {
    const parts = captures(line, /["']([\p{L}\w./-]{1,200})["']/gu);
    return parts.length > 1 ? [...parts, parts.join("/")] : parts;
  });
  const names = new Set(spelt.map((name) => name.replace(/^(\.{0,2}(\/|$)){1,8}/, "")));
  return ["", ...[...names].slice(-MOST_ADDED_FOLDERS)].flatMap((name) => ABOVE.map((up) => join(up, name)));
}

function moduleFiles(module: string): string[] {
  const name = module.replace(/^\.+/, "");
  const up = "../".repeat(Math.max(module.length - name.length - 1, 0));
  const files: string[] = [];
  for (let path = name.replaceAll(".", "/"); path && path !== "." && path !== "/"; path = dirname(path)) {
    files.push(`${up}${path}.py`, `${up}${path}/__init__.py`);
  }
  return files;
}

function launch({ folder, entry, toolchain, flags }: BuiltProgram, memoryKiB: number): Launch {
  // PyPy would size its young generation by the processor's cache, which can be larger than the limit.
  const nursery = Math.min(Math.max(memoryKiB / 64, 1024), 8192);
  const heap = { PYPY_GC_NURSERY: `${Math.round(nursery)}KB`, PYPY_GC_MAX_DELTA: `${Math.round(memoryKiB / 8)}KB` };
  return {
    argv: [toolchain.path, ...QUICK_START, ...flags.filter((flag) => !isDefinition(flag)), join(folder, entry)],
    env: { ...STEADY, ...heap },
    read: [folder, ...toolchain.read],
  };
}
