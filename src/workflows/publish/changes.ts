import { statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Published } from "../../model/documents.ts";
import type { Problem } from "../../model/problem.ts";
import { ourPages, REPORT } from "../out-folder.ts";
import { MANIFEST } from "./manifest.ts";
import type { Survey } from "./survey.ts";

type TestChanges = Pick<Published, "changed" | "replaced">;

export function findChanges({ stale, obsolete, recorded, wanted }: Survey): TestChanges {
  if (stale.length === 0) return {};
  const hashOf = (name: string): string => wanted.get(name)?.hash ?? "";
  const testsOf = (names: string[]): string[] => [...new Set(names.map((name) => name.replace(/\.(in|ans)$/, "")))];
  const inputs = (names: Iterable<string>): string[] => [...names].filter((name) => name.endsWith(".in"));
  const before = new Set(inputs(recorded.keys()).flatMap((name) => recorded.get(name) ?? []));
  const after = new Set(inputs(wanted.keys()).map(hashOf));
  const changed = testsOf(stale.filter((name) => recorded.get(name)?.includes(hashOf(name)) === false));
  const old = testsOf(inputs(obsolete).filter((name) => !recorded.get(name)?.some((hash) => after.has(hash))));
  const fresh = testsOf(inputs(stale).filter((name) => !recorded.has(name) && !before.has(hashOf(name))));
  const changes: TestChanges = {};
  if (changed.length > 0) changes.changed = changed;
  if (old.length > 0 && fresh.length > 0) changes.replaced = { old, fresh };
  return changes;
}

/** The absolute paths of our pages in out/ that are older than what they show. */
export function olderPages({ root, statements, solutions }: Problem, { changed = [] }: TestChanges): string[] {
  const samplesChanged = changed.some((name) => name.startsWith("sample/"));
  const savedMs = (location: string): number => statSync(location, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return ourPages(join(root, "out"), (page) => {
    const shown =
      basename(page) === REPORT
        ? [join(root, "tests", MANIFEST), ...solutions.map(({ program }) => program.location)]
        : [join(root, "statement"), ...statements.map(({ location }) => location)];
    return samplesChanged || [join(root, "problem.yaml"), ...shown].some((source) => savedMs(source) > savedMs(page));
  });
}
