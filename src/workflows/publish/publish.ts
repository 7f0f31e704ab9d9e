import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Diagnostic, error, hasErrors, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Published } from "../../model/documents.ts";
import { type Confidence, confirmTests } from "../build/verify-package.ts";
import type { TestData } from "../data/answers.ts";
import { GeneratedRecord } from "../data/generated-record.ts";
import type { OpenPackage } from "../open-package.ts";
import { findChanges, olderPages } from "./changes.ts";
import { formatManifest, MANIFEST } from "./manifest.ts";
import { isWritable, updateSideFiles } from "./side-files.ts";
import { type Survey, surveyTests } from "./survey.ts";
import { writeTests } from "./write.ts";

const MOST_NAMED = 10;

/** Step 5: brings tests/ up to date, unless the tests are in doubt. With `check`, it only says how tests/ differs. */
export async function publishTests(
  opened: OpenPackage,
  data: TestData,
  { check, force = false, confidence }: { check?: boolean; force?: boolean; confidence: Confidence },
): Promise<StageResult<Published>> {
  if (!opened.problem.policy.writable || (confidence === "doubtful" && !check)) return { diagnostics: [] };
  const found = await surveyTests(data);
  if (check) return { diagnostics: describeDifferences(found) };
  const doubts = confidence === "unconfirmed" && isBehind(found) ? await confirmTests(opened, data) : [];
  if (hasErrors(doubts)) return { diagnostics: doubts };
  const { value, diagnostics } = await publish(opened, data, found, force);
  return { value, diagnostics: [...doubts, ...diagnostics] };
}

/** Updates tests/ before judging. If tests/ cannot be written, that is only a warning, and the judging goes on. */
export async function updateTests(opened: OpenPackage, data: TestData): Promise<Diagnostic[]> {
  const found = await surveyTests(data);
  if (!isBehind(found)) return [];
  const doubts = await confirmTests(opened, data);
  if (hasErrors(doubts)) return doubts;
  const [blocked] = found.blocking.keys();
  if (blocked === undefined && isWritable(existsSync(found.folder) ? found.folder : opened.problem.root)) {
    return [...doubts, ...(await publish(opened, data, found, false)).diagnostics];
  }
  const message = 'cannot be updated, so the tests were judged as planned; see "ojpack build"';
  return [...doubts, warning("tests-differ", message, { file: `tests/${blocked ?? ""}` })];
}

function isBehind({ stale, obsolete }: Survey): boolean {
  return stale.length + obsolete.length > 0;
}

/** Writes tests/, unless a file that is not the build's own stands in the way. */
async function publish(
  { problem, services }: OpenPackage,
  { tests, partial }: TestData,
  found: Survey,
  force: boolean,
): Promise<StageResult<Published>> {
  const strays = describeStrays(found);
  const inTheWay = force ? found.irreplaceable : [...found.blocking.keys()];
  if (inTheWay.length > 0) {
    const advice = (name: string): string =>
      found.irreplaceable.includes(name) ? "move it out of tests/" : "move it, or pass --force to replace it";
    const blocked = listFiles(inTheWay, "file-in-the-way", (name) => `${found.blocking.get(name)}; ${advice(name)}`);
    return { diagnostics: [...strays, ...blocked] };
  }
  services.sandbox.signal.throwIfAborted();
  if (isBehind(found) || found.blocking.size > 0 || !found.manifestIsCurrent)
    await writeTests(found, services.cache.files);
  const record = partial ? undefined : new GeneratedRecord(problem, services.cache).format(tests);
  updateSideFiles(found, services.cache.files, record);
  const changes = findChanges(found);
  const older = olderPages(problem, changes);
  const counts = { written: found.stale.length, removed: found.obsolete.length };
  return { value: { ...counts, ...changes, olderPages: older.length > 0 ? older : undefined }, diagnostics: strays };
}

/** What `--check` says in place of writing. A folder with no file here is compared with the manifest alone. */
function describeDifferences(found: Survey): Diagnostic[] {
  const { stale, obsolete, blocking, manifest, recorded, present } = found;
  const folders = new Set([...present.keys()].map(dirname));
  const causes = new Map<string, string>();
  if (found.hasConflict) causes.set(MANIFEST, "has git's conflict marks from a merge");
  for (const name of stale) {
    const isListed = String(recorded.get(name)) === String(manifest.get(name));
    if (present.has(name)) causes.set(name, "is out of date");
    else if (folders.has(dirname(name)) || !recorded.has(name)) causes.set(name, "is missing");
    else if (!isListed) causes.set(name, `is out of date in ${MANIFEST}`);
  }
  for (const name of obsolete) causes.set(name, "is no longer in the plan");
  for (const [name, cause] of blocking) causes.set(name, cause);
  if (causes.size === 0 && !found.manifestIsCurrent && formatManifest(recorded) !== formatManifest(manifest)) {
    causes.set(MANIFEST, "is out of date");
  }
  return [
    ...describeStrays(found),
    ...listFiles([...causes.keys()], "tests-differ", (name) => `${causes.get(name)}; run "ojpack build"`),
  ];
}

function describeStrays({ strays }: Survey): Diagnostic[] {
  return listFiles(
    strays,
    "stray-file",
    () => "is not in the plan and is not judged; the build leaves it alone",
    warning,
  );
}

function listFiles(names: string[], code: string, describe: (name: string) => string, make = error): Diagnostic[] {
  const named = names.slice(0, MOST_NAMED).map((name) => make(code, describe(name), { file: `tests/${name}` }));
  const more = names.length - named.length;
  return more > 0 ? [...named, make(code, `the same goes for ${more} more files`, { file: "tests/" })] : named;
}
