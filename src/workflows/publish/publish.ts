import { type Diagnostic, error, warning } from "../../model/diagnostic.ts";
import type { Data } from "../data/prepare.ts";
import type { Workshop } from "../workshop.ts";
import { MANIFEST } from "./manifest.ts";
import { type Survey, surveyTests } from "./survey.ts";
import { keepHouse, writeTests } from "./write.ts";

export interface Published {
  written: number;
  removed: number;
}

const MOST_NAMED = 10;

export function survey({ problem, engine }: Workshop, { tests, partial }: Data): Promise<Survey> {
  return surveyTests(problem.root, tests, engine.cache.files, partial);
}

export function isBehind({ stale, obsolete }: Survey): boolean {
  return stale.length + obsolete.length > 0;
}

/** Writes tests/, unless a file that is not the build's own stands in the way. */
export async function publish(
  { engine, diagnostics }: Workshop,
  found: Survey,
  force: boolean,
): Promise<Published | undefined> {
  diagnostics.push(...describeStrays(found));
  if (found.blocking.size > 0 && !force) {
    const advice = "move it, or pass --force to replace it";
    diagnostics.push(
      ...listFiles([...found.blocking.keys()], "file-in-the-way", (name) => `${found.blocking.get(name)}; ${advice}`),
    );
    return undefined;
  }
  if (isBehind(found) || found.blocking.size > 0 || !found.manifestIsCurrent)
    await writeTests(found, engine.cache.files);
  keepHouse(found.folder);
  return { written: found.stale.length, removed: found.obsolete.length };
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
