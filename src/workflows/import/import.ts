import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, resolve } from "node:path";
import { stringify } from "yaml";
import { writeNative } from "../../formats/native/write.ts";
import { PackageFolder } from "../../formats/package-folder.ts";
import { isPackage, readPackage } from "../../formats/read.ts";
import { type Extras, formatOf } from "../../formats/table.ts";
import { unpackZip } from "../../formats/zip/unpack.ts";
import { Refusal } from "../../model/diagnostic.ts";
import type { OutputFile } from "../../model/packed.ts";
import { settleLimits } from "../build/time-limit.ts";
import { prepareData } from "../data/prepare.ts";
import { ExportDesk } from "../export/desk.ts";
import { reportingMisfit } from "../export/export.ts";
import { pack } from "../export/pack.ts";
import { writeTree } from "../export/write-tree.ts";
import { addEditorSupport, SCHEMA_COMMENT } from "../init.ts";
import { type Outcome, type SessionOptions, withSession } from "../session.ts";
import { Workshop } from "../workshop.ts";

export interface ImportOptions {
  source: string;
  directory: string;
  passFail?: boolean;
}

export interface Imported {
  /** Absolute. */
  path: string;
  tests: number;
  solutions: number;
  limits: { timeMs: number; memoryKiB: number };
}

type ImportOutcome = Outcome & { imported?: Imported };

/** Turns an ICPC or Polygon package or a plain folder of tests, or a zip of one, into a native package. */
export async function importPackage(session: SessionOptions, options: ImportOptions): Promise<ImportOutcome> {
  const { source, directory } = options;
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) throw new Refusal("no-package", "no such file or folder", { file: source });
  if (existsSync(directory) && !(statSync(directory).isDirectory() && readdirSync(directory).length === 0)) {
    throw new Refusal("already-exists", "already exists; import needs a new or empty folder", { file: directory });
  }
  if (stats.isDirectory()) return importFolder(session, realpathSync.native(source), options);
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "ojpack-import-")));
  try {
    const { root, diagnostics } = await unpackZip(source, join(scratch, parse(source).name));
    const outcome = root ? await importFolder(session, root, options) : { diagnostics: [] };
    return { ...outcome, root: undefined, diagnostics: [...diagnostics, ...outcome.diagnostics] };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function importFolder(session: SessionOptions, root: string, options: ImportOptions): Promise<ImportOutcome> {
  const folder = new PackageFolder(root);
  const format = await formatOf(folder);
  const where = { file: options.source };
  const inner = format.use === "import" && readdirSync(root).find((name) => isPackage(join(root, name)));
  if (inner) throw new Refusal("many-packages", `holds packages; import one at a time, such as ${inner}`, where);
  const { problem, diagnostics } = folder.conclude(await format.read(folder));
  if (!problem) return { root, diagnostics };
  if (format.use === "in-place") throw new Refusal("already-native", "is a native package already", where);
  const extras = await format.extras?.(folder, problem);
  const isAssumed = !session.timeLimitMs || !session.memoryLimitKiB;
  const told = diagnostics.filter(({ code }) => code !== "assumed-limits" || isAssumed);
  return withSession(session, [root], async (opened) => {
    const workshop = new Workshop(opened, problem, told);
    try {
      const imported = await reportingMisfit(workshop, () => convert(workshop, options, extras));
      return { imported, diagnostics: workshop.diagnostics };
    } finally {
      await workshop.close();
    }
  });
}

async function convert(
  workshop: Workshop,
  { directory, passFail }: ImportOptions,
  extras?: Extras,
): Promise<Imported | undefined> {
  const { data } = await prepareData(workshop);
  if (!data) return undefined;
  const limits = await settleLimits(workshop, data);
  const packed = await pack(workshop, data, { limits, judgements: [], passFail, withCalls: true });
  const desk = new ExportDesk(workshop);
  const files = writeNative(packed, SCHEMA_COMMENT + asComment(extras?.credits), desk);
  for (const message of extras?.warnings ?? []) desk.warn("not-imported", message);
  const path = resolve(directory);
  if (!(await settle(workshop, files, path))) return undefined;
  return { path, tests: packed.tests.length, solutions: packed.solutions.length, limits };
}

/** A native package has no keys for authors and licences, so they stay as a comment. */
function asComment(credits: Extras["credits"] = {}): string {
  return Object.keys(credits).length > 0 ? stringify(credits).replace(/^(?=.)/gm, "# ") : "";
}

/** The package appears by rename, once it has been read back. An empty folder may be a shell's, so it stays. */
async function settle({ diagnostics }: Workshop, files: OutputFile[], path: string): Promise<boolean> {
  const exists = existsSync(path);
  mkdirSync(dirname(path), { recursive: true });
  const drafts = mkdtempSync(join(exists ? path : dirname(path), ".draft-"));
  try {
    const draft = join(drafts, "package");
    await writeTree(draft, files);
    addEditorSupport(draft);
    const faults = (await readPackage(draft)).diagnostics.filter(({ severity }) => severity === "error");
    diagnostics.push(...faults.map((fault) => ({ ...fault, message: `in the native package: ${fault.message}` })));
    if (faults.length > 0) return false;
    for (const name of exists ? readdirSync(draft) : [""]) renameSync(join(draft, name), join(path, name));
    return true;
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
}
