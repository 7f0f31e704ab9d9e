import { accessSync, constants, existsSync } from "node:fs";
import { type Diagnostic, error, hasErrors, type StageResult, warning } from "../../model/diagnostic.ts";
import type { Published } from "../../model/documents.ts";
import { type Confidence, confirmTests } from "../build/verify-package.ts";
import type { TestData } from "../data/answers.ts";
import type { OpenPackage } from "../open-package.ts";
import { findChanges, olderPages } from "./changes.ts";
import { MANIFEST } from "./manifest.ts";
import { type Survey, surveyTests } from "./survey.ts";
import { tidyFolder, writeTests } from "./write.ts";

const MOST_NAMED = 10;

/** Step 5: brings tests/ up to date, unless the tests are in doubt. With `check`, it only says how tests/ differs. */
export async function publishTests(
  opened: OpenPackage,
  data: TestData,
  { check, force = false, confidence }: { check?: boolean; force?: boolean; confidence: Confidence },
): Promise<StageResult<Published>> {
  if (!opened.problem.policy.writable || (confidence === "doubtful" && !check)) return { diagnostics: [] };
  const found = await surveyTests(data);
  if (check) return { diagnostics: describeDifferences(found, data.partial) };
  const doubts = confidence === "unconfirmed" && isBehind(found) ? await confirmTests(opened, data) : [];
  if (hasErrors(doubts)) return { diagnostics: doubts };
  const { value, diagnostics } = await publish(opened, found, force);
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
    return [...doubts, ...(await publish(opened, found, false)).diagnostics];
  }
  const message = 'cannot be updated, so the tests were judged as planned; see "ojpack build"';
  return [...doubts, warning("tests-differ", message, { file: `tests/${blocked ?? ""}` })];
}

function isBehind({ stale, obsolete }: Survey): boolean {
  return stale.length + obsolete.length > 0;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Writes tests/, unless a file that is not the build's own stands in the way. */
async function publish(
  { problem, services }: OpenPackage,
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
  tidyFolder(found.folder);
  const changes = findChanges(found);
  const older = olderPages(problem, changes);
  const counts = { written: found.stale.length, removed: found.obsolete.length };
  return { value: { ...counts, ...changes, olderPages: older.length > 0 ? older : undefined }, diagnostics: strays };
}

/** What `--check` says in place of writing. */
function describeDifferences(found: Survey, partial: boolean): Diagnostic[] {
  const { stale, obsolete, blocking, recorded, manifestIsCurrent } = found;
  const differing = [...new Set([...stale, ...obsolete, ...blocking.keys()])];
  if (differing.length === 0 && !manifestIsCurrent && !partial) differing.push(MANIFEST);
  const cause = (name: string): string => {
    if (obsolete.includes(name)) return "is no longer in the plan";
    return blocking.get(name) ?? (recorded.has(name) || name === MANIFEST ? "is out of date" : "is missing");
  };
  return [
    ...describeStrays(found),
    ...listFiles(differing, "tests-differ", (name) => `${cause(name)}; run "ojpack build"`),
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
