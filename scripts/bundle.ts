import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import { thirdPartyNotices } from "./notices.ts";
import { rawText } from "./raw-text.ts";

/** Large, and not needed by an unchanged build: each is a bundle of its own, loaded at its first use. */
const LIBRARIES = ["execa", "log-update", "yaml", "zod"];

/** Loading one from node_modules takes longer than a short command does. The command's bundles hold these too. */
const NEEDED_AT_START = [
  "csv-stringify",
  "fastest-levenshtein",
  "picomatch",
  "shlex",
  "string-width",
  "tinyglobby",
  "yargs",
];
const RELEASE = JSON.stringify(hashSource());

const quickStart: Plugin = {
  name: "quick-start",
  setup(bundler) {
    const width = resolve("src/cli/terminal/width.ts");
    bundler.onResolve({ filter: /^[\w-]+$/ }, ({ path, importer }) => {
      if (path === "assert" && importer.includes("/yargs/")) return { path: resolve("scripts/yargs-assert.ts") };
      if (LIBRARIES.includes(path)) return { path: `./${path}.js`, external: true };
      return path === "string-width" && importer !== width ? { path: width } : undefined;
    });
  },
};

const withoutTranslations: Plugin = {
  name: "without-translations",
  setup: (bundler) => bundler.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({ contents: "" })),
};

/** In the shape that src/cli/launcher.ts loads. */
const forLauncher: BuildOptions = {
  outdir: "dist/cli",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 400,
  supported: { "dynamic-import": false },
  define: { OJPACK_RELEASE: RELEASE, "import.meta.url": "bundleUrl" },
  banner: {
    js: '(function (module, exports, require, __filename) { const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  footer: { js: "})" },
};

const BUNDLES: BuildOptions[] = [
  { entryPoints: ["src/authoring/index.ts"], outfile: "dist/authoring.js", format: "esm" },
  { entryPoints: ["src/authoring/worker/main.ts"], outfile: "dist/worker.cjs" },
  { entryPoints: ["src/authoring/standalone/main.ts"], outfile: "dist/standalone.cjs" },
  { ...forLauncher, entryPoints: LIBRARIES.map((name) => ({ in: name, out: name })), plugins: [withoutTranslations] },
  {
    ...forLauncher,
    entryPoints: ["src/cli/main.ts"],
    external: Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies).filter(
      (name) => !NEEDED_AT_START.includes(name),
    ),
    plugins: [rawText, quickStart],
  },
  { entryPoints: ["src/cli/launcher.ts"], outfile: "dist/ojpack.cjs" },
  {
    entryPoints: ["src/api/index.ts"],
    outdir: "dist/api",
    format: "esm",
    splitting: true,
    packages: "external",
    define: { OJPACK_RELEASE: RELEASE },
    plugins: [rawText],
  },
];

const common = { bundle: true, platform: "node", target: "node20", format: "cjs" } as const;
const results = await Promise.all(
  BUNDLES.map((options) => build({ ...common, ...options, write: false, metafile: true })),
);
// Their names change with their content, so old ones would pile up.
for (const chunk of globSync("dist/api/*.js")) rmSync(chunk);
for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
  const isLaunched = dirname(path) === resolve("dist/cli");
  const code = isLaunched ? inAscii(withoutModuleNames(text)) : text;
  if (isLaunched) writeWhole(`${path}.v8`, compileEagerly(code, basename(path)));
  writeWhole(path, code);
}
writeWhole(
  "dist/THIRD-PARTY-NOTICES.txt",
  thirdPartyNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
chmodSync("dist/ojpack.cjs", 0o755);
await trimCode();

/** Where a starter package builds here, the code that its build runs replaces the code for everything. */
async function trimCode(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "ojpack-bundle-"));
  const recorder = join(scratch, "record.cjs");
  await build({ ...common, entryPoints: ["scripts/record-code.ts"], outfile: recorder });
  const node = execa({ env: { OJPACK_CACHE: join(scratch, "cache") }, reject: false, timeout: 60_000 });
  await node`${process.execPath} dist/ojpack.cjs init ${scratch}/starter`;
  await node`${process.execPath} --require ${recorder} dist/ojpack.cjs build -C ${scratch}/starter`;
  rmSync(scratch, { recursive: true, force: true });
}

/** Cached results are kept apart by this, since any change to the toolkit may change them. */
function hashSource(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  const files = globSync("src/**", { ignore: ["**/*.test.ts", "**/testing/**"] });
  for (const file of files.sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

/** esbuild wraps each module in an object with its path as the key, and V8 is slow to make so many kinds of object. */
function withoutModuleNames(code: string): string {
  return code.replace(/(=__(?:esm|commonJS)\(\{)"[^"]*"\(/g, "$1load(");
}

/** So that the launcher need not decode it. esbuild escapes strings, but not regular expressions or tagged templates. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function compileEagerly(source: string, filename: string): Buffer {
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

/** By rename, so a command that is running never meets half of a file. */
function writeWhole(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
}
