import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, resolve } from "node:path";
import { stringify } from "yaml";
import type { Extras } from "../../formats/extras.ts";
import { writeNative } from "../../formats/native/write.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import { isPackage, readPackage } from "../../formats/read.ts";
import { readerOf } from "../../formats/table.ts";
import { unpackZip } from "../../formats/zip/unpack.ts";
import { type Diagnostic, DiagnosticList, Refusal, type StageResult } from "../../model/diagnostic.ts";
import type { ImportResult, Outcome } from "../../model/documents.ts";
import type { ImportOptions } from "../../model/options.ts";
import type { OutputFile } from "../../model/packed.ts";
import { settleLimits } from "../build/time-limit.ts";
import { prepareData } from "../data/prepare.ts";
import type { Engine } from "../engine.ts";
import { pack } from "../export/pack.ts";
import { withExportServices } from "../export/services.ts";
import { writeTree } from "../export/write-tree.ts";
import { addEditorSupport, SCHEMA_COMMENT } from "../init.ts";
import { type OpenPackage, withProblem } from "../open-package.ts";

type ImportOutcome = Outcome & ImportResult;

/** Turns an ICPC or Polygon package or a plain folder of tests, or a zip of one, into a native package. */
export async function importPackage(engine: Engine, options: ImportOptions): Promise<ImportOutcome> {
  const { source, directory } = options;
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) throw new Refusal("no-package", "no such file or folder", { file: source });
  if (existsSync(directory) && !(statSync(directory).isDirectory() && readdirSync(directory).length === 0)) {
    throw new Refusal("already-exists", "already exists; import needs a new or empty folder", { file: directory });
  }
  if (stats.isDirectory()) return importFolder(engine, realpathSync.native(source), options);
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "ojpack-import-")));
  try {
    const { root, diagnostics } = await unpackZip(source, join(scratch, parse(source).name));
    const outcome = root ? await importFolder(engine, root, options) : { diagnostics: [] };
    return { ...outcome, root: undefined, diagnostics: [...diagnostics, ...outcome.diagnostics] };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function importFolder(engine: Engine, root: string, options: ImportOptions): Promise<ImportOutcome> {
  const folder = new PackageFolder(root);
  const reader = await readerOf(folder);
  const where = { file: options.source };
  const inner = reader.use === "import" && readdirSync(root).find((name) => isPackage(join(root, name)));
  if (inner) throw new Refusal("many-packages", `holds packages; import one at a time, such as ${inner}`, where);
  const { problem, diagnostics } = folder.conclude(await reader.read(folder));
  if (!problem) return { root, diagnostics };
  if (reader.use === "in-place") throw new Refusal("already-native", "is a native package already", where);
  const extras = await reader.extras?.(folder, problem);
  const isAssumed = !options.timeLimitMs || !options.memoryLimitKiB;
  const told = diagnostics.filter(({ code }) => code !== "assumed-limits" || isAssumed);
  const { value, ...outcome } = await engine.call(options, [root], (call) =>
    withProblem(call, problem, options, (opened) => convert(opened, options, extras)),
  );
  return { ...outcome, ...value, diagnostics: [...told, ...outcome.diagnostics] };
}

async function convert(
  opened: OpenPackage,
  { directory, passFail }: ImportOptions,
  extras?: Extras,
): Promise<StageResult<ImportResult>> {
  const found = new DiagnosticList();
  const data = found.take(await prepareData(opened));
  if (!data) return found.result(undefined);
  const limits = await settleLimits(opened, data);
  const written = await withExportServices(opened, undefined, async (services) => {
    const packed = await pack(opened, data, services, { limits, judgements: [], passFail, withCalls: true });
    const files = writeNative(packed, SCHEMA_COMMENT + asComment(extras?.credits), services);
    for (const message of extras?.warnings ?? []) services.warn("not-imported", message);
    const path = resolve(directory);
    const diagnostics = await writePackage(files, path);
    const value = { path, tests: packed.tests.length, solutions: packed.solutions.length, limits };
    return { value: diagnostics.length > 0 ? undefined : value, diagnostics };
  });
  return found.result(found.take(written));
}

/** A native package has no keys for authors and licences, so they stay as a comment. */
function asComment(credits: Extras["credits"] = {}): string {
  return Object.keys(credits).length > 0 ? stringify(credits).replace(/^(?=.)/gm, "# ") : "";
}

/** The package appears by rename, once it has been read back. An empty folder may be a shell's, so it stays. */
async function writePackage(files: OutputFile[], path: string): Promise<Diagnostic[]> {
  const exists = existsSync(path);
  mkdirSync(dirname(path), { recursive: true });
  const drafts = mkdtempSync(join(exists ? path : dirname(path), ".draft-"));
  try {
    const draft = join(drafts, "package");
    await writeTree(draft, files);
    addEditorSupport(draft);
    const faults = (await readPackage(draft)).diagnostics.filter(({ severity }) => severity === "error");
    if (faults.length > 0)
      return faults.map((fault) => ({ ...fault, message: `in the native package: ${fault.message}` }));
    for (const name of exists ? readdirSync(draft) : [""]) renameSync(join(draft, name), join(path, name));
    return [];
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
}
