import { createRequire } from "node:module";
import { join } from "node:path";
import { digest } from "../../cache/digest.ts";
import { toolkitFile } from "../../model/toolkit.ts";
import type { Launch } from "../../sandbox/spec.ts";
import { type BuiltProgram, type CompileJob, captures, type Language, type Product } from "../language.ts";
import { endingOf } from "../program-files.ts";
import { Rejection } from "../rejection.ts";
import { type Installation, installedFiles, Unavailable } from "../toolchains.ts";
import { isSourceAtFault, succeeds } from "../workspace.ts";
import collectorScript from "./javascript/collect-buffers.cjs?raw";
import { bundle, disarmMainGuards, hasDefaultExport } from "./javascript/esbuild.ts";

const ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/** The kinds of module that Node tries for a file, by its ending. */
const ENDINGS_TO_TRY: Record<string, string[]> = { ".js": [".cjs", ".mjs"], ".cjs": [".cjs"], ".mjs": [".mjs"] };

const AS_COMMONJS = ["--format=cjs", "--inject:../import-meta.js", "--define:import.meta=ojpackMeta"];
const IMPORTS_OJPACK = /["']ojpack["']/;
const COLLECTOR = "collect-buffers.cjs";

/** Node does not start if OpenSSL's settings exist and cannot be read, and each build of it keeps them elsewhere. */
const WITHOUT_OPENSSL_SETTINGS = { OPENSSL_CONF: "/dev/null" };

/** Node's own resident size, with a little to spare. */
const RUNTIME_MB = 48;

/** Gives CommonJS and ES modules the features that only the other kind has. */
const SHIMS = {
  cjs: `export const ojpackMeta = {
    get url() { return require("node:url").pathToFileURL(__filename).href; },
    get filename() { return __filename; }, get dirname() { return __dirname; },
    get main() { return require.main?.filename === __filename; } };`,
  // As globals, which the program's own declarations may hide. It takes one line, so that line numbers stay true.
  esm: [
    'import { createRequire as ojpackRequire } from "node:module";',
    "globalThis.module = { exports: {} };",
    "globalThis.require = Object.assign(ojpackRequire(import.meta.url), { main: globalThis.module });",
    "globalThis.__filename = import.meta.filename;",
    "globalThis.__dirname = import.meta.dirname;",
    "import.meta.main ??= true;",
  ].join(" "),
};

export const javascript: Language = {
  id: "javascript",
  name: "JavaScript",
  endings: ENDINGS.slice(3),
  headerEndings: ENDINGS,
  toolchain: {
    get commands(): string[] {
      return [process.execPath];
    },
    hint: "Install ojpack again, with its optional dependencies.",
    inspect,
  },
  trivial: "",
  references,
  library: (text): Record<string, string> =>
    IMPORTS_OJPACK.test(text) ? { "node_modules/ojpack/index.js": toolkitFile("dist/authoring.js") } : {},
  build,
  launch,
  canSaveMemory: true,
  outOfMemory:
    /(JavaScript|JS) heap out of memory|Fatal (JavaScript|process) (out of memory|OOM)|buffer allocation failed/i,
};

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  name: "TypeScript",
  endings: ENDINGS.slice(0, 3),
};

async function inspect(path: string): Promise<Installation> {
  try {
    const fromEsbuild = createRequire(createRequire(import.meta.url).resolve("esbuild"));
    const esbuild = fromEsbuild.resolve(`@esbuild/linux-${process.arch}/bin/esbuild`);
    const version = `Node.js ${process.versions.node}`;
    return { path, version, read: installedFiles(path), parts: [esbuild], facts: { esbuild } };
  } catch {
    throw new Unavailable("esbuild was not found");
  }
}

async function build(job: CompileJob): Promise<Product> {
  const { workspace, role } = job;
  // Ends the search for a package.json, which could otherwise make the program another kind of module.
  workspace.write(workspace.root, [
    ["package.json", "{}"],
    ["import-meta.js", SHIMS.cjs],
  ]);
  const imported = [...job.files].filter(([name]) => name !== job.entry && ENDINGS.includes(endingOf(name)));
  workspace.write(
    workspace.source,
    imported.map(([name, bytes]) => [name, disarmMainGuards(String(bytes))]),
  );
  if (role === "tool" && (await hasDefaultExport(job))) {
    const code = await bundle(job, [...AS_COMMONJS, "--sourcemap=inline"]);
    workspace.write(workspace.output, [["program.cjs", code]]);
    const fingerprint = digest(code.slice(0, code.lastIndexOf("//# sourceMappingURL=")));
    return { entry: "program.cjs", bundle: "module", fingerprint };
  }
  workspace.write(workspace.output, [[COLLECTOR, collectorScript]]);
  return (await keepAsWritten(job)) ?? bundleScript(job);
}

