import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stringify } from "yaml";
import type { Extras } from "../../formats/extras.ts";
import type { Collection, Member } from "../../formats/judges/collection.ts";
import { writeNative } from "../../formats/native/write.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import { readPackage } from "../../formats/read.ts";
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
import { within } from "../open-contest.ts";
import { type OpenPackage, withProblem } from "../open-package.ts";
import { findProblems } from "./sources.ts";

type ImportOutcome = Outcome & ImportResult;

/** Turns a problem of another format into a native package, and several problems into a contest. */
export async function importPackage(engine: Engine, options: ImportOptions): Promise<ImportOutcome> {
  const { source, directory } = options;
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) throw new Refusal("no-package", "no such file or folder", { file: source });
  if (existsSync(directory) && !(statSync(directory).isDirectory() && readdirSync(directory).length === 0)) {
    throw new Refusal("already-exists", "already exists; import needs a new or empty folder", { file: directory });
  }
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "ojpack-import-")));
  try {
    const { value: found, diagnostics } = await findProblems(source, scratch);
    const root = stats.isDirectory() ? realpathSync.native(source) : undefined;
    const [first, second] = found?.problems ?? [];
    if (!found || !first) return { root, diagnostics };
    const outcome = await (second ? importContest(engine, found, options) : importProblem(engine, first, options));
    return { ...outcome, root, diagnostics: [...diagnostics, ...outcome.diagnostics] };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * A problem that is refused is left out and its errors are reported, so that one bad problem does not stop hundreds.
 */
async function importContest(engine: Engine, source: Collection, options: ImportOptions): Promise<ImportOutcome> {
  const path = resolve(options.directory);
  const total = { tests: 0, solutions: 0 };
  const problems: string[] = [];
  const diagnostics: Diagnostic[] = [];
  let last: ImportOutcome | undefined;
  for (const problem of source.problems) {
    last = await importProblem(engine, problem, { ...options, directory: join(path, problem.name) });
    for (const diagnostic of last.diagnostics) diagnostics.push(within(problem.name, diagnostic));
    if (last.path) problems.push(problem.name);
    total.tests += last.tests ?? 0;
    total.solutions += last.solutions ?? 0;
  }
  if (problems.length === 0) return { diagnostics };
  writeFileSync(join(path, "contest.yaml"), stringify({ name: source.title, problems }));
  return { ...last, ...total, path, problems, limits: undefined, diagnostics };
}

async function importProblem(engine: Engine, source: Member, options: ImportOptions): Promise<ImportOutcome> {
  const folder = new PackageFolder(source.root, options);
  const { problem, diagnostics } = folder.conclude(await source.read(folder));
  if (!problem) return { diagnostics };
  const extras = await source.extras?.(folder, problem);
  const kept = extras?.statementFiles ? { ...problem, statements: [] } : problem;
  const { value, ...outcome } = await engine.call(options, [source.root], (call) =>
    withProblem(call, kept, options, (opened) => convert(opened, options, extras)),
  );
  return { ...outcome, ...value, diagnostics: [...diagnostics, ...outcome.diagnostics] };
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
    const diagnostics = await writePackage([...files, ...(extras?.statementFiles ?? [])], path);
    const value = { path, tests: packed.tests.length, solutions: packed.solutions.length, limits };
    return { value: diagnostics.length > 0 ? undefined : value, diagnostics };
  });
  return found.result(found.take(written));
}

/** A native package has no keys for authors and licences, so they stay as a comment. */
function asComment(credits: Extras["credits"] = {}): string {
  return Object.keys(credits).length > 0 ? stringify(credits).replace(/^(?=.)/gm, "# ") : "";
}

/**
 * The package is renamed into place after it has been read back. An existing empty folder is kept and filled, since it
 * may be a shell's current folder.
 */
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
