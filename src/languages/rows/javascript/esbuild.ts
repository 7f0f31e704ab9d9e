import { join } from "node:path";
import type { Metafile } from "esbuild";
import { type CompileJob, captures } from "../../language.ts";
import { isSourceAtFault, succeeds } from "../../workspace.ts";

/** A bundle is one file, so every imported module's "am I the main module?" test would be true. */
export function disarmMainGuards(text: string): string {
  return text
    .replace(/\brequire\.main\s*([!=])==?\s*module\b/g, (_, sign) => String(sign === "!"))
    .replace(/\bimport\.meta\.main\b/g, "false")
    .replace(/\bimport\.meta\.(url|filename)\b/g, '$&.concat(".imported")');
}

export async function hasDefaultExport(job: CompileJob): Promise<boolean> {
  if (!job.files.get(job.entry)?.includes("default")) return false;
  const { inputs = {}, outputs = {} } = await describe(job, ["--format=esm"]);
  return inputs[job.entry]?.format === "esm" && Boolean(outputs["../described.js"]?.exports.includes("default"));
}

/** Written to standard output, its source map names files relative to the package. */
export async function bundle(job: CompileJob, args: string[]): Promise<string> {
  const options = ["--bundle", "--sources-content=false", "--legal-comments=none", ...args, ...job.flags];
  const output = join(job.workspace.output, "bundle");
  try {
    await esbuild(job, options, output);
  } catch (cause) {
    job.workspace.take("bundle");
    const missing = isSourceAtFault(cause) ? captures(cause.message, /Could not resolve "([^"*]+)"/g) : [];
    if (missing.length === 0) throw cause;
    // A call that loads a missing file fails only if the call is reached. An import statement is always reached.
    const externals = missing.map((path) => `--external:${path}`);
    const { inputs = {} } = await describe(job, ["--bundle", ...args, ...externals]);
    const imports = Object.values(inputs).flatMap((input) => input.imports);
    if (imports.some(({ path, kind }) => kind === "import-statement" && missing.includes(path))) throw cause;
    await esbuild(job, [...options, ...externals], output);
  }
  return String(job.workspace.take("bundle"));
}

/** What esbuild finds in the program; nothing where it fails. */
async function describe(job: CompileJob, args: string[]): Promise<Partial<Metafile>> {
  const options = [...args, "--outfile=../described.js", "--metafile=../output/meta.json"];
  return (await succeeds(esbuild(job, options))) ? JSON.parse(String(job.workspace.take("meta.json"))) : {};
}

function esbuild({ workspace, toolchain, entry, files }: CompileJob, args: string[], stdout?: string): Promise<string> {
  const path = toolchain.facts?.esbuild ?? "";
  const capitalised = [...files.keys()].flatMap((name) => /\.(?=.*[A-Z])[cm]?[jt]s$/i.exec(name)?.[0] ?? []);
  const loaders = capitalised.map((ending) => `--loader:${ending}=${/ts/i.test(ending) ? "ts" : "js"}`);
  // A Checktestdata validator keeps its name, but holds the grammar that it was translated into.
  if (/\.ctd$/i.test(entry)) loaders.push(`--loader:${entry.slice(-4)}=ts`);
  const options = ["--platform=node", "--target=node20", "--tsconfig-raw={}", "--log-level=error", "--charset=utf8"];
  return workspace.run([path, `./${entry}`, ...options, ...loaders, ...args], { read: [path], stdout });
}