/** A lone JavaScript file that Node accepts runs as it is written, since a bundler renames and rewrites. */
async function keepAsWritten(job: CompileJob): Promise<Product | undefined> {
  const text = String(job.files.get(job.entry));
  const endings = ENDINGS_TO_TRY[endingOf(job.entry)] ?? [];
  if (job.files.size > 1 || job.flags.length > 0 || IMPORTS_OJPACK.test(text)) return undefined;
  for (const ending of endings) {
    const entry = `program${ending}`;
    const code = ending === ".mjs" ? text.replace(/^(#!.*\n)?/, `$1${SHIMS.esm} `) : text;
    job.workspace.write(job.workspace.output, [[entry, code]]);
    if (await succeeds(checkSyntax(job, entry))) {
      // The bundle is not run. It only reveals imports of missing files, and gives the program without its comments.
      const bare = await bundle(job, [`--format=${ending === ".mjs" ? "esm" : "cjs"}`]).catch((cause) => {
        if (!isSourceAtFault(cause) || cause.message.includes("Could not resolve")) throw cause;
        return code;
      });
      return { entry, bundle: "script", fingerprint: digest(entry + bare) };
    }
    job.workspace.take(entry);
  }
  return undefined;
}

async function bundleScript(job: CompileJob): Promise<Product> {
  let entry = "program.cjs";
  const code = await bundle(job, AS_COMMONJS).catch((cause) => {
    if (!(cause instanceof Rejection && cause.message.includes("Top-level await"))) throw cause;
    entry = "program.mjs";
    return bundle(job, ["--format=esm", `--banner:js=${SHIMS.esm}`]);
  });
  job.workspace.write(job.workspace.output, [[entry, code]]);
  // esbuild lets some syntax errors through, such as those in a regular expression.
  await checkSyntax(job, entry).catch((cause) => {
    if (!(cause instanceof Rejection)) throw cause;
    throw new Rejection(`${job.entry}: ${/^SyntaxError: .*/m.exec(cause.message)?.[0] ?? cause.message}`);
  });
  return { entry, bundle: "script" };
}

function checkSyntax({ workspace, toolchain }: CompileJob, entry: string): Promise<string> {
  return workspace.run([toolchain.path, "--check", `../output/${entry}`], { env: WITHOUT_OPENSSL_SETTINGS });
}

/** Every file that a relative specifier might mean. */
function references(text: string): string[] {
  return captures(text, /["'`](\.\.?(?:\/[^"'`\n]{0,200})?)(?=["'`])/g).flatMap((path) => [
    path,
    path.replace(/js$/, "ts"),
    ...[".ts", ".js", ".json", "/index.ts", "/index.js"].map((ending) => path + ending),
  ]);
}

/** V8 sizes its heap by the machine's memory, and would let garbage alone pass the limit. */
function launch({ folder, entry, toolchain, savesMemory }: BuiltProgram, memoryKiB: number): Launch {
  const roomMb = Math.max(memoryKiB / 1024 - RUNTIME_MB, 16);
  const semiSpaceMb = savesMemory ? 1 : Math.min(2 ** Math.max(Math.floor(Math.log2(roomMb / 16)), 1), 16);
  const flags = [
    `--stack-size=${Math.min(Math.floor(memoryKiB) - 1024, 2 ** 21 - 1024)}`,
    `--max-semi-space-size=${semiSpaceMb}`,
    `--max-old-space-size=${Math.floor(roomMb + (savesMemory ? 0 : 10) - 3 * semiSpaceMb)}`,
    "--single-threaded-gc",
    ...(savesMemory
      ? ["--optimize-for-size", "--single-threaded", "--expose-gc", `--require=${join(folder, COLLECTOR)}`]
      : []),
  ];
  // A buffer with its own memory mapping is returned to the system as soon as it is freed.
  const saving = { OJPACK_GARBAGE_BYTES: `${(roomMb / 16) * 2 ** 20}`, MALLOC_MMAP_THRESHOLD_: "65536" };
  return {
    argv: [toolchain.path, ...flags, join(folder, entry)],
    env: { ...WITHOUT_OPENSSL_SETTINGS, ...(savesMemory && saving) },
    read: [folder, ...toolchain.read],
  };
}
