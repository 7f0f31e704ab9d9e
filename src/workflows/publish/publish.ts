import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Data } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { type Changes, findChanges, olderPages } from "./changes.ts";
import { MANIFEST } from "./manifest.ts";
import { type Survey, surveyTests } from "./survey.ts";
import { keepHouse, writeTests } from "./write.ts";

export interface Published extends Changes {
  written: number;
  removed: number;
  /** Pages in out/ that may be out of date: absolute. Left out where there are none. */
  olderPages?: string[];
}

const MOST_NAMED = 10;

export function survey({ problem, engine }: Workshop, { tests, partial }: Data): Promise<Survey> {
  return surveyTests(problem, tests, engine.cache.files, partial);
}

export function isBehind({ stale, obsolete }: Survey): boolean {
  return stale.length + obsolete.length > 0;
}

/** Writes tests/, unless a file that is not the build's own stands in the way. */
export async function publish(
  { problem, engine, diagnostics }: Workshop,
  found: Survey,
  force: boolean,
): Promise<Published | undefined> {
  diagnostics.push(...describeStrays(found));
  const inTheWay = force ? found.irreplaceable : [...found.blocking.keys()];
  if (inTheWay.length > 0) {
    const advice = (name: string): string =>
      found.irreplaceable.includes(name) ? "move it out of tests/" : "move it, or pass --force to replace it";
    diagnostics.push(
      ...listFiles(inTheWay, "file-in-the-way", (name) => `${found.blocking.get(name)}; ${advice(name)}`),
    );
    return undefined;
  }
  if (isBehind(found) || found.blocking.size > 0 || !found.manifestIsCurrent)
    await writeTests(found, engine.cache.files);
  keepHouse(found.folder);
  const changes = findChanges(found);
  const older = olderPages(problem, changes);
  return {
    written: found.stale.length,
    removed: found.obsolete.length,
    ...changes,
    ...(older.length > 0 && { olderPages: older }),
  };
}

/** What `--check` says in place of writing. */
export function describeDifferences(found: Survey, partial: boolean): Diagnostic[] {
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
